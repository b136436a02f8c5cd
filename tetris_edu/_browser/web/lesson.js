// What the site adds round a lesson: the way back, links between lessons, and the way to the work panel.
import { tellOfStuckCells } from "./kernel-news.js";
import { remind, say, WORDS } from "./notices.js";
import { hold, keepSaving, leaveFor } from "./saving.js";
import { current, remember } from "./students.js";

const FRONT = new URL("../index.html", import.meta.url);
const REFERENCE = /(?:^|\/)(glossary|syntax-sheet)\.md$/;

/** @param {string} path */
const addressOf = (path) => new URL(`index.html?path=${encodeURIComponent(path)}`, location.href);

/** The list of files is not yet in the document when it says that it is ready. @param {any} app */
const topBar = (app) => app.shell.top.node.querySelector("#top-panel");

/** @param {any} app JupyterLite's application */
export async function attend(app) {
  const path = new URLSearchParams(location.search).get("path") ?? "";
  const exists = (/** @type {string} */ file) => app.serviceManager.contents.get(file).then(Boolean, () => false);
  if (!(await exists(path))) return location.replace(new URL("#missing", FRONT));
  if (path) hold(`${current().id} ${path}`, () => leaveFor(app, new URL("#moved", FRONT)));
  navigator.storage?.persist?.().catch(() => {});
  await app.restored;
  keepSaving(app);

  const back = Object.assign(document.createElement("a"), { id: "tetris-back", href: FRONT });
  back.textContent = "All lessons";
  back.addEventListener("click", (event) => (event.preventDefault(), leaveFor(app, FRONT)));
  topBar(app).prepend(back);
  if (document.body.dataset.notebook !== "notebooks") return say("python", "");

  // The Notebook app would open a new tab, and with it a second Python.
  const follow = async (/** @type {string} */ file) => {
    if (await exists(file)) await leaveFor(app, addressOf(file));
    else say("missing", WORDS.missing, "ask");
  };
  const execute = app.commands.execute.bind(app.commands);
  app.commands.execute = (/** @type {string} */ id, /** @type {any} */ given) => {
    const file = id === "application:handle-local-link" ? given.path : "";
    const page = REFERENCE.exec(file)?.[1];
    if (page) return Promise.resolve(open(new URL(`${page}.html`, FRONT), page)); // the lesson keeps its tab and its Python
    return file.endsWith(".ipynb") ? follow(file) : execute(id, given);
  };

  while (!app.shell.currentWidget?.context) await new Promise((done) => setTimeout(done, 50));
  const tab = app.shell.currentWidget;
  await tab.context.ready;
  markOldOutputs(tab.content);
  remember({ lesson: path });
  tab.context.pathChanged.connect(() => history.replaceState(null, "", addressOf(tab.context.path)));
  tellOfStuckCells(app, tab.sessionContext);
  offerMyWork(app, tab);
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

/**
 * Run the lesson's first cell with the work panel, which also imports it.
 * @param {any} app
 * @param {any} tab
 */
async function showPanel(app, { content, sessionContext }) {
  const cells = [...content.model.cells];
  const home = cells.findIndex((cell) => cell.type === "code" && /^my_work\(\)/m.test(cell.sharedModel.getSource()));
  if (home < 0) return say("missing", WORDS.noPanel, "ask");
  await sessionContext.ready;
  content.deselectAll();
  content.activeCellIndex = home;
  const running = app.commands.execute("notebook:run-cell");
  await content.scrollToItem(home, "start");
  await running;
  await content.scrollToItem(home, "start");
}

/** @param {any} app @param {any} tab */
function offerMyWork(app, tab) {
  const show = () => showPanel(app, tab);
  const button = Object.assign(document.createElement("button"), { id: "tetris-mine", onclick: show });
  const label = ({ name } = current()) => {
    button.textContent = `${name ? `${name}'s` : "Your"} work is in this browser · Download`;
  };
  label();
  topBar(app).append(button);

  // The work panel sends these.
  document.addEventListener("tetris-edu checked", () => {
    remember({ checked: Date.now(), began: current().began ?? Date.now() });
  });
  document.addEventListener("tetris-edu downloaded", (event) => {
    remember({ zipped: Date.now(), name: current().name || /** @type {CustomEvent} */ (event).detail });
    say("reminder", "");
    label();
  });
  if (location.hash === "#my-work") show();
  else remind(current(), show);
}
