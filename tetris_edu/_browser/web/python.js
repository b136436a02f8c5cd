// Starts Pyodide on the files that runtime.py puts beside this one.
// @ts-expect-error: only in the built site
import createPyodideModule from "./pyodide.asm.js";
// @ts-expect-error: likewise
import { loadPyodide } from "./pyodide.js";
import { unbundle, withFiles } from "./bundles.js";

/**
 * @param {string[]} bundles
 * @param {object} [options] for loadPyodide
 */
export async function startPython(bundles, options = {}) {
  const files = Promise.all(bundles.map(unbundle)).then((each) => each.flat());
  const [python] = await Promise.all([loadPyodide({ ...options, createPyodideModule, ...withFiles(files) }), files]);
  return python;
}
