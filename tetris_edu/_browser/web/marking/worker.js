// Every worker in sandbox.js's frame runs this. It can fetch nothing, so its first message brings all that it needs.
//
//   teacher   reads the hand-ins, starts the others, and makes the files
//   template  gets a Python ready for marking, and hands back a copy of its memory. It never sees a hand-in.
//   student   starts from that copy, runs one student's code, and is ended. Its memory is put back for each job.
//
// It is no module, because Chrome starts none from a blob of an opaque origin.

/**
 * @typedef {object} Parts
 * @property {Record<string, string>} scripts
 * @property {WebAssembly.Module} wasm
 * @property {[string, Uint8Array][]} files
 */

const MOST_WRITTEN = 50 * 2 ** 20; // bytes in a student's files, or characters in their marks
const MOST_MESSAGES = 100_000;
const scope = /** @type {any} */ (globalThis);
const addressOf = (/** @type {string} */ text) => URL.createObjectURL(new Blob([text], { type: "text/javascript" }));

/**
 * Pyodide's copy of its memory leaves out compiled extensions. Loaded in one order, before Python starts, they have the
 * same addresses in every worker.
 * @param {Parts} parts
 * @param {{_makeSnapshot?: boolean, _loadSnapshot?: Uint8Array}} [options] for loadPyodide
 */
async function startPython({ scripts, wasm, files }, options = {}) {
  scope.importScripts = undefined; // by which Pyodide would refuse this kind of worker
  const [{ loadPyodide }, { default: create }, { withFiles }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js", "bundles.js"].map((name) => import(addressOf(scripts[name]))),
  );
  /** @type {any} */
  let module;
  function createPyodideModule(/** @type {unknown} */ settings) {
    module = settings;
    module.onRuntimeInitialized = () => {
      for (const [path] of files) if (path.endsWith(".so")) module.loadDynamicLibrary(path, { nodelete: true }, {});
      if (options._loadSnapshot) module.growMemory(options._loadSnapshot.length);
    };
    return create(module);
  }
  // Pyodide asks for its WebAssembly, which is compiled already, and for a standard library, which is among the files.
  const realFetch = fetch;
  scope.fetch = async () => new Response();
  scope.WebAssembly.instantiateStreaming = async (/** @type {unknown} */ _, /** @type {any} */ imports) => ({
    module: wasm,
    instance: await WebAssembly.instantiate(wasm, imports),
  });
  const python = await loadPyodide({
    ...options,
    ...withFiles(files),
    createPyodideModule,
    _snapshotDeserializer: (/** @type {string} */ name) => (name ? module[name] : module),
    lockFileContents: scripts["pyodide-lock.json"],
    indexURL: "file:///",
    stdin: () => null,
    stdout() {},
    stderr() {},
  });
  scope.fetch = realFetch;
  return python;
}

/**
 * Start a worker, and wait for its first message. No student's code has run by then, so a failure is not theirs.
 * @param {{role: keyof typeof ROLES, parts: Parts} & Record<string, unknown>} order
 * @returns {Promise<[Worker, any]>}
 */
function startWorker(order) {
  const address = addressOf(order.parts.scripts["marking/worker.js"]); // its own, since it could revoke a shared one
  const worker = new Worker(address);
  worker.postMessage(order);
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => {
      URL.revokeObjectURL(address);
      if (data.failed) reject(new Error(data.failed));
      else resolve([worker, data]);
    };
    worker.onerror = worker.onmessageerror = () => reject(new Error("A worker did not start."));
  });
}

/**
 * A Worker, as teacher.py knows it. Students' code can send anything, so only text is kept, and only so much.
 * @param {Worker} worker
 */
function watched(worker) {
  let [size, isRunning, wake] = [0, false, () => {}];
  const view = {
    lines: /** @type {string[]} */ ([]),
    messages: 0,
    is_ready: true,
    run(/** @type {string} */ job) {
      [view.lines, view.is_ready, isRunning] = [[], false, true];
      worker.postMessage(job);
    },
    async stops_within(/** @type {number} */ seconds) {
      if (isRunning) await new Promise((resolve) => setTimeout((wake = () => resolve(null)), 1000 * seconds));
      return !isRunning;
    },
    end() {
      worker.terminate();
      worker.onmessage = null;
      stop(false);
    },
  };
  function stop(/** @type {boolean} */ isReady) {
    [view.is_ready, isRunning] = [isReady, false];
    wake();
  }
  worker.onmessage = ({ data }) => {
    if (++view.messages > MOST_MESSAGES) view.end();
    else if (data === null) stop(true);
    else if (typeof data !== "string" || (size += data.length) > MOST_WRITTEN) view.end();
    else if (data) view.lines.push(data);
  };
  worker.onerror = (event) => (event.preventDefault(), view.end()); // or it would be this worker's error too
  return view;
}

