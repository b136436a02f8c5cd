// Starts Pyodide in a worker that can fetch nothing, from the parts that it was sent.

/**
 * @typedef {object} Parts
 * @property {Record<string, string>} scripts
 * @property {WebAssembly.Module} wasm
 * @property {Blob[]} bundles of its files, and of NumPy's compiled parts
 * @property {Blob} memory of a Python that is ready, or empty
 */

/** @typedef {(name: string, real: Function) => Function} Guard gives what WebAssembly calls instead of an import */

const LAYOUT = 32; // characters
/** In this browser, functions or data are not where they were when the copy of the memory was made. */
class OtherLayout extends Error {}

const scope = /** @type {any} */ (globalThis);
/** Now, and not when the garbage is next collected. @param {any} buffer */
export const free = (buffer) => buffer?.transfer?.(0);
const addressOf = (/** @type {string} */ text) =>
  URL.createObjectURL(new Blob([text], { type: "text/javascript" }));

/**
 * Two names for one function stay so, or the table of functions would not fit the copy of the memory.
 * @param {Record<string, any>} imports
 * @param {Guard} guard
 */
function wrap(imports, guard) {
  const guarded = new Map();
  for (const [name, real] of Object.entries(imports)) {
    if (typeof real !== "function") continue;
    if (!guarded.has(real)) guarded.set(real, Object.assign(guard(name, real), real));
    imports[name] = guarded.get(real);
  }
}

/**
 * It starts from the copy of a ready Python's memory that is among the parts, or else gets ready itself.
 * @param {Parts} parts
 * @param {{_makeSnapshot?: boolean, guard?: Guard}} [options]
 */
export async function startPython({ scripts, wasm, bundles, memory: packed }, { guard = (_name, real) => real, ...options } = {}) {
  // By these Pyodide would refuse this kind of worker, or take it for a program that can read its files.
  for (const name of ["importScripts", "process", "Deno"]) Object.defineProperty(scope, name, { value: undefined });
  const [{ loadPyodide }, { default: create }, { filesIn, unpacked, withFiles }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js", "bundles.js"].map((name) => import(addressOf(scripts[name]))),
  );
  const [files, extensions] = await Promise.all(bundles.map(filesIn));
  // Pyodide asks for its WebAssembly, which is compiled already, and for a standard library, which is among the files.
  scope.fetch = async () => new Response();
  scope.WebAssembly.instantiateStreaming = async (/** @type {unknown} */ _, /** @type {any} */ imports) => {
    wrap(imports.env, guard);
    return { module: wasm, instance: await WebAssembly.instantiate(wasm, imports) };
  };
  let layout = "";

  /** @param {Uint8Array} [memory] which ends in the layout that it was made with */
  async function load(memory) {
    /** The copy leaves out NumPy's compiled parts. Loaded in one order, before Python, they have the same addresses. */
    async function createPyodideModule(/** @type {any} */ module) {
      module.onRuntimeInitialized = () => {
        for (const [path] of extensions) module.loadDynamicLibrary(path, { nodelete: true }, {});
        layout = `${module.wasmTable.length} ${module._malloc(8)}`.padEnd(LAYOUT);
        if (memory) module.growMemory(memory.length - LAYOUT);
      };
      const made = await create(module);
      if (memory && new TextDecoder().decode(memory.subarray(-LAYOUT)) !== layout) throw new OtherLayout();
      return made;
    }
    const python = await loadPyodide({
      ...options,
      ...withFiles([...files, ...extensions]),
      env: { PYTHONPATH: "/lib/marking.zip", LANG: "C.UTF-8", _: "python" }, // a browser's LANG would move the addresses
      _loadSnapshot: memory?.subarray(0, -LAYOUT),
      createPyodideModule,
      lockFileContents: scripts["pyodide-lock.json"],
      indexURL: "file:///",
      stdin: () => null,
      stdout() {},
      stderr() {},
    });
    if (!memory) python.runPython("from tetris_edu._browser.marking import confined; confined.get_ready()");
    for (const [path] of extensions) python.FS.unlink(path);
    free(extensions[0][1].buffer);
    return Object.assign(python, { layout, spare: memory?.buffer });
  }

  const copy = await unpacked(packed);
  return load(copy.length ? copy : undefined).catch((error) => (error instanceof OtherLayout ? load() : Promise.reject(error)));
}
