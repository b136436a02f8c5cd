// Says that Python is starting, has failed, or is stuck in a cell.
import { say } from "./notices.js";
import { save } from "./saving.js";

const STUCK_MS = 20000; // well after Python stops a loop by itself
const STARTING = "Python is starting. You can read the lesson now. If you run a code box, it waits until Python is ready.";
const FAILED = "Python could not start. Check your internet, close other tabs, and try again. Your work is still here.";
const BUSY =
  "Python is still working, and the ■ button cannot stop it here. An endless while loop is stopped after 10 " +
  "seconds. You can wait, or start Python again.";

/** @param {any} app @param {BroadcastChannel} news from worker.js */
export function tellOfStart(app, news) {
  news.addEventListener("message", ({ data }) => {
    if (data === "starting") say("python", STARTING, "busy");
    if (data === "failed") say("python", FAILED, "bad", { "Try again": () => save(app).then(() => location.reload()) });
    if (data === "ready") {
      say("python", "");
      say("new", ""); // it has been read by now, and would cover the floor of the game
    }
  });
}

/** @param {any} app @param {any} session the notebook's SessionContext */
export function tellOfStuckCells(app, session) {
  const restart = () => save(app).finally(() => session.restartKernel());
  const warn = () => say("stuck", BUSY, "ask", { "Start Python again": restart });
  let timer = 0;
  const calm = () => (clearTimeout(timer), say("stuck", ""));
  session.iopubMessage.connect((/** @type {unknown} */ _, /** @type {any} */ message) => {
    if (message.header.msg_type !== "status" || message.parent_header.msg_type !== "execute_request") return;
    calm();
    if (message.content.execution_state === "busy") timer = setTimeout(warn, STUCK_MS);
  });
  session.statusChanged.connect((/** @type {unknown} */ _, /** @type {string} */ status) => {
    if (status.includes("starting")) calm();
  });
  app.commands.commandExecuted.connect((/** @type {unknown} */ _, /** @type {{id: string}} */ { id }) => {
    if (id.includes("interrupt") && session.session?.kernel?.status === "busy") warn();
  });
}
