// The page's side of Python's files. Python has a copy in its memory (worker.js), and this keeps the two alike.
import { say, WORDS } from "./notices.js";
import { savedFiles } from "./students.js";

const HANDED_OUT = "2000-01-01T00:00:00Z"; // as in lite.py
const TEXT = /\.(py|txt|md|csv|json)$/i;

/** @param {string} name */
export async function handout(name) {
  const response = await fetch(new URL(`../files/${name}`, import.meta.url).href);
  if (!response.ok) throw new Error(`${name} could not be fetched (${response.status})`);
  return response.blob();
}

/** @param {{format: string, content: any}} file as JupyterLite stores it */
function bytesOf({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  return new TextEncoder().encode(format === "json" && content !== "" ? JSON.stringify(content) : content);
}

/** @param {string} path @param {Uint8Array<ArrayBuffer>} bytes */
function storable(path, bytes) {
  try {
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    if (TEXT.test(path)) return { type: "file", format: "text", content: text };
    if (path.endsWith(".ipynb")) {
      const content = JSON.parse(text);
      // JupyterLite believes a notebook that calls itself trusted, and would run the scripts in a classmate's outputs.
      for (const cell of content.cells) delete cell?.metadata?.trusted;
      return { type: "notebook", format: "json", content };
    }
  } catch {
    // It is stored byte for byte.
  }
  return { type: "file", format: "base64", content: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}

export class Drive {
  /** @type {Map<string, string>} when each file that Python has was saved */
  known = new Map();
  /** @type {Promise<unknown>} */
  queue = Promise.resolve();
  /** @type {MessagePort | null} */
  port = null;
  /** @type {any} */
  contents;

  /** @param {import("./students.js").Student} student @param {string[]} handouts */
  constructor(student, handouts) {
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
    this.contents = contents;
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
    const stored = await savedFiles(this.student);
    const unopened = this.handouts.filter((name) => !stored.some(({ path }) => path === name));
    return [...stored, ...unopened.map((path) => ({ path, type: "file", last_modified: HANDED_OUT }))];
  }

  /**
   * The history comes first. What cannot be stored is put back in Python too, by the next look at everything.
   * @param {[string, Uint8Array<ArrayBuffer> | null][]} written
   */
  async store(written) {
    const isHistory = (/** @type {string} */ path) => Number(path.startsWith("tetris-history/"));
    for (const [path] of written) this.known.set(path, "");
    try {
      for (const [path, data] of written.sort(([a], [b]) => isHistory(b) - isHistory(a))) {
        const place = path.replaceAll("%", "%25"); // JupyterLite takes a path for part of an address
        if (data) await this.makeFolderFor(place);
        if (data) this.known.set(path, (await this.contents.save(place, storable(path, data))).last_modified);
        else await this.contents.delete(place);
      }
    } catch (error) {
      say("limit", WORDS.full);
      throw error;
    }
  }

  /** @param {string} path */
  async makeFolderFor(path) {
    const folder = path.slice(0, Math.max(path.lastIndexOf("/"), 0));
    if (!folder || (await this.contents.get(folder).then(Boolean, () => false))) return;
    await this.makeFolderFor(folder);
    await this.contents.save(folder, { type: "directory", format: "json", content: [] });
  }
}
