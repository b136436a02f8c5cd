// Saves and reloads the documents that are open in JupyterLab, in this browser tab and in the others.

/**
 * The little that is used of JupyterLab's own types.
 * @typedef {{path: string, isReady: boolean, contentsModel: {writable: boolean, type: string, format: string} | null,
 *   model: any, isDisposed: boolean, save(): Promise<void>, revert(): Promise<void>}} Context
 * @typedef {{context?: Context, content?: any, node: HTMLElement, dispose(): void}} Tab
 * @typedef {{shell: {widgets(area: string): Iterable<Tab>}, serviceManager: any}} App
 * @typedef {{changed: string[], gone: string[], step: string}} Reload Its paths start at the student's folder.
 * @typedef {{folder: string, reload?: Reload}} Job With no `reload`, it is to save.
 */

const SHARED = Symbol.for("tetris_edu.documents");
const MENUS = "@jupyterlab/translation-extension:plugin";
const ROLL_CALL_MS = 250; // for another browser tab to say that it has begun
const OTHER_TAB_MS = 15000; // for it to finish

/** @param {number} ms */
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));

/** @param {string} path */
export const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);

/**
 * The one Documents of this browser tab, or null where the front end is not JupyterLab with ipylab.
 * ipylab's commands act on the tab in front, and never report their end. So this takes the application from it.
 * @param {any} manager the notebook's widget manager
 * @returns {Promise<Documents | null>}
 */
export async function documentsFor(manager) {
  if (!manager?.context?.save) return null;
  try {
    const { app } = await manager.loadClass("JupyterFrontEndModel", "ipylab", "^1.1");
    return documentsOf(app);
  } catch {
    return null;
  }
}

/** @param {App} app @returns {Documents} */
export const documentsOf = (app) => (/** @type {any} */ (globalThis)[SHARED] ??= new Documents(app));

/** It sends a "reloaded" event, whose detail is the tab. */
export class Documents extends EventTarget {
  /** @param {App} app */
  constructor(app) {
    super();
    this.app = app;
    /** @type {WeakSet<Context>} */
    this.queued = new WeakSet();
    const student = document.documentElement.dataset.tetrisStudent ?? ""; // on the site, each has their own files
    this.channel = new BroadcastChannel(`tetris_edu ${app.serviceManager.serverSettings.baseUrl}${student}`);
    this.channel.addEventListener("message", async ({ data: { id, job } }) => {
      if (!job) return;
      const answer = { to: id, from: Math.random() };
      const paths = this.contexts(job.folder).filter((context) => context.model.dirty).map(({ path }) => path);
      this.channel.postMessage({ ...answer, failed: paths, finished: false });
      this.channel.postMessage({ ...answer, failed: await this.here(job), finished: true });
    });
  }

  tabs() {
    return [...this.app.shell.widgets("main")];
  }

  /** @param {string} folder */
  contexts(folder) {
    const all = new Set(this.tabs().flatMap(({ context }) => (context?.isReady ? [context] : [])));
    return [...all].filter(({ path }) => path.startsWith(folder));
  }

  /**
   * Do a job in every browser tab. Gives the paths at which it failed.
   * @param {Job} job
   */
  async everywhere(job) {
    const id = Math.random();
    /** @type {Map<number, {failed: string[], finished: boolean}>} */
    const others = new Map();
    const listen = (/** @type {MessageEvent} */ { data }) => data.to === id && others.set(data.from, data);
    this.channel.addEventListener("message", listen);
    this.channel.postMessage({ id, job });
    const [failed] = await Promise.all([this.here(job), sleep(ROLL_CALL_MS)]);
    const end = Date.now() + OTHER_TAB_MS;
    while (Date.now() < end && [...others.values()].some(({ finished }) => !finished)) await sleep(50);
    this.channel.removeEventListener("message", listen);
    return [...failed, ...[...others.values()].flatMap((other) => other.failed)];
  }

  /** @param {string} locale of JupyterLab's menus @param {string} folder whose lessons get a new Python */
  async startAgainIn(locale, folder) {
    const lessons = this.contexts(folder).filter(({ model }) => model.getMetadata?.("tetris_edu"));
    const restarts = lessons.map((context) => /** @type {any} */ (context).sessionContext.session?.kernel?.restart());
    await Promise.allSettled([...restarts, this.app.serviceManager.settings.save(MENUS, JSON.stringify({ locale }))]);
    await this.here({ folder: "" });
    location.reload();
  }

  /** @param {Job} job */
  async here({ folder, reload }) {
    const contexts = this.contexts(folder);
    const jobs = contexts.map((context) => (reload ? this.reload(context, folder, reload) : this.save(context)));
    const results = await Promise.allSettled(jobs);
    return contexts.filter((_, at) => results[at].status === "rejected").map(({ path }) => path);
  }

  /** @param {Context} context */
  async save(context) {
    if (!this.queued.has(context)) {
      // Of two saves that overlap, such as ours and a Ctrl+S, JupyterLab takes one for a stranger's: "File Changed".
      const saveNow = context.save.bind(context);
      const save = () => (context.isDisposed ? Promise.resolve() : saveNow()); // its tab was closed meanwhile
      let last = Promise.resolve();
      context.save = () => (last = last.then(save, save));
      this.queued.add(context);
    }
    if (!context.model.dirty) return;
    if (!context.contentsModel?.writable) throw new Error(`${context.path} is read-only`);
    await context.save();
  }

  /**
   * @param {Context} context
   * @param {string} folder
   * @param {Reload} reload
   */
  async reload(context, folder, { changed, gone, step }) {
    const path = context.path.slice(folder.length);
    if (!changed.includes(path)) return;
    if (context.model.dirty) {
      // Something was typed since the last save. It goes to the history folder too.
      const copy = `${folder}${step}/unsaved ${Date.now()} ${path.replaceAll("/", " ")}`;
      const isNotebook = context.contentsModel?.type === "notebook";
      const file = isNotebook
        ? { type: "notebook", format: "json", content: context.model.toJSON() }
        : { type: "file", format: "text", content: context.model.toString() };
      await this.app.serviceManager.contents.save(copy, file);
    }
    if (!gone.includes(path)) await context.revert();
    for (const tab of this.tabs().filter((each) => each.context === context)) {
      if (gone.includes(path)) tab.dispose();
      else this.dispatchEvent(new CustomEvent("reloaded", { detail: tab }));
    }
  }
}
