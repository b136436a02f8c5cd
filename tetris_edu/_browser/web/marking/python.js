// Starts Pyodide in a worker that can fetch nothing, from the parts that it was sent.

/**
 * @typedef {object} Parts
 * @property {Record<string, string>} scripts
 * @property {WebAssembly.Module} wasm
 * @property {Blob[]} bundles of its files, and of NumPy's compiled parts
 * @property {Blob} memory of a Python that is ready, or empty
 */

/** @typedef {(name: string, real: Function) => Function} Guard gives what WebAssembly calls instead of an import */

const scope = /** @type {any} */ (globalThis);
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
  const [{ loadPyodide }, { default: create }, { filesIn, unpacked, withFiles }, { free, OtherLayout, withMemory }] =
    await Promise.all(["pyodide.js", "pyodide.asm.js", "bundles.js", "memory.js"].map((name) => import(addressOf(scripts[name]))));
  const [files, extensions] = await Promise.all(bundles.map(filesIn));
  // Pyodide asks for its WebAssembly, which is compiled already, and for a standard library, which is among the files.
  scope.fetch = async () => new Response();
  scope.WebAssembly.instantiateStreaming = async (/** @type {unknown} */ _, /** @type {any} */ imports) => {
    wrap(imports.env, guard);
    return { module: wasm, instance: await WebAssembly.instantiate(wasm, imports) };
  };
  const paths = extensions.map((/** @type {[string]} */ [path]) => path);

  /** @param {Uint8Array} [memory] */
  async function load(memory) {
    const python = await loadPyodide({
      ...options,
      ...withFiles([...files, ...extensions]),
      env: { PYTHONPATH: "/lib/marking.zip", LANG: "C.UTF-8", _: "python" }, // a browser's LANG would move the addresses
      ...withMemory(create, paths, memory),
      lockFileContents: scripts["pyodide-lock.json"],
      indexURL: "file:///",
      stdin: () => null,
      stdout() {},
      stderr() {},
    });
    if (!memory) python.runPython("from tetris_edu._browser.marking import confined; confined.get_ready()");
    for (const path of paths) python.FS.unlink(path);
    free(extensions[0][1].buffer);
    return Object.assign(python, { spare: memory?.buffer });
  }

  const copy = await unpacked(packed);
  return load(copy.length ? copy : undefined).catch((error) => (error instanceof OtherLayout ? load() : Promise.reject(error)));
}
