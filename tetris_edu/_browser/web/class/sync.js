// Keeps a student's files in this browser and on the teacher's disk alike.
//
// For each file, a note says which version both sides last had. If only the teacher's disk has changed since, its file
// is taken. In every other case this one is sent, and the server merges the two if it must.
import { digestOf } from "../my_work/record.js";
import { bytesOf, savedFiles, storeFiles } from "../store.js";
import { sitting } from "../students.js";
import { ask, request, textOf, Trouble, versionOf } from "./server.js";
import { _ } from "../words.js";

/**
 * @typedef {import("../store.js").Stored} Stored
 * @typedef {import("../students.js").Student} Student
 * @typedef {{name: string, run: string, files: Record<string, string>, most_bytes: number, handouts: string,
 *   solutions: boolean, has_hand_up: boolean, comments: Record<string, string>, has_feedback: boolean}} State
 * @typedef {object} Note
 * @property {string} [version] that both sides had
 * @property {string} [stamp] when that was saved here
 * @property {string} [run] of the server. In another, its folder may be an older copy, so nothing is taken unmerged.
 * @property {Record<string, string>} [boxes] the digest of each, in that version
 * @property {string} [tried] a version that may have arrived, though no answer came
 * @property {boolean} [isDeleted]
 */

const EVERY_MS = 4000;
const TURN_MS = 20000; // for which one tab keeps the others from sending
const OPEN_MS = 90000; // a hidden tab's timers may wait a minute
const TOO_LARGE = _("This file is too large for your teacher's computer. Clear its outputs, or download it.");

const travels = (/** @type {Stored} */ { path, type }) =>
  type !== "directory" && !/^tetris-history\/|(^|\/)\.(?!tetris-edu-preferences)/.test(path);
const keyOf = (/** @type {Student} */ { id }, /** @type {string} */ path) => `tetris-edu sent ${id} ${path}`;
/** @param {Student} student @param {string} path @returns {Note} */
const noteOn = (student, path) => JSON.parse(localStorage[keyOf(student, path)] ?? "{}");
/** @param {any} notebook @returns {any[]} */
const cellsOf = (notebook) => (Array.isArray(notebook?.cells) ? notebook.cells : []);
const digestIn = (/** @type {any} */ cell) => digestOf([cell?.source].flat().join(""));
const boxesOf = (/** @type {any} */ notebook) => Object.fromEntries(cellsOf(notebook).map((cell) => [cell?.id, digestIn(cell)]));

/** In any tab. @param {Student} student */
export const isOpen = ({ id }) =>
  Object.entries(localStorage).some(([key, time]) => key.startsWith(`tetris-edu open ${id}`) && Date.now() - time < OPEN_MS);

/** Has this browser any work that the teacher's disk has not? @param {Student} student */
export async function hasUnsent(student) {
  const hasDraft = Object.keys(localStorage).some((key) => key.startsWith(`tetris-edu draft ${student.id}`));
  const files = (await savedFiles(student)).filter(travels);
  return hasDraft || files.some((file) => file.last_modified !== noteOn(student, file.path).stamp);
}

/** So that a merge knows what this side itself sent for an earlier version. @param {Stored} file @param {Note} note */
function withEarlier({ content }, { boxes = {} }) {
  for (const cell of cellsOf(content).filter((each) => boxes[each?.id] && boxes[each.id] !== digestIn(each))) {
    const notes = ((cell.metadata ??= {}).tetris_edu ??= {});
    notes.was = [...new Set([...(notes.was ?? []), boxes[cell.id]])];
  }
}

/** It sends "change" after each round. */
export class Sync extends EventTarget {
  /** @type {State | null} */
  state = null;
  /** @type {Trouble | null} of the last round */
  trouble = null;
  /** @type {Map<string, {stamp: string, why: string}>} */
  refused = new Map();
  changes = 1; // how often a file was saved here
  sent = 0; // how many of those the teacher's disk has
  agreed = ""; // the teacher's files, when there was last nothing left to do
  queue = Promise.resolve();
  /** @type {(write: () => Promise<unknown>) => Promise<unknown>} does this to the open file, if now is a good time */
  replaceOpen = (write) => write();

  /** @param {Student} student @param {string} [open] the path of the file that this tab shows */
  constructor(student, open = "") {
    super();
    this.student = student;
    this.open = open;
    setInterval(() => this.round(), EVERY_MS);
    addEventListener("focus", () => ((this.agreed = ""), this.round()));
    addEventListener("pagehide", () => this.close());
  }

  close() {
    for (const key of this.keys(this.open)) delete localStorage[key];
  }

  /** @param {string} path */
  keys(path) {
    return [`tetris-edu open ${this.student.id} ${path}`, `tetris-edu sending ${this.student.id}`];
  }

  /** @param {string} [deleted] the path of a file that has gone */
  changed(deleted) {
    if (deleted) this.amend(deleted, { isDeleted: true });
    this.changes++;
    return this.round();
  }

