// Runs in a take-home file: it starts Python, and gives the notebook's own stage what a widget would give it.
import { _ } from "../_language/words.js";
import { unbundle, withFiles } from "../_pyodide/bundles.js";

const SHARPNESS = 2; // canvas pixels to a page pixel
const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

const BEST = `tetris-edu best ${part("recipe").dataset.id}`, PREFERENCES = "tetris-edu preferences";

/**
 * What the browser has kept under this key, after any change. It is null if the browser keeps nothing.
 * @param {string} key
 * @param {(old: string) => string} change
 */
function kept(key, change = (old) => old) {
  try {
    const old = localStorage.getItem(key) ?? "";
    const value = change(old);
    if (value !== old) localStorage.setItem(key, value);
    return value;
  } catch {
    return null;
  }
}

/** What stage.js uses of a widget's model, and the canvas that Python draws on. */
class Board {
  comm_live = true;
  canvas = document.createElement("canvas");
  backdrop = document.createElement("canvas");
  best = 0;
  /** @type {Record<string, unknown>} */
  values = { canvases: ["canvas"], line: "line" };
  /** @type {Record<string, (message?: object) => void>} */
  listeners = {};
  /** @type {(event: string) => void} */
  toPython = () => {};
  widget_manager = { get_model: () => this };

  /** @param {string} name */
  get(name) {
    return this.values[name] ?? "";
  }

  /** @param {string} events @param {(message?: object) => void} listener */
  on(events, listener) {
    for (const event of events.split(" ")) this.listeners[event] = listener;
  }

  /** @param {unknown[]} event @param {any} callbacks */
  send(event, callbacks) {
    queueMicrotask(() => {
      this.toPython(JSON.stringify(event));
      callbacks.iopub.status({ content: { execution_state: "idle" } });
    });
  }

  /** @param {string} text from inside.py */
  receive(text) {
    const { setup, backdrop, front, flash, shown, score, keep } = JSON.parse(text);
    const size = setup && { width: setup.width * SHARPNESS, height: setup.height * SHARPNESS };
    for (const canvas of setup ? [this.canvas, this.backdrop] : []) Object.assign(canvas, size);
    if (backdrop) paint(this.backdrop, backdrop);
    if (front) this.canvas.getContext("2d")?.drawImage(this.backdrop, 0, 0);
    if (front) paint(this.canvas, front);
    Object.assign(this.values, { shown }, setup && { setup });
    this.listeners.change?.();
    if (flash?.length) this.listeners["msg:custom"]?.({ flash });
    this.showBest(Math.max(this.best, score));
    kept(PREFERENCES, () => keep);
  }

  /** @param {number} score the best since the page was opened */
  showBest(score) {
    const best = kept(BEST, (old) => String(Math.max(score, Number(old) || 0)));
    const text = best === null ? _("Best score: {score} (until you close this page)", { score }) : _("Best score: {score}", { score: best });
    if (part("best").textContent !== text) Object.assign(part("best"), { textContent: text, hidden: false });
    this.best = score;
  }
}

/** @param {HTMLCanvasElement} canvas @param {[string, any[]][]} calls as canvas_calls.py expands them */
function paint(canvas, calls) {
  const pen = /** @type {any} */ (canvas.getContext("2d"));
  pen.save();
  pen.scale(SHARPNESS, SHARPNESS);
  for (const [name, values] of calls) {
    if (name === "set") pen[values[0].replace(/_./g, (/** @type {string} */ pair) => pair[1].toUpperCase())] = values[1];
    else pen[name](...values);
  }
  pen.restore();
}

/** The bundle that engine.py wrote into the page. */
function ownBundle() {
  const letters = atob(part("parts").textContent);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; at++) bytes[at] = letters.charCodeAt(at);
  part("parts").remove();
  return bytes;
}

async function start() {
  /** @type {Map<string, any>} */
  const files = new Map([["bundle", ownBundle()]]);
  const file = (/** @type {string} */ name, /** @type {string} */ type) => new Blob([files.get(name)], { type });
  const script = (/** @type {string} */ name) => import(URL.createObjectURL(file(name, "text/javascript")));
  // Files are asked for by their addresses. The page may make no request, so they are answered here.
  globalThis.fetch = async (address) => new Response(file(String(address).replace(/.*\//, ""), "application/wasm"));
  for (const [path, data] of await unbundle("bundle")) files.set(path, data);
  const [pyodide, program, stage] = await Promise.all(["pyodide.js", "pyodide.asm.js", "stage.js"].map(script));
  const options = withFiles([...files].filter(([path]) => path.startsWith("/")));
  const python = await pyodide.loadPyodide({ ...options, createPyodideModule: program.default, indexURL: "/" });
  const board = new Board();
  python.pyimport("tetris_edu._take_home.catalogue").speak_from(part("catalogue").textContent);
  const inside = python.pyimport("tetris_edu._take_home.inside");
  const toPython = inside.start(part("recipe").textContent, kept(PREFERENCES) ?? "", board.receive.bind(board));
  if (typeof toPython === "string") {
    Object.assign(part("status"), { className: "", innerHTML: toPython });
    return;
  }
  board.toPython = toPython;
  await stage.default.render({ model: board, el: part("stage"), signal: new AbortController().signal });
  part("waiting").remove();
  board.canvas.focus({ preventScroll: true });
}

start().catch((error) => {
  const textContent = _("The game cannot start in this browser. Try a new version of Chrome or Firefox. ({error})", { error: String(error) });
  Object.assign(part("status"), { className: "", textContent });
});
