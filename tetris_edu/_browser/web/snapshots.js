// Keeps one copy of a ready Python's memory in this browser. It holds nothing of any student's, and nothing needs it.
import { inDatabase, resultOf } from "./database.js";

const DATABASE = "tetris-edu python";
const SPARE_ROOM = 100 * 2 ** 20; // bytes; a snapshot takes about 14 MB
const PATIENCE_MS = 10000;
// This folder's name changes with the course. A Python also remembers its browser, its language and its time zone.
const KEY = [
  new URL(".", import.meta.url).pathname.split("/").at(-2),
  navigator.userAgent,
  navigator.language,
  Intl.DateTimeFormat().resolvedOptions().timeZone,
].join(" ");

/** @returns {Promise<Blob | undefined>} gzipped, so that damage shows */
export const keptSnapshot = () =>
  Promise.race([
    inDatabase(DATABASE, "readonly", (files) => resultOf(files.get(KEY))),
    new Promise((done) => setTimeout(done, PATIENCE_MS)),
  ]);

/** @param {string} key @param {Blob} data */
const keepOnly = (key, data) => inDatabase(DATABASE, "readwrite", (files) => (files.clear(), resultOf(files.put(data, key))));

/** Not every browser says how much room it has, so this fails unless it can store thrice as much. @param {Blob} snapshot */
export async function keepSnapshot(snapshot) {
  await keepOnly("trial", new Blob([snapshot, snapshot, snapshot]));
  await dropSnapshot();
  await keepOnly(KEY, snapshot);
}

export const dropSnapshot = () => inDatabase(DATABASE, "readwrite", (files) => resultOf(files.clear())).catch(() => {});

/** Is one missing, with room to spare for it? One that is out of date, or short of room, is dropped. */
export async function needsSnapshot() {
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate()) ?? {};
  const hasRoom = quota - usage > SPARE_ROOM;
  if (hasRoom && (await keptSnapshot())) return false;
  await dropSnapshot();
  return hasRoom;
}
