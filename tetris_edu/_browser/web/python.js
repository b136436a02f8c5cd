// Starts Pyodide on the files that runtime.py puts beside this one.
// @ts-expect-error: only in the built site
import createPyodideModule from "./pyodide.asm.js";
// @ts-expect-error: likewise
import { loadPyodide } from "./pyodide.js";
import { unbundle, withFiles } from "./bundles.js";
import { free, withMemory } from "./memory.js";

/** @typedef {Promise<[string, Uint8Array][]>} Files */

// A browser compiles WebAssembly as it arrives only if the host names its type, and not every host does.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = async (/** @type {any} */ source, /** @type {any} */ imports) => {
  const [response, headers] = [await source, { "Content-Type": "application/wasm" }];
  const isNamed = response.headers.get("Content-Type") === headers["Content-Type"];
  return instantiateStreaming(isNamed ? response : new Response(response.body, { headers }), imports);
};

/** @param {string[]} bundles @returns {Files} */
export const filesOf = (bundles) => Promise.all(bundles.map(unbundle)).then((each) => each.flat());

export const lessonFiles = (language = "en") =>
  filesOf(["libraries.bin", "course.bin", ...(language === "en" ? [] : [`language-${language}.bin`])]);

/** @param {Files} files @param {object} [options] for loadPyodide */
export async function startPython(files, options = {}) {
  const [python] = await Promise.all([loadPyodide({ createPyodideModule, ...withFiles(files), ...options }), files]);
  return python;
}

/** @param {Files} files */
const extensionsIn = async (files) => (await files).map(([path]) => path).filter((path) => path.endsWith(".so"));

export const BESIDE = { indexURL: new URL(".", import.meta.url).href };

/** @param {Files} files */
export const startCopyable = (files) =>
  startPython(files, { ...BESIDE, ...withMemory(createPyodideModule, extensionsIn(files)), _makeSnapshot: true });

/** @param {Files} files @param {Uint8Array} copy which is used up */
export const startFromCopy = (files, copy) =>
  startPython(files, { ...BESIDE, ...withMemory(createPyodideModule, extensionsIn(files), copy) }).finally(() => free(copy.buffer));

/** @param {any} python @param {string} name of a function in kernel.py */
export const inKernel = (python, name) => python.runPython(`__import__('tetris_edu._browser.kernel')._browser.kernel.${name}()`);
