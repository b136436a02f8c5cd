// Copies a ready Python's memory, and starts another from the copy.
// It imports nothing, so that a worker with no network can be handed it.

const LAYOUT = 32; // characters, at the end of a copy

/** In this browser, functions or data are not where they were when the copy was made. */
export class OtherLayout extends Error {}

/** Now, and not when the garbage is next collected. @param {any} buffer */
export const free = (buffer) => buffer?.transfer?.(0);

/**
 * The options for loadPyodide, both for a Python that is to be copied and for one that starts from the copy.
 * A copy leaves out NumPy's compiled parts. Loaded in one order, before Python, they have the same addresses.
 * @param {(module: any) => Promise<any>} create Pyodide's
 * @param {Promise<string[]> | string[]} extensions the paths of those parts
 * @param {Uint8Array} [copy]
 */
export function withMemory(create, extensions, copy) {
  /** @type {any} */
  let made;
  async function createPyodideModule(/** @type {any} */ module) {
    const paths = await extensions;
    module.onRuntimeInitialized = () => {
      for (const path of paths) module.loadDynamicLibrary(path, { nodelete: true }, {});
      module.layout = `${module.wasmTable.length} ${module._malloc(8)}`.padEnd(LAYOUT);
      if (copy) module.growMemory(copy.length - LAYOUT);
    };
    made = await create(module);
    if (copy && new TextDecoder().decode(copy.subarray(-LAYOUT)) !== made.layout) throw new OtherLayout();
    return made;
  }
  const _snapshotDeserializer = (/** @type {string} */ name) => (name ? made.API.public_api[name] : made.API.public_api);
  return { createPyodideModule, _loadSnapshot: copy?.subarray(0, -LAYOUT), _snapshotDeserializer };
}

/** @param {any} python started with `_makeSnapshot`. Of JavaScript, it may hold only Pyodide's own functions. */
export function copyOf(python) {
  function serializer(/** @type {unknown} */ held) {
    const name = held === python ? "" : Object.getOwnPropertyNames(python).find((each) => python[each] === held);
    if (name === undefined) throw new Error(`A copy of Python cannot hold ${held}`);
    return name;
  }
  for (const name in python.loadedPackages) delete python.loadedPackages[name]; // Pyodide copies only if it has none
  const [memory, { HEAPU8, _sbrk, layout }] = [python.makeMemorySnapshot({ serializer }), python._module];
  const unused = HEAPU8.length - 4 * Math.ceil(_sbrk(0) / 4) - 2 ** 20; // a little is left to grow into
  return new Blob([memory.subarray(0, memory.length - Math.max(unused, 0)), layout]);
}
