// The page's side of Python's files. Python has a copy in its memory (worker.js), and this keeps the two alike.
import { say, WORDS } from "./notices.js";
import { dropSnapshot } from "./snapshots.js";
import { bytesOf, savedFiles, storeFiles } from "./store.js";

const HANDED_OUT = "2000-01-01T00:00:00Z"; // as in lite.py

/** @param {string} name */
export async function handout(name) {
  const response = await fetch(new URL(`../files/${name}`, import.meta.url).href);
  if (!response.ok) throw new Error(`${name} could not be fetched (${response.status})`);
  return response.blob();
}

/** It sends "stored" with the files that Python has changed. */
export class Drive extends EventTarget {
  /** @type {Map<string, string>} when each file that Python has was saved */
  known = new Map();
  /** @type {Promise<unknown>} */
  queue = Promise.resolve();
  /** @type {MessagePort | null} */
  port = null;
  /** @type {string[]} empty files that only Python has */
  markers = [];

  /** @param {import("./students.js").Student} student @param {string[]} handouts */
  constructor(student, handouts) {
    super();
    this.student = student;
    this.handouts = handouts;
  }

  /** A new Python has no file. @param {MessagePort} port */
  serve(port) {
    Object.assign(this, { port, known: new Map(), queue: Promise.resolve() });
    return this.share();
  }

  /** @param {any} contents JupyterLite's */
  follow(contents) {
    contents.fileChanged.connect((/** @type {unknown} */ _, /** @type {any} */ { type, newValue }) => {
      this.share(type === "save" ? [newValue] : undefined).catch(() => {});
    });
    addEventListener("focus", () => this.share().catch(() => {})); // another tab may have saved
  }

  /**
   * Give Python the files that have changed, and store those that it has changed.
   * @param {any[]} [saved] the only ones that may have changed here
   */
  share(saved) {
    const { port, known } = this;
    const job = async () => {
      if (!port) return;
      const all = (saved ?? (await this.everything())).filter(({ type }) => type !== "directory");
      const changed = all.filter((file) => !known.has(file.path) || /** @type {string} */ (known.get(file.path)) < file.last_modified || !saved && known.get(file.path) !== file.last_modified);
      const gone = saved ? [] : [...known.keys()].filter((path) => !all.some((file) => file.path === path));
      const read = async (/** @type {any} */ file) => {
        const data = "content" in file ? bytesOf(file) : new Uint8Array(await (await handout(file.path)).arrayBuffer());
        known.set(file.path, file.last_modified);
        return [file.path, data, Date.parse(file.last_modified)];
      };
      const files = (await Promise.allSettled(changed.map(read))).flatMap((each) => ("value" in each ? [each.value] : []));
      for (const path of gone) known.delete(path);
      const written = await new Promise((done) => {
        port.onmessage = ({ data }) => done(data);
        port.postMessage({ files, gone });
      });
      await this.store(written);
    };
    return (this.queue = this.queue.then(job, job));
  }

  async everything() {
    const stored = await savedFiles(this.student).catch(() => []); // notices.js tells of storage that is blocked
    const markers = this.markers.map((path) => ({ path, type: "file", content: "", last_modified: HANDED_OUT }));
    const unopened = this.handouts.filter((name) => !stored.some(({ path }) => path === name));
    return [...stored, ...markers, ...unopened.map((path) => ({ path, type: "file", last_modified: HANDED_OUT }))];
  }

  /**
   * What cannot be stored is put back in Python too, by the next look at everything.
   * @param {[string, import("./store.js").Bytes | null][]} written
   */
  async store(written) {
    if (!written.length) return;
    for (const [path] of written) this.known.set(path, "");
    const time = await storeFiles(this.student, written).catch((error) => {
      say("limit", WORDS.full);
      dropSnapshot();
      throw error;
    });
    for (const [path, data] of written) if (data) this.known.set(path, time);
    this.dispatchEvent(new CustomEvent("stored", { detail: written }));
  }
}
