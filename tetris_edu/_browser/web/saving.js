// Nobody has to remember to save: the open file is saved every few seconds, and before the page is left.
import { documentsOf } from "./documents.js";
import { say, WORDS } from "./notices.js";

const EVERY_MS = 3000;
const AFTER_A_FAILURE_MS = 60000; // each failure brings a dialog of JupyterLab's

/** @param {any} app */
export async function save(app) {
  const context = app.shell.currentWidget?.context;
  if (context?.isReady) await documentsOf(app).save(context);
}

/** @param {any} app @param {URL} address */
export const leaveFor = (app, address) => save(app).then(() => location.assign(address));

/** @param {any} app */
export async function keepSaving(app) {
  const rest = (/** @type {number} */ ms) => new Promise((done) => setTimeout(done, ms));
  document.addEventListener("visibilitychange", () => save(app));
  for (;;) {
    await rest(EVERY_MS);
    if (document.querySelector(".tetris-work[aria-busy=true]")) continue; // a restore may have written the file
    try {
      await save(app);
    } catch {
      say("limit", WORDS.notSaved);
      await rest(AFTER_A_FAILURE_MS);
    }
  }
}

/**
 * The newest tab takes a file, or an old one could be saved over it. The old one was saved when it went out of sight.
 * @param {string} name of the student and the file
 * @param {() => void} onLost
 */
export function hold(name, onLost) {
  navigator.locks?.request(`tetris-edu ${name}`, { steal: true }, () => new Promise(() => {})).catch(onLost);
}
