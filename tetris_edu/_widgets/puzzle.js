// The page's half of a puzzle: it moves lines by drag, tap and key, and waits for Python only to test them.
import { connect, takeKey } from "./channel.js";
import { _ } from "./words.js";

/**
 * @typedef {{at: number, text: string, depth?: number, goal?: number | null}} Line With a depth, that is given.
 * @typedef {{header: string, goals: string[], lines: Line[], wrong: number, rows: [number, number][], placed: number,
 *   html?: string, easier?: string, marked?: number | null, solved?: boolean}} State
 */

const STEP = 28; // pixels, for one level of indentation
const DEEPEST = 6;
const DRAG_AFTER = 6; // pixels: a smaller move is a click
const DOUBLE_WITHIN = 300; // milliseconds
const WORDS = {
  task: [_("Use all of these lines."), _("One of these lines is wrong."), _("Some of these lines are wrong.")],
  empty: _("Move some lines into the function first."),
  waiting: _("One moment…"),
  hide: _("Hide the lines, so that I can write it"),
  show: _("Show the lines again"),
  gone: _("Python has stopped or restarted. Run this code box again."),
  plan: _("The plan"),
  pool: _("Lines to choose from"),
  bring: _("Drag, tap or click lines to bring them here. Indent them too."),
  rows: _("Your function"),
  keys: _("Enter takes a line. ← → indent it, and Shift+↑ ↓ move it."),
  out: _("Indent less"),
  in: _("Indent more"),
  up: _("Move up"),
  down: _("Move down"),
  back: _("Put back"),
  test: _("Test it"),
};
const PAGE = `
  <ol class="plan" aria-label="${WORDS.plan}"></ol>
  <div class="sides">
    <div><p class="task"></p><div class="pool" role="group" aria-label="${WORDS.pool}"></div></div>
    <div>
      <p>${WORDS.bring}</p>
      <div class="function"><div class="header" translate="no"></div><div class="rows" role="group" aria-label="${WORDS.rows}"></div></div>
    </div>
  </div>
  <div class="tools">
    <span class="keys">${WORDS.keys}</span>
    <button type="button" value="out" aria-label="${WORDS.out}" title="${WORDS.out}">←</button>
    <button type="button" value="in" aria-label="${WORDS.in}" title="${WORDS.in}">→</button>
    <button type="button" value="up" aria-label="${WORDS.up}" title="${WORDS.up}">↑</button>
    <button type="button" value="down" aria-label="${WORDS.down}" title="${WORDS.down}">↓</button>
    <button type="button" value="back">${WORDS.back}</button>
    <button type="button" value="test">${WORDS.test}</button>
  </div>
  <div class="told" aria-live="polite"><p class="status"></p><div class="verdict"></div></div>
  <button type="button" value="hide">${WORDS.hide}</button>`;
/** @type {Record<string, string>} */
const KEYS = {
  ArrowLeft: "out",
  ArrowRight: "in",
  ShiftArrowUp: "up",
  ShiftArrowDown: "down",
  Delete: "back",
  Backspace: "back",
};

/** @param {Element} list */
const linesIn = (list) => /** @type {HTMLElement[]} */ ([...list.children]);

/** @param {Element | null} line */
const depthOf = (line) => Number(/** @type {HTMLElement | null} */ (line)?.dataset.depth ?? 0);

