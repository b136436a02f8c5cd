// Starts Python, and beside it JupyterLite, on this student's files.
import { Drive } from "./drive.js";
import { startKernels } from "./kernels.js";
import { attend } from "./lesson.js";
import { say, sayLimits } from "./notices.js";
import { current, databaseOf, IN_CLASS, settingsOf } from "./students.js";
import { pageNamed } from "./language.js";
import { _ } from "./words.js";

const ROOT = new URL("..", import.meta.url);

/** Some hosts refuse a file that ends in .ipynb or .py, and most let a browser keep an old one. @param {string} folder */
function fetchHandoutsFrom(folder) {
  const [files, fetchFile] = [new URL("files/", ROOT).href, fetch];
  globalThis.fetch = (address, options) => {
    const isHandout = typeof address === "string" && address.startsWith(files);
    return fetchFile(isHandout ? new URL(`${folder}/${address.slice(files.length)}.txt`, ROOT) : address, options);
  };
}

/** JupyterLite leaves it to the host to add "index.html" to a folder's address. */
function nameIndexPages() {
  const named = (/** @type {any} */ address) => address && String(address).replace(/\/(notebooks|tree|edit)\/?(?=[?#]|$)/, `/$1/${pageNamed("index")}`);
  const openPage = open;
  globalThis.open = (address, ...rest) => openPage(named(address), ...rest);
  for (const name of /** @type {const} */ (["pushState", "replaceState"])) {
    const change = history[name].bind(history);
    history[name] = (state, title, address) => change(state, title, named(address));
  }
}

const student = current();
if (IN_CLASS && !student.id) await new Promise(() => location.replace(new URL(pageNamed("index"), ROOT)));
const settings = /** @type {HTMLElement} */ (document.getElementById("jupyter-config-data"));
const { tetris: handouts, ...config } = JSON.parse(settings.textContent);
say("python", _("Opening…"), "busy");
fetchHandoutsFrom(handouts.folder);
nameIndexPages();
const drive = new Drive(student, Object.keys(handouts.editions));
const stop = config.notebookPage === "notebooks" ? startKernels(drive) : () => {};
await sayLimits();
const inClass = IN_CLASS ? await import("./class/lesson.js") : null;
const sync = await inClass?.fetchWork();
if (sync) drive.share().catch(() => {});
// Only input() needs JupyterLite's service worker. Without this, JupyterLite would first remove every worker of this host.
localStorage[`${new URL("service-worker.js?enableCache=false", ROOT)}-version`] = config.appVersion;

const kernel = {
  pyodideUrl: new URL("worker.js", import.meta.url).href,
  // The packages that JupyterLite would otherwise install.
  loadPyodideOptions: { packages: "micropip piplite ipykernel comm pyodide-kernel jedi ipython".split(" ") },
};
settings.textContent = JSON.stringify({
  ...config,
  baseUrl: ROOT.pathname,
  faviconUrl: new URL("icon.svg", import.meta.url).href,
  fullLabextensionsUrl: `${ROOT.pathname}extensions`,
  fullStaticUrl: `${ROOT.pathname}build`,
  settingsUrl: `${ROOT.pathname}build/schemas`,
  contentsStorageName: databaseOf(student),
  settingsStorageName: settingsOf(student),
  litePluginSettings: { "@jupyterlite/pyodide-kernel-extension:kernel": kernel },
});
document.documentElement.dataset.tetrisStudent = student.id;
document.documentElement.dataset.tetrisEngine = new URL("take-home.txt", import.meta.url).href;

const started = new Promise((set) => Object.defineProperty(globalThis, "jupyterapp", { set, configurable: true }));
const { href: src } = /** @type {HTMLLinkElement} */ (document.getElementById("tetris-bundle"));
const onerror = () => document.getElementById("tetris-broken")?.removeAttribute("hidden");
document.head.append(Object.assign(document.createElement("script"), { src, onerror }));
const app = await started;
Object.defineProperty(globalThis, "jupyterapp", { value: app });
drive.follow(app.serviceManager.contents);
if (sync) inClass?.keepInClass(app, drive, sync);
await attend(app, { drive, stop, ...handouts, join: sync && ((page) => inClass?.attendInClass(app, page, sync)) });
