// The page's half of channel.py.

/** @typedef {import("@anywidget/types").AnyModel & {comm_live: boolean}} Line */

/**
 * The widget that carries this one's messages. Its `comm_live` is false once the kernel has gone.
 * @param {import("@anywidget/types").AnyModel} model
 * @param {AbortSignal} signal
 * @returns {Promise<Line>}
 */
export async function lineOf(model, signal) {
  /** @type {any} anywidget's types leave out most of it */
  const manager = model.widget_manager;
  const { kernel } = manager;
  const line = await manager.get_model(model.get("line").replace("IPY_MODEL_", ""));
  // ipywidgets tells of a restart that was asked for, but not of a crash, a shutdown or a change of kernel.
  const look = () => {
    if (kernel.isDisposed || ["autorestarting", "dead"].includes(kernel.status)) line.comm_live = false;
  };
  for (const news of kernel ? [kernel.statusChanged, kernel.disposed] : []) {
    news.connect(look);
    signal.addEventListener("abort", () => news.disconnect(look));
  }
  if (kernel) look();
  return line;
}

/**
 * A function that sends a request to Python and gives the reply, or null once the kernel has gone.
 * @param {import("@anywidget/types").AnyModel} model
 * @param {AbortSignal} signal
 * @param {() => void} onGone
 * @param {(message: any) => void} [onNews] for what Python sends that is no reply
 * @returns {Promise<(request: object, data?: ArrayBuffer) => Promise<any>>}
 */
export async function connect(model, signal, onGone, onNews) {
  const line = await lineOf(model, signal);
  /** @type {Map<number, (reply: any) => void>} */
  const waiting = new Map();
  const receive = (/** @type {{id: number}} */ reply, /** @type {DataView[]} */ buffers) => {
    (waiting.get(reply.id) ?? onNews)?.({ ...reply, data: buffers?.[0] });
    waiting.delete(reply.id);
  };
  const look = () => {
    if (line.comm_live) return;
    waiting.forEach((done) => done(null));
    onGone();
  };
  line.on("msg:custom", receive);
  line.on("comm_live_update", look);
  signal.addEventListener("abort", () => [receive, look].forEach((listener) => line.off(null, listener)));
  look();
  return (request, data) =>
    new Promise((done) => {
      if (!line.comm_live) return done(null);
      const id = Math.random();
      waiting.set(id, done);
      line.send({ ...request, id }, undefined, data && [data]);
    });
}

/**
 * For a key on one of our buttons. Or Enter would edit the cell, and X would cut it.
 * Ctrl+S and Shift+Enter stay the notebook's, and Esc gives it all the keys. Says whether the key is ours.
 * @param {KeyboardEvent} event
 */
export function takeKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const isOurs = !(event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter"));
  target.toggleAttribute("data-lm-suppress-shortcuts", isOurs);
  const cell = target.closest(".jp-Cell");
  const isComposing = event.isComposing || event.keyCode === 229;
  if (event.key === "Escape" && !isComposing && cell instanceof HTMLElement) cell.focus({ preventScroll: true });
  return isOurs;
}