class Table {
  /** @type {HTMLElement | null} the line of the function that the tools and the keys act on */
  current = null;
  lastTake = { time: -Infinity, y: 0 };
  /** @type {(request: object) => Promise<State | null>} */
  ask = async () => null;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    root.classList.add("tetris-puzzle");
    root.style.setProperty("--step", `${STEP}px`);
    root.innerHTML = PAGE;
    this.pool = this.part(".pool");
    this.rows = this.part(".rows");
    root.addEventListener("pointerdown", (event) => this.onPointerDown(event));
    root.addEventListener("click", (event) => event.detail || this.onTap(this.lineAt(event), event)); // a screen reader's
    root.addEventListener("keydown", (event) => this.onKey(event));
    root.addEventListener("focusin", (event) => {
      if (this.rows.contains(this.lineAt(event))) this.choose(this.lineAt(event));
    });
    this.part(".tools").addEventListener("click", ({ target }) => this.use(/** @type {any} */ (target).value));
    this.part("[value=hide]").addEventListener("click", () => this.hideOrShow());
  }

  /** @param {string} selector */
  part(selector) {
    return /** @type {HTMLElement} */ (this.root.querySelector(selector));
  }

  get isStill() {
    return this.root.matches(".solved, .gone, [aria-busy=true]");
  }

  /**
   * The line that an event is on, if that can be moved.
   * @param {Event} event
   */
  lineAt({ target }) {
    const line = /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest(".line:not(.placed)"));
    return this.isStill ? null : line;
  }

  /** @param {State} state */
  show(state) {
    this.part(".verdict").innerHTML = state.html ?? "";
    this.say(state.easier ?? "");
    if (!state.lines) return; // Python has failed, and says why
    const current = this.current?.dataset.at;
    this.root.classList.toggle("solved", Boolean(state.solved));
    this.root.style.setProperty("--count", String(state.lines.length - state.wrong));
    this.part(".header").textContent = state.header;
    this.part(".task").textContent = WORDS.task[Math.min(state.wrong, 2)];
    const goals = state.goals.map((textContent) => Object.assign(document.createElement("li"), { textContent }));
    this.part(".plan").replaceChildren(...goals);
    const lines = new Map(state.lines.map((line) => [line.at, lineFor(line)]));
    this.pool.replaceChildren(...lines.values());
    this.rows.replaceChildren();
    state.rows.forEach(([at, depth], number) => {
      const line = /** @type {HTMLElement} */ (lines.get(at));
      this.put(line, null, depth);
      line.classList.toggle("placed", number < state.placed);
      line.classList.toggle("marked", at === state.marked);
    });
    this.choose(this.rows.querySelector(`[data-at="${state.marked ?? current}"]:not(.placed)`));
  }

  /** @param {string} status */
  say(status) {
    this.part(".status").textContent = this.root.matches(".gone") ? WORDS.gone : status;
  }

  /** @param {HTMLElement | null} line */
  choose(line) {
    this.current?.classList.remove("current");
    this.current = line;
    line?.classList.add("current");
  }

  /**
   * Into the function, above another line or at its end. With no depth it is indented as an editor would.
   * @param {HTMLElement} line
   * @param {Element | null} before
   * @param {number} [depth]
   */
  put(line, before, depth) {
    if (line.parentElement !== this.rows || line.nextElementSibling !== before) this.rows.insertBefore(line, before);
    const above = line.previousElementSibling;
    depth ??= depthOf(above) + (above?.textContent?.endsWith(":") ? 1 : 0);
    line.dataset.depth = line.dataset.given ?? String(Math.max(0, Math.min(depth, DEEPEST)));
    line.style.setProperty("--depth", line.dataset.depth);
    line.ariaLabel = _("{code}, indented {depth}", { code: line.textContent ?? "", depth: depthOf(line) + 1 });
    this.choose(line);
  }

  /**
   * From the pool to the function's end. The focus stays in the pool, for the next choice.
   * @param {HTMLElement} line
   */
  take(line) {
    const next = /** @type {HTMLElement} */ (line.nextElementSibling ?? line.previousElementSibling ?? line);
    this.put(line, null);
    next.focus({ preventScroll: true });
  }

  /** @param {HTMLElement} line */
  putBack(line) {
    const after = linesIn(this.pool).find((other) => Number(other.dataset.at) > Number(line.dataset.at));
    if (line.parentElement !== this.pool) this.pool.insertBefore(line, after ?? null);
    line.ariaLabel = null;
    line.classList.remove("marked");
    this.choose(null);
  }

  /** @param {string} tool */
  use(tool) {
    const line = this.current;
    if (this.isStill) return;
    if (tool === "test") this.test();
    if (!line) return;
    const [above, below, hadFocus] = [line.previousElementSibling, line.nextElementSibling, line.matches(":focus")];
    if (tool === "in" || tool === "out") this.put(line, below, depthOf(line) + (tool === "in" ? 1 : -1));
    if (tool === "up" && above?.matches(":not(.placed)")) this.put(line, above, depthOf(line));
    if (tool === "down" && below) this.put(line, below.nextElementSibling, depthOf(line));
    if (tool === "back") this.putBack(line);
    if (hadFocus) line.focus({ preventScroll: true });
  }

  async test() {
    const rows = linesIn(this.rows).map((line) => [Number(line.dataset.at), depthOf(line)]);
    this.say(rows.length ? WORDS.waiting : WORDS.empty);
    if (!rows.length) return;
    this.root.ariaBusy = "true";
    const state = await this.ask({ rows });
    this.root.ariaBusy = "false";
    if (state) this.show(state);
    if (state?.solved) this.part("[value=hide]").focus({ preventScroll: true });
    // The verdict's first lines are enough: the function should stay in view with them.
    (state?.solved ? this.part("[value=hide]") : this.part(".tools")).scrollIntoView({ block: "nearest" });
  }

  hideOrShow() {
    const isHidden = this.root.classList.toggle("hidden");
    this.part("[value=hide]").textContent = isHidden ? WORDS.show : WORDS.hide;
    this.root.scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (!takeKey(event) || event.isComposing) return;
    const [line, tool] = [this.lineAt(event), KEYS[(event.shiftKey ? "Shift" : "") + event.key]];
    if (tool) this.use(tool);
    else if (!line) return;
    else if (event.key === "ArrowUp") /** @type {HTMLElement | null} */ (line.previousElementSibling)?.focus();
    else if (event.key === "ArrowDown") /** @type {HTMLElement | null} */ (line.nextElementSibling)?.focus();
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (line.parentElement === this.rows) this.use("back");
    else this.take(line);
    event.preventDefault();
  }

  /**
   * @param {HTMLElement | null} line
   * @param {MouseEvent} event
   */
  onTap(line, { timeStamp: time, clientY: y }) {
    // The second half of a double click is on the line that has moved up.
    const isDouble = time - this.lastTake.time < DOUBLE_WITHIN && Math.abs(y - this.lastTake.y) < DRAG_AFTER;
    if (line?.parentElement !== this.pool || isDouble) return;
    this.lastTake = { time, y };
    this.take(line);
  }

  /**
   * A drag moves the line itself, and a copy follows the pointer.
   * @param {PointerEvent} down
   */
  onPointerDown(down) {
    const line = this.lineAt(down);
    if (!line || down.button || !down.isPrimary) return;
    const box = line.getBoundingClientRect();
    const drag = new AbortController();
    /** @type {HTMLElement | null} */
    let copy = null;
    const move = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      if (!copy && Math.hypot(clientX - down.clientX, clientY - down.clientY) < DRAG_AFTER) return;
      if (!copy) {
        copy = this.root.appendChild(/** @type {HTMLElement} */ (line.cloneNode(true)));
        copy.className = "line copy";
        copy.style.width = `${box.width}px`;
        line.classList.add("dragged");
      }
      const [left, top] = [box.left + clientX - down.clientX, box.top + clientY - down.clientY];
      const origin = this.root.getBoundingClientRect();
      copy.style.translate = `${left - origin.left}px ${top - origin.top}px`;
      this.dragTo(line, clientX, clientY, left);
    };
    const end = (/** @type {PointerEvent} */ up) => {
      drag.abort();
      copy?.remove();
      line.classList.remove("dragged");
      line.focus({ preventScroll: true });
      if (!copy && up.type === "pointerup") this.onTap(line, up);
    };
    this.root.setPointerCapture(down.pointerId); // not the line, which loses it when it is moved
    this.root.addEventListener("pointermove", move, drag);
    this.root.addEventListener("pointerup", end, drag);
    this.root.addEventListener("pointercancel", end, drag);
  }

  /**
   * @param {HTMLElement} line
   * @param {number} x of the pointer
   * @param {number} y
   * @param {number} left of the line's copy, which gives the indentation
   */
  dragTo(line, x, y, left) {
    const [pool, rows] = [this.pool.getBoundingClientRect(), this.rows.getBoundingClientRect()];
    const isBeside = pool.right <= rows.left;
    if (isBeside ? x < pool.right : y < pool.bottom) return this.putBack(line);
    const before = linesIn(this.rows).find((other) => {
      const { top, height } = other.getBoundingClientRect();
      return other !== line && other.matches(":not(.placed)") && y < top + height / 2;
    });
    this.put(line, before ?? null, Math.round((left - rows.left) / STEP) - 1);
  }
}

/** @param {Line} line */
function lineFor({ at, text, depth, goal }) {
  const node = Object.assign(document.createElement("div"), { className: "line", translate: false, textContent: text, tabIndex: 0 });
  node.role = "button";
  Object.assign(node.dataset, { at }, goal && { goal }, depth !== undefined && { given: depth });
  return node;
}

/** @type {import("@anywidget/types").Render<{line: string}>} */
async function render({ model, el, signal }) {
  const table = new Table(el);
  table.say(WORDS.waiting);
  table.ask = await connect(model, signal, () => {
    el.classList.add("gone");
    table.say("");
  });
  const state = await table.ask({});
  if (state) table.show(state);
}

export default { render };
