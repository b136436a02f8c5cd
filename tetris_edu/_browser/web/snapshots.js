// Keeps one copy of a ready Python's memory in this browser. It holds nothing of any student's, and nothing needs it.
import { inDatabase, resultOf } from "./database.js";

const DATABASE = "tetris-edu python";
const SPARE_ROOM = 100 * 2 ** 20; // bytes; a snapshot takes about a tenth of it
// This folder's name changes with the course. A Python also remembers its browser, its language and its time zone.
const KEY = [
  new URL(".", import.meta.url).pathname.split("/").at(-2),
  navigator.userAgent,
  navigator.language,
  Intl.DateTimeFormat().resolvedOptions().timeZone,
].join(" ");

/** @returns {Promise<Blob | undefined>} gzipped, so that damage shows */
export const keptSnapshot = () => inDatabase(DATABASE, "readonly", (files) => resultOf(files.get(KEY)));

/** In place of any other. @param {Blob} snapshot */
export const keepSnapshot = (snapshot) =>
  inDatabase(DATABASE, "readwrite", (files) => (files.clear(), resultOf(files.put(snapshot, KEY))));

export const dropSnapshot = () => inDatabase(DATABASE, "readwrite", (files) => resultOf(files.clear())).catch(() => {});

/** Is one missing, with room to spare for it? One that is out of date, or short of room, is dropped. */
export async function needsSnapshot() {
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate()) ?? {};
  const hasRoom = quota - usage > SPARE_ROOM;
  if (hasRoom && (await keptSnapshot())) return false;
  await dropSnapshot();
  return hasRoom;
}

/** On plain http a browser does not say how much room it has. This fails unless it could store thrice as much. @param {Blob} snapshot */
export async function tryRoomFor(snapshot) {
  if (navigator.storage) return;
  await inDatabase(DATABASE, "readwrite", (files) => resultOf(files.put(new Blob([snapshot, snapshot, snapshot]), "trial")));
  await dropSnapshot();
}
