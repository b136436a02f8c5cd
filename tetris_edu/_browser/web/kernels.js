// The page's side of each Python: it starts before JupyterLite asks for it, can be stopped, and says how it is.
import { say } from "./notices.js";
import { needsSnapshot } from "./snapshots.js";
import { LANGUAGE } from "./language.js";
import { _ } from "./words.js";

const STUCK_MS = 20000; // well after Python stops a loop by itself
const UNHEARD_MS = 3000;
const QUIET_MS = 3000;
const STARTING = _("Python is starting. You can read the lesson now. If you run a code box, it waits until Python is ready.");
const FAILED =
  _("Python could not start. Your teacher may have updated the site, or your internet may be off. Your work is still here.");
const BUSY = _('Python is still working. You can wait, press "Stop", or start Python again. Your work stays.');

/**
 * Gives the function that stops the running box.
 * @param {import("./drive.js").Drive} drive
 */
export function startKernels(drive) {
  const [RealWorker, path] = [Worker, new URLSearchParams(location.search).get("path") ?? ""];
  const failed = () => say("python", FAILED, "bad", { [_("Try again")]: () => location.reload() });
  let [sign, news] = ["", new MessageChannel().port1];

  function stop() {
    URL.revokeObjectURL(sign);
    news.postMessage((sign = URL.createObjectURL(new Blob())));
  }

  function start() {
    const script = new URL(`${crossOriginIsolated ? "coincident" : "comlink"}.js?${LANGUAGE}`, import.meta.url); // see lite.py
    const worker = new RealWorker(script, { type: "module", name: path.slice(0, path.lastIndexOf("/") + 1) });
    const [files, others] = [new MessageChannel(), new MessageChannel()];
    worker.postMessage(null, [files.port2, others.port2]);
    worker.addEventListener("error", failed);
    news = others.port1;
    news.onmessage = ({ data }) => (data === "ready" ? say("python", "") : failed());
    say("python", STARTING, "busy");
    drive.serve(files.port1).catch(failed);
    stop();
    return worker;
  }

  const early = [start()];
  globalThis.Worker = new Proxy(RealWorker, {
    construct: (_target, [script, options]) =>
      /\/(comlink|coincident)\.worker\./.test(script) ? (early.pop() ?? start()) : new RealWorker(script, options),
  });
  return stop;
}

/** @param {import("./my_work/page.js").Page} page @param {() => void} stop */
export function watchKernel(page, stop) {
  const session = page.context.sessionContext;
  let [timer, isBusy] = [0, false];
  const warnIn = (/** @type {number} */ ms) => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (document.querySelector(".jp-Stdin-input")) warnIn(STUCK_MS); // it waits for the student
      else say("stuck", BUSY, "ask", { [_("Start Python again")]: () => page.press("restart") });
    }, ms);
  };
  const calm = () => (clearTimeout(timer), (isBusy = false), say("stuck", ""));
  session.iopubMessage.connect((/** @type {unknown} */ _sender, /** @type {any} */ message) => {
    if (message.header.msg_type !== "status" || message.parent_header.msg_type !== "execute_request") return;
    calm();
    if ((isBusy = message.content.execution_state === "busy")) warnIn(STUCK_MS);
  });
  session.statusChanged.connect((/** @type {unknown} */ _sender, /** @type {string} */ status) => {
    if (status.includes("starting")) calm();
  });
  const teach = () => {
    const interrupt = async () => (stop(), isBusy && warnIn(UNHEARD_MS));
    Object.assign(session.session?.kernel ?? {}, { interrupt });
  };
  session.kernelChanged.connect(teach);
  teach();
}

/** Once this lesson's Python has been idle for a while, another gets the next start ready. @param {any} session */
export async function prepareNextStart(session) {
  let stirred = false;
  const stir = () => (stirred = true);
  const isIdle = () => session.session?.kernel?.status === "idle" && !document.getElementById("tetris-python");
  session.statusChanged.connect(stir);
  do {
    stirred = false;
    await new Promise((done) => setTimeout(done, QUIET_MS));
  } while (stirred || !isIdle());
  session.statusChanged.disconnect(stir);
  if (await needsSnapshot().catch(() => false)) new Worker(new URL("snapshotter.js", import.meta.url), { type: "module" });
}
