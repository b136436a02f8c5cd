// Brings the buttons on this kernel's cards to life. ladder.py says why they are not widgets themselves.
import { connect, takeKey } from "./channel.js";
import { _ } from "./words.js";

const MARKDOWN = "jp-RenderedHTMLCommon";
const WAIT = _("One moment… If a code box is running, this comes after it.");

/**
 * Show what a button opens, under the buttons. A second click hides it, unless there is more to show.
 * @param {HTMLButtonElement} button
 * @param {HTMLElement} rungs
 * @param {(request: object) => Promise<any>} ask
 * @param {any} manager the notebook's widget manager
 */
async function press(button, rungs, ask, manager) {
  const wasOpen = button.ariaExpanded === "true";
  const wantsMore = wasOpen && "again" in button.dataset;
  let pane = /** @type {HTMLElement | null} */ (rungs.querySelector(`:scope > [data-rung="${button.value}"]`));
  if (wasOpen && pane?.ariaBusy === "true") return;
  const isNew = !pane;
  if (!pane) {
    pane = rungs.appendChild(Object.assign(document.createElement("section"), { textContent: WAIT }));
    pane.dataset.rung = button.value;
  }
  for (const other of /** @type {HTMLElement} */ (button.parentElement).querySelectorAll("button")) {
    const isOpen = other === button && (!wasOpen || wantsMore);
    other.ariaExpanded = String(isOpen);
    rungs.querySelector(`:scope > [data-rung="${other.value}"]`)?.toggleAttribute("hidden", !isOpen);
  }
  keepInView(rungs);
  if (!isNew && !wantsMore) return;
  pane.ariaBusy = "true";
  const reply = await ask({ card: Number(rungs.dataset.card), rung: Number(button.value) });
  if (reply?.widget) {
    const view = await manager.create_view(await manager.get_model(reply.widget));
    pane.replaceChildren();
    keepMarkdownStylesOut(rungs);
    if (pane.isConnected) view.luminoWidget.constructor.attach(view.luminoWidget, pane);
  } else if (reply) {
    pane.ariaLive = "polite";
    pane.className = MARKDOWN;
    pane.innerHTML = reply.html;
    button.dataset.label ??= button.textContent ?? "";
    button.textContent = reply.again || button.dataset.label;
    button.toggleAttribute("data-again", Boolean(reply.again));
  }
  pane.ariaBusy = "false";
  keepInView(rungs);
}

/**
 * Jupyter styles all of an HTML output as Markdown, which would spoil a widget. So its class moves to the card's text.
 * @param {HTMLElement} rungs
 */
function keepMarkdownStylesOut(rungs) {
  const output = rungs.closest(`.${MARKDOWN}`);
  if (!output) return;
  output.classList.remove(MARKDOWN);
  rungs.firstElementChild?.classList.add(MARKDOWN);
  const [above, below] = [0, 1].map(() => Object.assign(document.createElement("div"), { className: MARKDOWN }));
  while (rungs.previousSibling) above.prepend(rungs.previousSibling);
  while (rungs.nextSibling) below.append(rungs.nextSibling);
  rungs.before(above);
  rungs.after(below);
}

/**
 * Show the buttons and what grows under them, with as much of the verdict as fits, until the reader does something.
 * @param {HTMLElement} rungs
 */
function keepInView(rungs) {
  const growth = new ResizeObserver(() => {
    for (const part of [rungs.parentElement?.firstElementChild, rungs]) part?.scrollIntoView({ block: "nearest" });
  });
  growth.observe(rungs);
  const signal = AbortSignal.timeout(5000);
  signal.addEventListener("abort", () => growth.disconnect());
  for (const type of ["pointerdown", "wheel", "keydown"]) {
    window.addEventListener(type, () => growth.disconnect(), { capture: true, passive: true, signal });
  }
}

/** @type {import("@anywidget/types").Initialize<{line: string}>} */
async function initialize({ model, signal }) {
  const ours = `.tetris-rungs[data-ladder="${model.get("line").replace("IPY_MODEL_", "")}"]`;
  const style = document.head.appendChild(document.createElement("style"));
  style.textContent = `${ours} { display: block !important }
    ${ours} ~ .tetris-calls, ${ours} ~ * .tetris-calls { display: none }`;
  signal.addEventListener("abort", () => style.remove());
  const ask = await connect(model, signal, () => style.remove());
  const within = (/** @type {Event} */ { target }, /** @type {string} */ selector) =>
    /** @type {any} */ (target instanceof Element ? target.closest(selector) : null);
  let isPressed = false;
  const onClick = (/** @type {MouseEvent} */ event) => {
    const button = within(event, `${ours} > div > button`);
    isPressed = Boolean(button);
    if (button) press(button, button.closest(ours), ask, model.widget_manager);
  };
  // The first click of two has moved the card, so the second may land anywhere. It must not take the keys away.
  const ignoreSecondClick = (/** @type {MouseEvent} */ event) => {
    if (!isPressed || event.detail !== 2) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of /** @type {const} */ (["mousedown", "mouseup", "click", "dblclick"])) {
    window.addEventListener(type, ignoreSecondClick, { capture: true, signal });
  }
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (within(event, `${ours} > div > button, ${ours} > [aria-live] summary`)) takeKey(event);
  };
  document.addEventListener("click", onClick, { capture: true, signal });
  document.addEventListener("keydown", onKey, { capture: true, signal });
}

export default { initialize };
