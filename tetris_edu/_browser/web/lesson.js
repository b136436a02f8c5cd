// What the site makes of JupyterLite's pages: a lesson with none of Jupyter's menus, and the way back from the others.
import { documentsOf } from "./my_work/documents.js";
import { handout } from "./drive.js";
import { prepareNextStart, watchKernel } from "./kernels.js";
import { remind, say } from "./notices.js";
import { pageOf } from "./my_work/page.js";
import { hold, keepDrafts, keepSaving, leaveFor, save } from "./saving.js";
import { dropSnapshot } from "./snapshots.js";
import { current, remember } from "./students.js";
import { pageNamed } from "./language.js";
import { _ } from "./words.js";

const FRONT = new URL(`../${pageNamed("index")}`, import.meta.url);
const REFERENCE = /(?:^|\/)(glossary|syntax-sheet)\.md$/;
const LOOKED_AGAIN = "tetris-edu looked again";
const SHARE_AFTER_MS = 400;

/** @param {string} path */
const addressOf = (path) => new URL(`${pageNamed("index")}?path=${encodeURIComponent(path)}`, location.href);

/**
 * @param {any} app JupyterLite's application
 * @param {{drive: import("./drive.js").Drive, stop: () => void, editions: Record<string, string>,
 *   languages: Record<string, string>,   join?: (page: import("./my_work/page.js").Page) => void}} site `join` is for a class
 */
export async function attend(app, { drive, stop, editions, languages, join }) {
  const [path, wanted] = [new URLSearchParams(location.search).get("path") ?? "", location.hash];
  if (!(await app.serviceManager.contents.get(path).then(Boolean, () => false))) return lookAgain(path);
  delete sessionStorage[LOOKED_AGAIN];
  if (path) hold(`${current().id} ${path}`, () => save(app).then(() => location.assign(new URL("#moved", FRONT))));
  navigator.storage?.persist?.().catch(() => {});
  await app.restored;
  const back = Object.assign(document.createElement("a"), { id: "tetris-back", href: FRONT, textContent: _("All lessons") });
  back.addEventListener("click", (event) => (event.preventDefault(), leaveFor(app, FRONT)));
  if (document.body.dataset.notebook !== "notebooks") {
    app.shell.top.node.querySelector("#top-panel").prepend(back);
    say("python", "");
    return keepSaving(app);
  }

  addEventListener("contextmenu", (event) => event.target instanceof Element && !event.target.closest(".tetris-stage") && event.stopPropagation(), true);
  followLinks(app);
  while (!app.shell.currentWidget?.context) await new Promise((done) => setTimeout(done, 20));
  const tab = app.shell.currentWidget;
  tab.toolbar.hide();
  await tab.context.ready;
  markOldOutputs(tab.content);
  documentsOf(app).addEventListener("reloaded", () => markOldOutputs(tab.content));
  remember({ lesson: path });

  waitForKernel(app, tab.context.sessionContext);
  const page = pageOf(tab.context, documentsOf(app));
  keepDrafts(page, `${current().id} ${path}`);
  page.bar.part(".bar").prepend(back);
  page.bar.name.value ||= current().name ?? "";
  page.bar.offerLanguages(languages);
  // In that language's page the lesson is another edition, which is then corrected like any other.
  page.changeLanguage = (code) => leaveFor(app, new URL(`index.${code}.html${location.search}`, location.href));
  page.show();
  watchKernel(page, stop);
  prepareNextStart(tab.context.sessionContext);
  tab.context.saveState.connect((/** @type {unknown} */ _sender, /** @type {string} */ state) => state === "failed" && dropSnapshot());
  shareFiles(page, drive);
  keepDates(page);
  if (join) join(page);
  else if (wanted === "#download") page.press("download");
  else remind(current(), () => page.press("download"));
  page.goOn();
  if (editions[path] && editions[path] !== page.notes.edition) {
    await page.act({ do: "correct", path }, await handout(path));
    page.goOn();
  }
}

/** The browser may have kept this page from before the lesson was added. A reload asks the host. @param {string} path */
function lookAgain(path) {
  if (sessionStorage[LOOKED_AGAIN] === path) {
    delete sessionStorage[LOOKED_AGAIN];
    return location.replace(new URL("#missing", FRONT));
  }
  sessionStorage[LOOKED_AGAIN] = path;
  location.reload();
}

/** The Notebook app would open a new tab, and with it a second Python. @param {any} app */
function followLinks(app) {
  const execute = app.commands.execute.bind(app.commands);
  app.commands.execute = (/** @type {string} */ id, /** @type {any} */ given) => {
    const file = id === "application:handle-local-link" ? given.path : "";
    const page = REFERENCE.exec(file)?.[1];
    if (page) return Promise.resolve(open(new URL(pageNamed(page), FRONT), page)); // the lesson keeps its tab and its Python
    return file.endsWith(".ipynb") ? leaveFor(app, addressOf(file)) : execute(id, given);
  };
}

/** JupyterLite would drop a box that is run before it has asked for a kernel. @param {any} app @param {any} session */
function waitForKernel({ commands }, session) {
  const execute = commands.execute.bind(commands);
  commands.execute = (/** @type {string} */ id, /** @type {any} */ given) =>
    id.startsWith("notebook:run") && !session.isReady ? session.ready.then(() => execute(id, given)) : execute(id, given);
}

/**
 * Each page has a new Python, so a saved widget would say "Loading widget..." for ever. site.css shows its stand-in.
 * @param {any} notebook
 */
function markOldOutputs(notebook) {
  for (const cell of notebook.widgets) {
    if (!cell.model.outputs?.length) continue;
    cell.addClass("tetris-old");
    cell.model.outputs.changed.connect(() => cell.removeClass("tetris-old"));
  }
}

/** Whatever Python has done, it may have written a file. @param {import("./my_work/page.js").Page} page @param {import("./drive.js").Drive} drive */
function shareFiles(page, drive) {
  let timer = 0;
  page.shareFiles = () => drive.share();
  page.context.sessionContext.statusChanged.connect(() => {
    timer ||= setTimeout(() => {
      timer = 0;
      if (!page.isWriting) drive.share([]).catch(() => {});
    }, SHARE_AFTER_MS);
  });
}

/** For the reminder that a zip is due. @param {import("./my_work/page.js").Page} page */
function keepDates(page) {
  page.addEventListener("checked", () => remember({ checked: Date.now(), began: current().began ?? Date.now() }));
  page.addEventListener("downloaded", (event) => {
    remember({ zipped: Date.now(), name: /** @type {CustomEvent} */ (event).detail });
    say("reminder", "");
  });
}
