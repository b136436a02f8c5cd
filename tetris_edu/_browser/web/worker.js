// Python starts as soon as this runs. JupyterLite's kernel, in the same worker, later takes it for Pyodide's own script.
import { unpacked } from "./bundles.js";
import { BESIDE, inKernel, lessonFiles, startFromCopy, startPython } from "./python.js";
import { dropSnapshot, keptSnapshot } from "./snapshots.js";

const LANGUAGE = location.search.slice(1);
const DRIVE = "/drive";
const ASK_EVERY_MS = 250;

/**
 * From kernels.js: a line for files, and one for all else. JupyterLite's own listener passes over a message with no data.
 * @type {Promise<readonly MessagePort[]>}
 */
const lines = new Promise((done) => addEventListener("message", ({ ports }) => done(ports), { once: true }));

/**
 * The other side of drive.js. It resolves when Python has the student's files.
 * @param {any} FS
 * @param {MessagePort} port
 */
function keepFiles(FS, port) {
  /** @type {Map<string, string>} */
  let known = new Map();
  /** @param {string} folder @returns {[string, string][]} each file's path, and what changes when it is written */
  const look = (folder = "") =>
    FS.readdir(`${DRIVE}/${folder}`).flatMap((/** @type {string} */ name) => {
      if ([".", "..", "__pycache__"].includes(name)) return [];
      const { mode, mtime, size, ino } = FS.lstat(`${DRIVE}/${folder}${name}`);
      return FS.isDir(mode) ? look(`${folder}${name}/`) : FS.isFile(mode) ? [[folder + name, `${ino} ${+mtime} ${size}`]] : [];
    });
  FS.mkdirTree(DRIVE);
  const mount = FS.mount; // where there is a service worker, JupyterLite would put its own drive here
  FS.mount = (/** @type {any[]} */ ...given) => (given[2] === DRIVE ? null : mount(...given));
  return new Promise((done) => {
    port.onmessage = ({ data: { files, gone } }) => {
      const now = new Map(look());
      const changed = new Set([...now.keys(), ...known.keys()].filter((path) => now.get(path) !== known.get(path)));
      const written = [...changed].map((path) => [path, now.has(path) ? FS.readFile(`${DRIVE}/${path}`) : null]);
      for (const path of gone) if (now.has(path) && !changed.has(path)) FS.unlink(`${DRIVE}/${path}`);
      for (const [path, data, time] of files) {
        if (changed.has(path)) continue;
        FS.mkdirTree(`${DRIVE}/${path}`.replace(/\/[^/]*$/, ""));
        FS.writeFile(`${DRIVE}/${path}`, data);
        FS.utime(`${DRIVE}/${path}`, time, time);
      }
      known = new Map(look());
      port.postMessage(written);
      done(null);
    };
  });
}

/**
 * No message reaches a busy worker. But it can ask whether an address is still there, and Stop takes that away.
 * @param {MessagePort} port brings a new address after each Stop
 */
function stopSign(port) {
  let [address, asked] = ["", 0];
  port.onmessage = ({ data }) => (address = data);
  return () => {
    if (!address || performance.now() - asked < ASK_EVERY_MS) return false;
    asked = performance.now();
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    try {
      request.send();
    } catch {
      address = "";
    }
    return !address;
  };
}

/** Nothing, if this browser has no snapshot that works. @param {import("./python.js").Files} files */
async function fromSnapshot(files) {
  try {
    const snapshot = await keptSnapshot();
    if (!snapshot) return null;
    const python = await startFromCopy(files, await unpacked(snapshot));
    inKernel(python, "after_copy");
    return python;
  } catch {
    dropSnapshot();
    return null;
  }
}

/** @param {import("./python.js").Files} files */
async function fromNothing(files) {
  const python = await startPython(files, BESIDE);
  inKernel(python, "start");
  return python;
}

async function start() {
  const given = lessonFiles(LANGUAGE);
  const starting = fromSnapshot(given).then((python) => python ?? fromNothing(given));
  const [files, news] = await lines;
  try {
    const python = await starting;
    python.registerJsModule("tetris_page", { wasStopped: stopSign(news) });
    python.runPython("__import__('tetris_page'); None");
    python.runPython(`__import__("tetris_edu._language")._language.use(${JSON.stringify(LANGUAGE)})`);
    await keepFiles(python.FS, files);
    const folder = `${DRIVE}/${self.name}`;
    python.FS.mkdirTree(folder);
    python.FS.chdir(folder);
    news.postMessage("ready");
    return python;
  } catch (error) {
    news.postMessage("failed");
    throw error;
  }
}

const python = start();
export const loadPyodide = () => python;
