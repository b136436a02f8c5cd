// Reads the bundles that archives.py makes. It imports nothing, so that a worker with no network can be handed it.

/**
 * The files in a bundle beside this file.
 * @param {string} name
 * @returns {Promise<[string, Uint8Array][]>}
 */
export async function unbundle(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name} could not be fetched (${response.status})`);
  return filesIn(await response.blob());
}

/** Into one buffer of the size that gzip states, since a growing one leaves as much again behind. @param {Blob} packed */
export async function unpacked(packed) {
  const bytes = new Uint8Array(new DataView(await packed.slice(-4).arrayBuffer()).getUint32(0, true));
  const reader = packed.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  for (let at = 0, piece; !(piece = await reader.read()).done; at += piece.value.length) bytes.set(piece.value, at);
  return bytes;
}

/**
 * @param {Blob} bundle
 * @returns {Promise<[string, Uint8Array][]>}
 */
export async function filesIn(bundle) {
  const bytes = await unpacked(bundle);
  let at = bytes.indexOf(10) + 1;
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return index.map(([path, size]) => [path, bytes.subarray(at, (at += size))]);
}

/**
 * The options with which loadPyodide starts on these files.
 * @param {Promise<[string, Uint8Array][]> | [string, Uint8Array][]} files
 */
export function withFiles(files) {
  /** @param {any} FS */
  async function fsInit(FS) {
    const folders = new Set();
    for (const [path, data] of await files) {
      const folder = path.slice(0, path.lastIndexOf("/"));
      if (!folders.has(folder)) FS.mkdirTree(folder);
      folders.add(folder);
      FS.createDataFile(path, null, data, true, true, true);
    }
  }
  return { fsInit, env: { PYTHONPATH: "/lib/python3.14" } }; // the standard library is in a bundle too
}