  /** @param {string} path @param {Note} facts */
  amend(path, facts) {
    localStorage[keyOf(this.student, path)] = JSON.stringify({ ...noteOn(this.student, path), ...facts });
  }

  /** One that has not begun yet serves all who ask. */
  round() {
    return (this.next ??= this.queue = this.queue.then(async () => {
      this.next = undefined;
      this.trouble = await this.settleAll().then(() => null, (error) => (error instanceof Trouble ? error : new Trouble(500, String(error))));
      this.dispatchEvent(new Event("change"));
    }));
  }

  /** @type {Promise<void> | undefined} */
  next;

  async settleAll() {
    const [open, turn] = this.keys(this.open);
    if (sitting()?.id !== this.student.id) throw new Trouble(401, "");
    localStorage[open] = Date.now();
    const isTheirTurn = () => Date.now() - Number(localStorage[turn]) < TURN_MS;
    if (this.sent === this.changes) {
      const { run, files } = (this.state = /** @type {State} */ (await ask("me")));
      if (this.agreed === JSON.stringify([run, files])) return;
    }
    while (isTheirTurn()) await new Promise((done) => setTimeout(done, 100));
    localStorage[turn] = Date.now();
    try {
      const changes = this.changes;
      const state = (this.state = /** @type {State} */ (await ask("me")));
      const here = new Map((await savedFiles(this.student)).filter(travels).map((file) => [file.path, file]));
      for (const path of new Set([...here.keys(), ...Object.keys(state.files)])) await this.settle(path, here.get(path), state);
      for (const path of this.refused.keys()) if (!here.has(path)) this.refused.delete(path);
      const isDone = Object.keys(state.files).every((path) => noteOn(this.student, path).version === state.files[path]);
      [this.sent, this.agreed] = [changes, isDone ? JSON.stringify([state.run, state.files]) : ""];
    } finally {
      delete localStorage[turn];
    }
  }

  /** @param {string} path @param {Stored | undefined} file @param {State} state */
  async settle(path, file, state) {
    const theirs = state.files[path];
    if (theirs && theirs === noteOn(this.student, path).tried) this.amend(path, { version: theirs, tried: "", stamp: "" });
    const note = noteOn(this.student, path);
    if (!file && note.isDeleted && theirs === note.version) {
      await request(this.addressOf(path), { method: "DELETE", base: theirs });
      delete state.files[path];
      return delete localStorage[keyOf(this.student, path)];
    }
    const isChanged = file && file.last_modified !== note.stamp;
    if (file && !isChanged && theirs === note.version) return note.run !== state.run && this.amend(path, { run: state.run });
    const isUnsure = file && note.run !== state.run && (file.type === "notebook" || !theirs);
    if (file && (isChanged || isUnsure) && !(await this.send(file, note, state))) return;
    await this.take(path, file?.last_modified ?? "", state);
  }

  /** Says whether it was merged with another. @param {Stored} file @param {Note} note @param {State} state */
  async send(file, note, state) {
    const { path, last_modified: stamp } = file;
    if (this.refused.get(path)?.stamp === stamp) return false;
    if (state.files[path] !== note.version) withEarlier(file, note);
    const body = bytesOf(file);
    const version = versionOf(body);
    try {
      if (body.length > state.most_bytes) throw new Trouble(413, TOO_LARGE);
      this.amend(path, { tried: version });
      const reply = await request(this.addressOf(path), { method: "PUT", body, base: note.version });
      state.files[path] = JSON.parse(textOf(reply)).version;
    } catch (error) {
      if (!(error instanceof Trouble && [400, 413].includes(error.status))) throw error;
      this.refused.set(path, { stamp, why: error.message });
      return false;
    }
    this.refused.delete(path);
    this.amend(path, { version, stamp, run: state.run, boxes: boxesOf(file.content), tried: "", isDeleted: false });
    return state.files[path] !== version;
  }

  /** @param {string} path @param {string} expected when it was saved here @param {State} state */
  async take(path, expected, state) {
    const isShown = path === this.open;
    if (isShown ? !state.files[path] : expected && Date.now() - Number(localStorage[this.keys(path)[0]]) < OPEN_MS) return;
    const data = state.files[path] ? await request(this.addressOf(path)) : null;
    const write = async () => {
      const stamp = await storeFiles(this.student, [[path, data]], expected);
      if (!stamp) return false;
      const boxes = data && path.endsWith(".ipynb") ? await new Response(data).json().then(boxesOf, () => ({})) : {};
      this.amend(path, { version: data ? versionOf(data) : "", stamp, run: state.run, boxes, tried: "", isDeleted: false });
      return this.dispatchEvent(new Event("taken"));
    };
    await (isShown ? this.replaceOpen(write) : write());
  }

  /** @param {string} path */
  addressOf(path) {
    return `files/${path.split("/").map(encodeURIComponent).join("/")}`;
  }
}
