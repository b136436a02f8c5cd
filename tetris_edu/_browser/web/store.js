// A student's files in this browser, as JupyterLite stores them. It reads each anew whenever it needs it.
import { inDatabase, resultOf } from "./database.js";
import { databaseOf } from "./students.js";

/**
 * @typedef {{path: string, type: string, format: string, content: any, last_modified: string}} Stored
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 */

const TEXT = /\.(py|txt|md|csv|json)$/i;

/** @param {{format: string, content: any}} file as JupyterLite stores it */
export function bytesOf({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  return new TextEncoder().encode(format === "json" && content !== "" ? JSON.stringify(content) : content);
}

/** @param {string} path @param {Bytes} bytes */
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

/** @param {import("./students.js").Student} student @returns {Promise<Stored[]>} */
export const savedFiles = (student) => inDatabase(databaseOf(student), "readonly", (files) => resultOf(files.getAll()));

/**
 * Gives the time that they are saved with, or nothing if one of them is not as it was expected to be.
 * @param {import("./students.js").Student} student
 * @param {[string, Bytes | null][]} changes no bytes remove the file
 * @param {string} [expected] when they were last saved
 */
export const storeFiles = (student, changes, expected) =>
  inDatabase(databaseOf(student), "readwrite", async (files) => {
    const now = new Date().toISOString();
    for (const [path] of expected === undefined ? [] : changes) {
      if (((await resultOf(files.get(path)))?.last_modified ?? "") !== expected) return "";
    }
    /** @param {string} path @param {object} facts */
    const put = (path, facts) =>
      files.put({ path, name: path.split("/").pop(), created: now, last_modified: now, writable: true, ...facts }, path);
    for (const [path, data] of changes) {
      if (!data) files.delete(path);
      else put(path, { mimetype: "text/plain", size: data.length, ...storable(path, data) });
      for (const { index } of data ? path.matchAll(/\//g) : []) {
        put(path.slice(0, index), { type: "directory", format: "json", mimetype: "application/json", content: null, size: 0 });
      }
    }
    return now;
  });
