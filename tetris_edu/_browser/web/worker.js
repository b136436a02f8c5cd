// JupyterLite's kernel takes this for Pyodide's own script. It gets a Python that has the course in it.
import { startPython } from "./python.js";

/**
 * Python's files are the page's, and each question about one is a round trip. So what a file's size and time are is
 * asked once, until Python writes or rests. The failures that drive.js reports become Python's OSError.
 * @param {any} python
 */
function tendDrive({ FS, ERRNO_CODES }) {
  const mount = FS.mount;
  const known = new Map();
  FS.mount = (/** @type {any} */ drive, /** @type {unknown[]} */ ...rest) => {
    const request = drive.API.request.bind(drive.API);
    drive.API.request = (/** @type {{method: string, path: string}} */ question) => {
      const isStat = question.method === "getattr";
      if (!["getattr", "lookup", "get", "readdir"].includes(question.method)) known.clear();
      const reply = (isStat && known.get(question.path)) || request(question);
      if (reply?.errno) throw new FS.ErrnoError(ERRNO_CODES[reply.errno]);
      if (isStat) {
        known.set(question.path, reply);
        queueMicrotask(() => known.clear());
      }
      return reply;
    };
    return mount(drive, ...rest);
  };
}

/** @param {{page: string}} options */
export async function loadPyodide({ page, ...options }) {
  const news = new BroadcastChannel(`tetris-edu python ${page}`);
  news.postMessage("starting");
  try {
    const python = await startPython(["libraries.bin", "course.bin"], { ...options, packages: [] });
    tendDrive(python);
    python.runPython("__import__('tetris_edu._browser.kernel')._browser.kernel.start()");
    news.postMessage("ready");
    return python;
  } catch (error) {
    news.postMessage("failed");
    throw error;
  }
}
