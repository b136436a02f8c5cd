// Starts JupyterLite on this student's files.
import { guardDrive } from "./drive.js";
import { tellOfStart } from "./kernel-news.js";
import { attend } from "./lesson.js";
import { say, sayLimits, WORDS } from "./notices.js";
import { current, databaseOf } from "./students.js";

const ROOT = new URL("..", import.meta.url);
const WORKER_MS = 10000;
const RELOADED = "tetris-edu reloaded";

/** Python reads files through JupyterLite's service worker, which must be in charge before the kernel starts. */
async function startServiceWorker(/** @type {string} */ version) {
  const workers = navigator.serviceWorker;
  const address = new URL("service-worker.js?enableCache=false", ROOT).href;
  localStorage[`${address}-version`] = version; // or JupyterLite removes every worker of this host, and starts again
  if (!workers.controller) {
    const inCharge = new Promise((done) => workers.addEventListener("controllerchange", done));
    const { active } = await workers.register(address);
    if (!active) await Promise.race([inCharge, new Promise((done) => setTimeout(done, WORKER_MS))]);
  }
  if (!workers.controller && !sessionStorage[RELOADED]) {
    sessionStorage[RELOADED] = true; // Shift+F5 goes round the worker, and an ordinary reload does not
    location.reload();
    await new Promise(() => {});
  }
  delete sessionStorage[RELOADED];
  if (!workers.controller) throw new Error("no service worker is in charge");
}

const student = current();
const settings = /** @type {HTMLElement} */ (document.getElementById("jupyter-config-data"));
const config = JSON.parse(settings.textContent);
const page = String(Math.random());
say("python", "Opening…", "busy");
await sayLimits();
await startServiceWorker(config.appVersion).catch(() => {
  if (!document.getElementById("tetris-limit")) say("limit", WORDS.noWorker);
});

const kernel = {
  pyodideUrl: new URL("worker.js", import.meta.url).href,
  // The packages that JupyterLite would otherwise install.
  loadPyodideOptions: { page, packages: "micropip piplite ipykernel comm pyodide-kernel jedi ipython".split(" ") },
};
settings.textContent = JSON.stringify({
  ...config,
  baseUrl: ROOT.pathname,
  faviconUrl: new URL("icon.svg", import.meta.url).href,
  fullLabextensionsUrl: `${ROOT.pathname}extensions`,
  fullStaticUrl: `${ROOT.pathname}build`,
  settingsUrl: `${ROOT.pathname}build/schemas`,
  contentsStorageName: databaseOf(student),
  settingsStorageName: `tetris-edu settings ${student.id}`,
  litePluginSettings: { "@jupyterlite/pyodide-kernel-extension:kernel": kernel },
});
document.documentElement.dataset.tetrisStudent = student.id;
document.documentElement.dataset.tetrisName = student.name ?? "";
document.documentElement.dataset.tetrisEngine = new URL("take-home.txt", import.meta.url).href;

const started = new Promise((set) => Object.defineProperty(globalThis, "jupyterapp", { set, configurable: true }));
const { href: src } = /** @type {HTMLLinkElement} */ (document.getElementById("tetris-bundle"));
const onerror = () => document.getElementById("tetris-broken")?.removeAttribute("hidden");
document.head.append(Object.assign(document.createElement("script"), { src, onerror }));
const app = await started;
Object.defineProperty(globalThis, "jupyterapp", { value: app });
guardDrive(app);
tellOfStart(app, new BroadcastChannel(`tetris-edu python ${page}`));
await attend(app);
