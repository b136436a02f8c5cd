// Nothing that is typed is lost: not when the tab is closed at once, and not to an older tab with the same file.
import { keepUnder } from "./my_work/boxes.js";
import { documentsOf } from "./my_work/documents.js";
import { say, WORDS } from "./notices.js";
import { boxesIn } from "./my_work/record.js";

const EVERY_MS = 1000;
const AFTER_A_FAILURE_MS = 60000; // each failure brings a dialog of JupyterLab's

/** @param {any} app */
export async function save(app) {
  const context = app.shell.currentWidget?.context;
  if (context?.isReady) await documentsOf(app).save(context);
}

/** @type {(address: URL) => Promise<URL | string | null>} where to go instead, or nowhere */
let allowed = async (address) => address;
export const whenLeaving = (/** @type {typeof allowed} */ decide) => (allowed = decide);

/** @param {any} app @param {URL} address */
export async function leaveFor(app, address) {
  await save(app);
  const where = await allowed(address);
  if (where) location.assign(where);
}

/** For a helper file. A notebook's Page saves it. @param {any} app */
export async function keepSaving(app) {
  const rest = (/** @type {number} */ ms) => new Promise((done) => setTimeout(done, ms));
  for (;;) {
    await rest(EVERY_MS);
    await save(app).catch(() => (say("limit", WORDS.full), rest(AFTER_A_FAILURE_MS)));
  }
}

/**
 * A save takes a moment, which a closing tab does not get. So each change is first noted where writing takes none.
 * @param {import("./my_work/page.js").Page} page
 * @param {string} name of the student and the file
 */
export function keepDrafts(page, name) {
  const [key, { notebook, context }] = [`tetris-edu draft ${name}`, page];
  const texts = () => new Map(boxesIn(notebook).map(({ id, text }) => [id, text]));
  let saved = texts();
  const note = () => {
    const drafts = boxesIn(notebook).map(({ id, type, text }, at) => ({ id, type, text, at, from: saved.get(id) }));
    const unsaved = drafts.filter(({ text, from }) => text !== (from ?? ""));
    try {
      if (unsaved.length) localStorage[key] = JSON.stringify(unsaved);
      else delete localStorage[key];
    } catch {
      // There is no room, which the save will tell of.
    }
  };
  for (const { id, type, text, at, from } of JSON.parse(localStorage[key] ?? "[]")) {
    const boxes = boxesIn(notebook);
    const place = boxes.findIndex((box) => box.id === id);
    if (place < 0) notebook.sharedModel.insertCell(Math.min(at, boxes.length), { id, cell_type: type, source: text });
    else if (boxes[place].text === (from ?? "")) notebook.sharedModel.getCell(place).setSource(text);
    else if (boxes[place].text !== text) keepUnder(notebook, place, text);
  }
  notebook.contentChanged.connect(note);
  page.documents?.addEventListener("reloaded", () => ((saved = texts()), note()));
  page.documents?.app.serviceManager.contents.fileChanged.connect((/** @type {unknown} */ _, /** @type {any} */ { newValue }) => {
    if (newValue?.path !== context.path || !newValue.content?.cells) return;
    saved = new Map(newValue.content.cells.map((/** @type {any} */ cell) => [cell.id, [cell.source].flat().join("")]));
    if (!page.isWriting) note();
  });
  document.addEventListener("visibilitychange", () => page.save());
  // Nothing would be lost, so Jupyter need not ask "Leave this page?"
  addEventListener("beforeunload", (event) => page.hasFailed || event.stopImmediatePropagation(), true);
}

/**
 * The newest tab takes a file, or an old one could be saved over it. The old one was saved when it went out of sight.
 * @param {string} name of the student and the file
 * @param {() => void} onLost
 */
export function hold(name, onLost) {
  const tabs = new BroadcastChannel(`tetris-edu open ${name}`);
  tabs.onmessage = onLost;
  tabs.postMessage(null);
}
