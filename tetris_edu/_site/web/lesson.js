// What the site adds round a lesson: the way back, news of Python, saving, and links between lessons.
import { documentsOf } from "./documents.js";
import { remind, say, WORDS } from "./notices.js";
import { remember, students } from "./students.js";

const SAVE_EVERY_MS = 3000;
const STUCK_MS = 20000; // well after Python stops a loop by itself
const PYTHON = {
  starting: "Python is starting. You can read the lesson now. If you run a cell, it waits until Python is ready.",
  failed: "Python could not start. Check your internet, close other tabs, and try again. Your work is still here.",
  busy:
    "Python is still working, and the ■ button cannot stop it here. An endless while loop is stopped after 10 " +
    "seconds. You can wait, or start Python again.",
};

/**
 * @param {any} app JupyterLite's application
 * @param {import("./students.js").Student} student
 * @param {URL} root the site's address
 * @param {BroadcastChannel} python on which worker.js tells how Python is
 */
export async function attend(app, student, root, python) {
  const path = new URLSearchParams(location.search).get("path") ?? "";
  const contents = app.serviceManager.contents;
  const exists = (/** @type {string} */ file) => contents.get(file, { content: false }).then(Boolean, () => false);
  const save = async () => {
    const context = app.shell.currentWidget?.context;
    if (context?.isReady) await documentsOf(app).save(context);
  };
  const leaveFor = (/** @type {URL} */ address) => save().then(() => location.assign(address));

  python.addEventListener("message", ({ data }) => {
    if (data === "ready") say("new", ""); // it has been read by now, and would cover the floor of the game
    if (data === "failed")
      say("python", PYTHON.failed, "bad", { "Try again": () => save().then(() => location.reload()) });
    else say("python", data === "starting" ? PYTHON.starting : "", "busy");
  });
  if (!(await exists(path))) return location.replace(new URL("index.html#missing", root));
  // The newest tab takes the lesson, or an old one could be saved over it. A tab saves when it goes out of sight.
  const held = navigator.locks?.request(
    `tetris-edu ${student.id} ${path}`,
    { steal: true },
    () => new Promise(() => {}),
  );
  if (path) held?.catch(() => leaveFor(new URL("index.html#moved", root)));
  navigator.storage?.persist?.().catch(() => {});
  await app.restored;

  const back = Object.assign(document.createElement("a"), { id: "tetris-back", href: new URL("index.html", root) });
  back.textContent = "All lessons";
  back.addEventListener("click", (event) => (event.preventDefault(), leaveFor(new URL(back.href))));
  document.getElementById("top-panel")?.prepend(back);
  document.addEventListener("visibilitychange", save);
  // After a failure, JupyterLab shows a dialog, which must not come back every few seconds.
  const keepSaving = (wait = SAVE_EVERY_MS) =>
    setTimeout(
      () =>
        save().then(
          () => keepSaving(),
          () => keepSaving(60000),
        ),
      wait,
    );
  keepSaving();
  if (document.body.dataset.notebook !== "notebooks") return say("python", "");

  // The Notebook app would open a new tab, and with it a second Python.
  const follow = async (/** @type {string} */ file) => {
    if (await exists(file)) await leaveFor(new URL(`index.html?path=${encodeURIComponent(file)}`, location.href));
    else say("missing", WORDS.missing, "ask");
  };
  const execute = app.commands.execute.bind(app.commands);
  app.commands.execute = (/** @type {string} */ id, /** @type {any} */ given) =>
    id === "application:handle-local-link" && given.path.endsWith(".ipynb") ? follow(given.path) : execute(id, given);

  while (!app.shell.currentWidget?.context) await new Promise((done) => setTimeout(done, 50));
  const tab = app.shell.currentWidget;
  await tab.context.ready;
  remember({ id: student.id, lesson: path });
  watchForStuckCells(app, tab, save);
  offerMyWork(app, tab, student);
}

/** @param {any} app @param {any} tab @param {() => Promise<void>} save */
function watchForStuckCells(app, tab, save) {
  const restart = () => save().finally(() => tab.sessionContext.restartKernel());
  const warn = () => say("stuck", PYTHON.busy, "ask", { "Start Python again": restart });
  let timer = 0;
  tab.sessionContext.iopubMessage.connect((/** @type {unknown} */ _, /** @type {any} */ message) => {
    if (message.header.msg_type !== "status" || message.parent_header.msg_type !== "execute_request") return;
    clearTimeout(timer);
    say("stuck", "");
    if (message.content.execution_state === "busy") timer = setTimeout(warn, STUCK_MS);
  });
  tab.sessionContext.statusChanged.connect((/** @type {unknown} */ _, /** @type {string} */ status) => {
    if (status.includes("starting")) clearTimeout(timer);
  });
  app.commands.commandExecuted.connect((/** @type {unknown} */ _, /** @type {{id: string}} */ { id }) => {
    if (id.includes("interrupt") && tab.sessionContext.session?.kernel?.status === "busy") warn();
  });
}

/** @param {any} app @param {any} tab @param {import("./students.js").Student} student */
function offerMyWork(app, tab, { id }) {
  const me = () => students().find((student) => student.id === id) ?? { id };
  const button = Object.assign(document.createElement("button"), { id: "tetris-mine", onclick: showPanel });
  const label = () =>
    (button.textContent = `${me().name ? `${me().name}'s` : "Your"} work is in this browser · Download`);

  /** Run the lesson's first cell with the work panel, which also imports it. */
  async function showPanel() {
    const isHome = (/** @type {any} */ cell) =>
      cell.type === "code" && /^my_work\(\)/m.test(cell.sharedModel.getSource());
    const home = [...tab.content.model.cells].findIndex(isHome);
    if (home < 0)
      return say("missing", "This notebook has no my_work() cell. Open a lesson to download your work.", "ask");
    tab.content.deselectAll();
    tab.content.activeCellIndex = home;
    await tab.content.scrollToItem(home, "start");
    await tab.sessionContext.ready;
    await app.commands.execute("notebook:run-cell");
    await tab.content.scrollToItem(home, "start");
  }

  // The work panel sends these.
  document.addEventListener("tetris-edu checked", () =>
    remember({ id, checked: Date.now(), began: me().began ?? Date.now() }),
  );
  document.addEventListener("tetris-edu downloaded", (event) => {
    remember({ id, zipped: Date.now(), name: me().name || /** @type {CustomEvent} */ (event).detail });
    say("reminder", "");
    label();
  });
  tab.context.saveState.connect((/** @type {unknown} */ _, /** @type {string} */ state) => {
    if (state === "failed") say("limit", WORDS.notSaved);
  });
  label();
  document.getElementById("top-panel")?.append(button);
  if (location.hash === "#my-work") showPanel();
  else remind(me(), showPanel);
}
