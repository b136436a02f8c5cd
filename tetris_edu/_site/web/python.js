// Starts Pyodide on the files that runtime.py puts beside this one.
// @ts-expect-error: only in the built site
import createPyodideModule from "./pyodide.asm.js";
// @ts-expect-error: likewise
import { loadPyodide } from "./pyodide.js";

/**
 * The files in one of archives.py's bundles.
 * @param {string} name
 * @returns {Promise<[string, Uint8Array][]>}
 */
async function unbundle(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok || !response.body) throw new Error(`${name} could not be fetched (${response.status})`);
  const unpacked = new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
  const bytes = new Uint8Array(await unpacked.arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return index.map(([path, size]) => [path, bytes.subarray(at, (at += size))]);
}

/**
 * @param {string[]} bundles
 * @param {object} [options] for loadPyodide
 */
export async function startPython(bundles, options = {}) {
  const files = Promise.all(bundles.map(unbundle));
  /** @param {any} FS */
  async function fsInit(FS) {
    const folders = new Set();
    for (const [path, data] of (await files).flat()) {
      const folder = path.slice(0, path.lastIndexOf("/"));
      if (!folders.has(folder)) FS.mkdirTree(folder);
      folders.add(folder);
      FS.createDataFile(path, null, data, true, true, true);
    }
  }
  const env = { PYTHONPATH: "/lib/python3.14" }; // the standard library is in a bundle too, with its bytecode
  const [python] = await Promise.all([loadPyodide({ ...options, createPyodideModule, fsInit, env }), files]);
  return python;
}
