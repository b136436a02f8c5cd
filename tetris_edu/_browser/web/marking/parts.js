// All that a worker of the grader cannot fetch for itself.

const SCRIPTS = ["pyodide.js", "pyodide.asm.js", "pyodide-lock.json", "bundles.js", "memory.js"];
const OURS = ["worker", "python", "confined", "runner"].map((name) => `marking/${name}.js`);

/** The WebAssembly is still to be compiled. @param {(name: string) => Promise<Blob>} get */
export async function partsFrom(get) {
  const [scripts, wasm, memory, bundles] = await Promise.all([
    Promise.all([...SCRIPTS, ...OURS].map(async (name) => [name, await (await get(name)).text()])),
    get("pyodide.asm.wasm"),
    get("memory.bin"),
    Promise.all(["marking.bin", "numpy.bin"].map(get)),
  ]);
  return { scripts: /** @type {Record<string, string>} */ (Object.fromEntries(scripts)), wasm, memory, bundles };
}