/**
 * What processes.confine does for the command: past these limits, Python gets a MemoryError or an OSError.
 * @param {any} python
 * @param {number} megabytes
 */
function confine({ FS, ERRNO_CODES, _module }, megabytes) {
  const most = _module.HEAP8.length + megabytes * 2 ** 20;
  const [grow, write] = [WebAssembly.Memory.prototype.grow, FS.write];
  WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
    if (this.buffer.byteLength + pages * 2 ** 16 > most) throw new RangeError("out of memory");
    return grow.call(this, pages);
  };
  FS.write = (/** @type {any} */ stream, /** @type {any[]} */ ...rest) => {
    const [, , length] = rest;
    if (FS.isFile(stream.node.mode) && stream.position + length > MOST_WRITTEN) {
      throw new FS.ErrnoError(ERRNO_CODES.EFBIG);
    }
    return write(stream, ...rest);
  };
}

/**
 * All that a Python is, at rest: its memory, and the table of the JavaScript objects that it holds.
 * @param {any} module
 * @returns {() => void} which puts both back
 */
function keepState(module) {
  const memory = module.HEAP8.slice();
  /** @type {unknown[]} */
  const held = [];
  try {
    for (;;) held.push(module.__hiwire_get(held.length));
  } catch {
    // That was the table's end.
  }
  return () => {
    module.HEAP8.set(memory);
    held.forEach((object, at) => module.__hiwire_set(at, object));
  };
}

/**
 * Python reads the teacher's files where they are, a piece at a time.
 * @param {any} python
 * @param {[string, File][]} given
 */
function mount({ FS }, given) {
  FS.mkdir("/given");
  FS.mount(FS.filesystems.WORKERFS, { blobs: given.map(([name, data]) => ({ name, data })) }, "/given");
  for (const [path, { lastModified }] of given) FS.utime(`/given/${path}`, lastModified, lastModified);
  FS.chdir("/given");
}

const ROLES = {
  /** @param {{parts: Parts, given: [string, File][], choices: object}} order */
  async teacher({ parts, given, choices }) {
    const python = await startPython(parts);
    mount(python, given);
    /** @type {Promise<Uint8Array>} */
    let memory;
    const page = {
      get_ready(/** @type {string} */ exercises) {
        const template = startWorker({ role: "template", parts, exercises });
        memory = template.then(([worker, copy]) => (worker.terminate(), copy));
      },
      async start(/** @type {number} */ megabytes) {
        const [worker] = await startWorker({ role: "student", parts, megabytes, memory: await memory });
        return watched(worker);
      },
      progress: (/** @type {number} */ done, /** @type {number} */ total) => postMessage({ done, total }),
      keep: (/** @type {string} */ name, /** @type {any} */ data, student = "") =>
        postMessage({ name, student, data: data.toJs() }),
    };
    const outcome = await python.pyimport("tetris_edu._browser.marking.teacher").grade(JSON.stringify(choices), page);
    postMessage(JSON.parse(outcome));
  },

  /** @param {{parts: Parts, exercises: string}} order */
  async template({ parts, exercises }) {
    const python = await startPython(parts, { _makeSnapshot: true });
    python.runPython(`from tetris_edu._browser.marking import student; student.get_ready(${JSON.stringify(exercises)})`);
    for (const name in python.loadedPackages) delete python.loadedPackages[name]; // Pyodide copies only if it has none
    const { _module } = python; // the checker asks it about memory, so Python holds it, and one of its functions
    const serializer = (/** @type {any} */ held) => Object.keys(_module).find((key) => _module[key] === held) ?? "";
    const memory = python.makeMemorySnapshot({ serializer });
    postMessage(memory, { transfer: [memory.buffer] });
  },

  /** @param {{parts: Parts, megabytes: number, memory: Uint8Array}} order */
  async student({ parts, megabytes, memory }) {
    const python = await startPython(parts, { _loadSnapshot: memory });
    const { mark } = python.pyimport("tetris_edu._browser.marking.student");
    const putBack = keepState(python._module);
    confine(python, megabytes);
    onmessage = ({ data: job }) => {
      putBack(); // a new worker would take many times as long
      mark(job, (/** @type {string} */ line) => postMessage(line));
      postMessage(null);
    };
    postMessage("started");
  },
};

const fail = (/** @type {unknown} */ error) => postMessage({ failed: String(error) });
onmessage = ({ data }) => ROLES[/** @type {keyof typeof ROLES} */ (data.role)](data).catch(fail);
