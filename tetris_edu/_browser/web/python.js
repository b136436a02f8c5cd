// Starts Pyodide on the files that runtime.py puts beside this one.
// @ts-expect-error: only in the built site
import createPyodideModule from "./pyodide.asm.js";
// @ts-expect-error: likewise
import { loadPyodide } from "./pyodide.js";
import { unbundle, withFiles } from "./bundles.js";

// A browser compiles WebAssembly as it arrives only if the host names its type, and not every host does.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = async (/** @type {any} */ source, /** @type {any} */ imports) => {
  const [response, headers] = [await source, { "Content-Type": "application/wasm" }];
  const isNamed = response.headers.get("Content-Type") === headers["Content-Type"];
  return instantiateStreaming(isNamed ? response : new Response(response.body, { headers }), imports);
};

/**
 * @param {string[]} bundles
 * @param {object} [options] for loadPyodide
 */
export async function startPython(bundles, options = {}) {
  const files = Promise.all(bundles.map(unbundle)).then((each) => each.flat());
  const [python] = await Promise.all([loadPyodide({ ...options, createPyodideModule, ...withFiles(files) }), files]);
  return python;
}
