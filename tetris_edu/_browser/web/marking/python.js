// Starts Pyodide in a worker that can fetch nothing, from the parts that it was sent.

/**
 * @typedef {object} Parts
 * @property {Record<string, string>} scripts
 * @property {WebAssembly.Module} wasm
 * @property {Blob[]} bundles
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
 * It starts from the copy of a ready Python's memory that is among the files. With none, it gets ready itself.
 * @param {Parts} parts
 * @param {{_makeSnapshot?: boolean, guard?: Guard}} [options]
 */
export async function startPython({ scripts, wasm, bundles }, { guard, ...options } = {}) {
  // By these Pyodide would refuse this kind of worker, or take it for a program that can read its files.
  for (const name of ["importScripts", "process", "Deno"]) Object.defineProperty(scope, name, { value: undefined });
  const [{ loadPyodide }, { default: create }, { filesIn, withFiles }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js", "bundles.js"].map((name) => import(addressOf(scripts[name]))),
  );
  const files = new Map((await Promise.all(bundles.map((each) => filesIn(each.stream())))).flat());
  const memory = files.get("memory");
  files.delete("memory");
  /** That copy leaves out compiled extensions. Loaded in one order, before Python, they have the same addresses in all. */
  function createPyodideModule(/** @type {any} */ module) {
    module.onRuntimeInitialized = () => {
      for (const path of files.keys()) if (/\/numpy\/.*\.so$/.test(path)) module.loadDynamicLibrary(path, { nodelete: true }, {});
      if (memory) module.growMemory(memory.length);
    };
    return create(module);
  }
  // Pyodide asks for its WebAssembly, which is compiled already, and for a standard library, which is among the files.
  scope.fetch = async () => new Response();
  scope.WebAssembly.instantiateStreaming = async (/** @type {unknown} */ _, /** @type {any} */ imports) => {
    wrap(imports.env, guard ?? ((_name, real) => real));
    return { module: wasm, instance: await WebAssembly.instantiate(wasm, imports) };
  };
  const python = await loadPyodide({
    ...options,
    ...withFiles([...files]),
    _loadSnapshot: memory?.slice(),
    createPyodideModule,
    lockFileContents: scripts["pyodide-lock.json"],
    indexURL: "file:///",
    stdin: () => null,
    stdout() {},
    stderr() {},
  });
  if (!memory) python.runPython("from tetris_edu._browser.marking import confined; confined.get_ready()");
  return python;
}
