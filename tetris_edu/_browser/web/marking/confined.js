// The Python that runs students' code, one student after another. Two walls stand round it.
//
// The outer one is the worker's: a frame with no origin and no network, or a Deno with no permissions.
// The inner one is here. WebAssembly can do nothing but call what it imports, and once Python has started, only the
// clock and a file system in memory are left of that. So a student's code has no JavaScript, and can change only
// Python's memory and two folders. Both are put back before the next job, which takes a hundredth of a new start.

const FILES = "openat fcntl64 ioctl faccessat chdir fchdir getcwd getdents64 readlinkat mkdirat unlinkat rmdir renameat";
const FACTS = "fstat64 stat64 lstat64 newfstatat ftruncate64 truncate64 utimensat chmod fchmod fdatasync dup dup3";
const ALLOWED = new Set([
  ...`${FILES} ${FACTS}`.split(" ").map((name) => `__syscall_${name}`),
  ..."fd_close fd_read fd_write fd_seek fd_pread fd_pwrite fd_sync fd_fdstat_get _try_fcntl64 random_get".split(" "),
  ..."clock_res_get clock_time_get emscripten_date_now emscripten_get_now emscripten_get_heap_max".split(" "),
  ..."_tzset_js _timegm_js _mktime_js _localtime_js _gmtime_js".split(" "),
  ..."_Py_CheckEmscriptenSignals_Helper _PyEM_TrampolineCall_JS can_run_sync_js".split(" "), // none does anything outside
]);
const REFUSED = /^(__syscall_|_emscripten_system$|_mmap_js$|getaddrinfo$)/; // with an error. Any other call ends the job.
const FOLDERS = ["/tmp", "/home/pyodide"];
const MOST_WRITTEN = 50 * 2 ** 20; // bytes, in those
const MOST_KEPT = 100 * 2 ** 20; // WebAssembly gives no memory back, so a worker that has grown by more is ended
const [EPERM, ENOSPC, EROFS] = [63, 51, 69];

/** @param {any} FS @param {any} node */
function makeReadOnly(FS, node) {
  const refuse = () => {
    throw new FS.ErrnoError(EROFS);
  };
  const changes = ["setattr", "mknod", "rename", "unlink", "rmdir", "symlink"].map((name) => [name, refuse]);
  node.node_ops = { ...node.node_ops, ...Object.fromEntries(changes) };
  if (FS.isFile(node.mode)) node.stream_ops = { ...node.stream_ops, write: refuse };
  if (FS.isDir(node.mode)) for (const child of Object.values(node.contents ?? {})) makeReadOnly(FS, child);
}

/** @param {any} FS @returns {() => void} which empties the folders, and opens the standard files and the device again */
function scratchFolders(FS) {
  const { MEMFS } = FS.filesystems;
  let room = MOST_WRITTEN;
  for (const name of ["createNode", "expandFileStorage", "resizeFileStorage"]) {
    const real = MEMFS[name];
    MEMFS[name] = (/** @type {any} */ node, /** @type {any[]} */ ...rest) => {
      const more = name === "createNode" ? 4096 : Math.max(rest[0] - node.contents.length, 0);
      if (more > room) throw new FS.ErrnoError(ENOSPC);
      room -= more;
      return real(node, ...rest);
    };
  }
  FS.chdir("/");
  for (const folder of FOLDERS) FS.mount(MEMFS, {}, folder);
  return () => {
    room = MOST_WRITTEN;
    for (const stream of FS.streams) if (stream) FS.close(stream);
    for (const path of ["/dev/null", "/dev/null", "/dev/null", "/dev/grader"]) FS.open(path, "r+");
    for (const folder of FOLDERS) (FS.unmount(folder), FS.mount(MEMFS, {}, folder));
    FS.chdir(FOLDERS[1]);
  };
}

/**
 * @param {(guard: import("./python.js").Guard) => Promise<any>} startPython
 * @param {{seconds: number, megabytes: number}} limits
 * @param {(line: string) => void} tell
 * @returns {Promise<(setup: string, job: string) => {ending: string, isWorn: boolean}>}
 */
export async function confine(startPython, { seconds, megabytes }, tell) {
  let [isCutOff, mostMemory, hasTold] = [false, Infinity, false];
  const python = await startPython((name, real) => {
    if (ALLOWED.has(name)) return real;
    return (/** @type {any[]} */ ...values) => {
      if (name === "emscripten_resize_heap") return values[0] >>> 0 <= mostMemory && real(...values);
      if (!isCutOff) return real(...values);
      if (REFUSED.test(name)) return -EPERM;
      throw new Error(`${name} is cut off`);
    };
  });
  const { FS, _module: wasm } = python;
  const device = FS.makedev(80, 0);
  FS.registerDevice(device, {
    write(/** @type {any[]} */ ...[, memory, at, length]) {
      const line = new TextDecoder().decode(memory.slice(at, at + length)).trim();
      hasTold ||= !!line;
      tell(line);
      return length;
    },
    read: (/** @type {any[]} */ ...[, memory, at, length]) =>
      new TextEncoder().encodeInto(String(wasm._sbrk(0) >>> 0), new Uint8Array(memory.buffer, at, length)).written,
  });
  FS.mkdev("/dev/grader", device);
  python.runPython("confined.cut_off()");
  makeReadOnly(FS, FS.root);
  const emptyFolders = scratchFolders(FS);
  const [prepare, mark] = ["prepare()", `mark(${seconds})`].map((call) => wasm.stringToNewUTF8(`confined.${call}`));
  const stack = wasm.stackSave();
  /** The buffer that it started from serves again, if it is large enough. */
  function inUse() {
    const size = wasm._sbrk(0) >>> 0;
    const copy = new Uint8Array(python.spare?.byteLength >= size ? python.spare : new ArrayBuffer(size), 0, size);
    copy.set(wasm.HEAPU8.subarray(0, size));
    return copy;
  }
  let [memory, prepared] = [inUse(), ""];
  isCutOff = true;

  /** In a fresh Python. Says whether it came to its end. @param {number} call @param {string} order */
  function run(call, order) {
    wasm.HEAPU8.set(memory);
    wasm.HEAPU8.fill(0, memory.length);
    wasm.stackRestore(stack);
    emptyFolders();
    FS.writeFile("/tmp/order", order);
    try {
      return wasm._PyRun_SimpleString(call) === 0;
    } catch {
      return false;
    }
  }

  return (setup, job) => {
    if (setup !== prepared) {
      [mostMemory, hasTold] = [Infinity, false];
      if (!run(prepare, setup) && !hasTold) throw new Error("The exercises could not be prepared.");
      if (hasTold) return { ending: "refused", isWorn: false };
      [memory, prepared] = [inUse(), setup];
    }
    mostMemory = memory.length + megabytes * 2 ** 20;
    postMessage({ started: true });
    return { ending: run(mark, job) ? "" : "ended_python", isWorn: wasm.HEAPU8.length > memory.length + MOST_KEPT };
  };
}
