// JupyterLite's kernel takes this for Pyodide's own script. It gets a Python that has the course in it.
import { startPython } from "./python.js";

/**
 * Turn the failures that drive.js reports into Python's OSError.
 * @param {any} python
 */
function reportDriveErrors({ FS, ERRNO_CODES }) {
  const mount = FS.mount;
  FS.mount = (/** @type {any} */ drive, /** @type {unknown[]} */ ...rest) => {
    const request = drive.API.request.bind(drive.API);
    drive.API.request = (/** @type {unknown} */ question) => {
      const reply = request(question);
      if (reply?.errno) throw new FS.ErrnoError(ERRNO_CODES[reply.errno]);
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
    reportDriveErrors(python);
    python.runPython("__import__('tetris_edu._site.kernel')._site.kernel.start()");
    news.postMessage("ready");
    return python;
  } catch (error) {
    news.postMessage("failed");
    throw error;
  }
}
