// The page's half of channel.py.

/**
 * A function that sends a request to Python and gives the reply, or null once the kernel has gone.
 * @param {import("@anywidget/types").AnyModel} model
 * @param {AbortSignal} signal
 * @param {() => void} onGone
 * @param {(message: any) => void} [onNews] for what Python sends that is no reply
 * @returns {Promise<(request: object) => Promise<any>>}
 */
export async function connect(model, signal, onGone, onNews) {
  /** @type {any} anywidget's types leave out most of it */
  const manager = model.widget_manager;
  const { kernel } = manager;
  const line = await manager.get_model(model.get("line").replace("IPY_MODEL_", ""));
  /** @type {Map<number, (reply: any) => void>} */
  const waiting = new Map();
  let isGone = false;
  const receive = (/** @type {{id: number}} */ reply) => {
    (waiting.get(reply.id) ?? onNews)?.(reply);
    waiting.delete(reply.id);
  };
  const look = () => {
    // ipywidgets tells of a restart that was asked for, but not of a crash or a shutdown.
    if (line.comm_live && !kernel?.isDisposed && !["autorestarting", "dead"].includes(kernel?.status)) return;
    isGone = true;
    waiting.forEach((done) => done(null));
    onGone();
  };
  const news = kernel ? [kernel.statusChanged, kernel.disposed] : [];
  news.forEach((each) => each.connect(look));
  line.on({ "msg:custom": receive, comm_live_update: look });
  signal.addEventListener("abort", () => {
    news.forEach((each) => each.disconnect(look));
    line.off({ "msg:custom": receive, comm_live_update: look });
  });
  look();
  return (request) =>
    new Promise((done) => {
      if (isGone) return done(null);
      const id = Math.random();
      waiting.set(id, done);
      line.send({ ...request, id });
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
  if (event.key === "Escape" && !event.isComposing && cell instanceof HTMLElement) cell.focus({ preventScroll: true });
  return isOurs;
}
