// The page's half of a stage: focus, keys, the pointer and the controls. boards/live.py lists the events that it sends.
// Nothing here knows a rule of the game, and nothing here waits for the kernel.
import { lineOf } from "./channel.js";
import { _ } from "./words.js";

/**
 * @typedef {{kind: "button", label: string, restarts: boolean, keys: string[], place: string, axis: string,
 *   pressed: boolean | null, in_story: boolean, is_letter: boolean}} Button
 * @typedef {{kind: "menu", label: string, restarts: boolean, options: string[], value: number}} Menu
 * @typedef {{kind: "slider", label: string, restarts: boolean, value: number, least: number, most: number,
 *   step: number}} Slider
 * @typedef {Button | Menu | Slider} Control
 * @typedef {{width: number, height: number, side: number, banner_x: number | null,
 *   pointer: [number, number, number] | null, follows_pointer: boolean, help: string, story: number,
 *   lang: string}} Setup
 */

const FIRST_REPEAT = 170, NEXT_REPEAT = 50; // milliseconds
const MOST_UNANSWERED = 3; // a slow kernel gets fewer repeats, so a piece stops when its key is let go
const FLASH_GAP = 400; // milliseconds: never three flashes in a second
const QUIET = 150; // milliseconds: of news that comes faster, a screen reader gets only the last
const IN_SIGHT = 0.2; // of the picture

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, string>} */
const KEY_CAPS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", " ": _("Space") };
const SLIDER_KEYS = [...Object.keys(ARROWS), "Home", "End", "PageUp", "PageDown"];
const WORDS = {
  picture: _("The picture"),
  keysAway: _("Tap or click the picture to use the keys."),
  keysHere: _("The keys now work here. Press Esc to leave."),
  arrows: _("The keys now work here. Press Esc to leave. The arrow keys move a pointer, and Enter clicks."),
  shiftArrows: _("The keys now work here. Press Esc to leave. Shift and an arrow key move a pointer, and Enter clicks."),
  inWords: _("The picture in words"),
  toWords: _('Tab goes to the buttons, and then to "The picture in words".'),
  switch: _("Which game to show"),
  retry: _("Try again"),
  gone: [_("Not running"), _("Run this code box again to use it.")],
  goneAloud: _("Not running. Run this code box again to use it."),
};

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 */
function add(parent, tag, className = "", text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

/** The messages to the kernel. Its "idle" after each one tells how far behind it is. */
class Sender {
  /** @param {import("./channel.js").Line} line */
  constructor(line) {
    this.line = line;
    this.unanswered = 0;
    /** @type {unknown[] | null} */
    this.waiting = null;
  }

  /** @param {unknown[]} event */
  send(...event) {
    this.flush();
    if (!this.line.comm_live) return;
    /** @param {{content: {execution_state: string}}} message */
    const status = (message) => {
      if (message.content.execution_state !== "idle") return;
      this.unanswered = Math.max(this.unanswered - 1, 0);
      this.flush();
    };
    this.unanswered++;
    this.line.send(event, { iopub: { status } });
  }

  /**
   * For a stream of events of which only the last one matters.
   * @param {unknown[]} event
   */
  sendLatest(...event) {
    this.waiting = event;
    if (this.unanswered < MOST_UNANSWERED) this.flush();
  }

  flush() {
    const event = this.waiting;
    this.waiting = null;
    if (event) this.send(...event);
  }
}

/** The buttons that are down, by a key or by a finger. They repeat at our pace, and not at the system's. */
class Held {
  /** @param {Sender} sender */
  constructor(sender) {
    this.sender = sender;
    /** @type {Map<string | number, {node: Element, axis: string, timer?: ReturnType<typeof setTimeout>}>} */
    this.down = new Map();
  }

  /**
   * @param {string | number} holder a key's code or a pointer's id
   * @param {Element} node
   * @param {string} axis
   * @param {unknown[]} event
   */
  press(holder, node, axis, event) {
    this.sender.send(...event);
    for (const [other, held] of this.down) if (other === holder || (axis && held.axis === axis)) this.release(other);
    const repeat = () => {
      if (this.sender.unanswered < MOST_UNANSWERED) this.sender.send(...event);
      held.timer = setTimeout(repeat, NEXT_REPEAT);
    };
    const held = { node, axis, timer: axis ? setTimeout(repeat, FIRST_REPEAT) : undefined };
    this.down.set(holder, held);
    node.classList.add("held");
  }

  /** @param {string | number} holder */
  release(holder) {
    const held = this.down.get(holder);
    clearTimeout(held?.timer);
    held?.node.classList.remove("held");
    this.down.delete(holder);
  }

  releaseAll() {
    for (const holder of this.down.keys()) this.release(holder);
  }
}

class Stage {
  /**
   * @param {HTMLElement} el
   * @param {HTMLElement} canvas
   * @param {import("./channel.js").Line} line
   * @param {Setup} setup
   */
  constructor(el, canvas, line, setup) {
    this.canvas = canvas;
    this.line = line;
    this.setup = setup;
    this.sender = new Sender(line);
    this.held = new Held(this.sender);
    /** @type {Map<string, number>} the index of each key's button */
    this.keys = new Map();
    /** @type {HTMLElement[]} */
    this.controls = [];
    /** @type {Map<number, (value: string) => void>} */
    this.showValue = new Map();
    /** @type {{wasRunning: boolean} | null} a menu that has the focus only because the pointer opened it */
    this.openMenu = null;
    const [x, y, step] = setup.pointer ?? [0, 0, 0];
    this.pointer = { x, y, step };
    this.lastFlash = -Infinity;

    el.classList.add("tetris-stage");
    this.root = add(el, "div", "card");
    this.root.tabIndex = -1;
    this.root.lang = setup.lang;
    this.root.style.setProperty("--width", `${setup.width}px`);
    this.root.style.setProperty("--side", `${setup.side}px`);
    const top = add(this.root, "div", "top");
    this.picture = add(top, "div", "picture");
    this.picture.append(canvas);
    Object.assign(canvas, { tabIndex: 0, role: "application", ariaLabel: WORDS.picture });
    this.ring = add(this.picture, "div", "ring");
    this.banner = add(this.picture, "div", "banner");
    this.place(this.banner, [setup.banner_x ?? setup.width / 2]);
    this.bannerLines = [add(this.banner, "b"), add(this.banner, "span")];

    const side = add(top, "div", "side");
    const trouble = add(side, "div", "trouble");
    trouble.role = "alert";
    add(side, "button", "retry restarts", WORDS.retry).onclick = () => {
      this.takeKeys();
      this.sender.send("retry");
    };
    const [pad, buttons, rest] = ["pad", "buttons", "rest"].map((name) => add(side, "div", name));
    const story = add(top, "div", "story");
    story.hidden = !setup.story;
    this.root.classList.toggle("has-story", Boolean(setup.story));
    this.root.style.setProperty("--story", `${setup.story}px`);
    const positions = Object.assign(add(story, "div", "switch"), { role: "group", ariaLabel: WORDS.switch });
    this.groups = { pad, buttons, rest, positions };
    this.shown.controls.forEach(this.addControl, this);
    const readout = add(side, "div", "readout");
    const hint = add(side, "div", "hint");
    if (this.keys.size || setup.pointer) add(hint, "span", "keys-away", WORDS.keysAway);
    const pointerHelp = this.keys.has("ArrowLeft") ? WORDS.shiftArrows : WORDS.arrows;
    const keysHelp = setup.pointer ? pointerHelp : WORDS.keysHere;
    add(hint, "span", "keys-here", keysHelp);
    canvas.ariaDescription = `${setup.help} ${keysHelp} ${WORDS.toWords}`.trim();
    const under = add(this.root, "div", "under");
    const [footer, inWords] = [add(under, "div", "footer"), add(under, "details", "in-words")];
    add(inWords, "summary", "", WORDS.inWords);
    const [words, prints] = [add(inWords, "div"), add(this.root, "div", "prints")];
    this.texts = { trouble, readout, footer, words, prints, story: add(story, "div", "told") };
    this.news = add(this.root, "div", "news");
    this.news.role = "status";
    this.newsCount = this.shown.news[0];
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    this.newsTimer = undefined;
  }

  /** @returns {any} as live.py's class Shown */
  get shown() {
    return this.line.get("shown");
  }

  /**
   * @param {Control} control
   * @param {number} index
   */
  addControl(control, index) {
    const node = control.kind === "button" ? this.addButton(control, index) : this.addField(control, index);
    node.classList.toggle("restarts", control.restarts);
    this.controls.push(node);
  }

  /**
   * @param {Button} button
   * @param {number} index
   */
  addButton({ label, keys, place, in_story, is_letter }, index) {
    const { pad, buttons, positions } = this.groups;
    const node = add(place ? pad : in_story ? positions : buttons, "button", is_letter ? "letter" : place);
    node.ariaLabel = label;
    if (keys.length && !is_letter) node.dataset.key = KEY_CAPS[keys[0]] ?? keys[0].toUpperCase();
    if (keys.length) node.ariaKeyShortcuts = keys[0] === " " ? "Space" : keys[0];
    node.append(label);
    for (const key of keys) this.keys.set(key, index);
    // The pad answers as a finger comes down. A click with no detail comes from a key or a screen reader.
    node.onclick = (event) => {
      if (!place || !event.detail) this.sender.send("control", index, null);
    };
    if (place) {
      node.onpointerdown = (event) => {
        if (event.button) return;
        this.takeKeys();
        this.press(event.pointerId, index, ["control", index, null]);
      };
      node.onpointerup = node.onpointerleave = node.onpointercancel = (event) => this.held.release(event.pointerId);
      node.oncontextmenu = (event) => {
        event.preventDefault();
        event.stopPropagation();
      };
    }
    return node;
  }

  /**
   * @param {string | number} holder
   * @param {number} index of a button
   * @param {unknown[]} event
   */
  press(holder, index, event) {
    this.held.press(holder, this.controls[index], this.shown.controls[index].axis, event);
  }

  /**
   * @param {Menu | Slider} control
   * @param {number} index
   */
  addField(control, index) {
    const row = add(this.groups.rest, "label", control.kind);
    add(row, "span", "", control.label).onclick = (event) => event.preventDefault(); // or its field would take the keys
    const field = add(row, control.kind === "menu" ? "select" : "input");
    field.ariaLabel = control.label;
    const number = control.kind === "slider" ? add(row, "span", "number") : null;
    const showNumber = () => number?.replaceChildren(field.value);
    if (control.kind === "menu") {
      control.options.forEach((option, at) => field.append(new Option(option, String(at))));
      field.onchange = () => {
        this.sender.send("control", index, Number(field.value));
        this.closeMenu(true);
      };
    } else {
      Object.assign(field, { type: "range", min: control.least, max: control.most, step: control.step });
      field.oninput = () => {
        showNumber();
        this.sender.sendLatest("control", index, Number(field.value));
      };
    }
    this.showValue.set(index, (value) => {
      if (document.activeElement !== field) field.value = value;
      showNumber();
    });
    return row;
  }

  /** @param {AbortSignal} signal */
  listen(signal) {
    const { root, picture, line } = this;
    const first = { capture: true, signal };
    // On the window, so that the notebook's shortcuts never see a key that is ours.
    window.addEventListener("keydown", (event) => this.onKey(event), first);
    window.addEventListener("keyup", (event) => this.held.release(event.code), first);
    document.addEventListener("visibilitychange", () => this.leave(), first);
    root.addEventListener("mousedown", (event) => this.onMouseDown(event), first);
    root.addEventListener("focusin", () => root.classList.toggle("has-keys", line.comm_live));
    root.addEventListener("focusout", (event) => {
      if (event.target instanceof HTMLSelectElement && event.relatedTarget) this.openMenu = null;
      if (event.relatedTarget instanceof Node && root.contains(event.relatedTarget)) return;
      this.leave();
      root.classList.remove("has-keys");
    });
    picture.addEventListener("click", (event) => this.sender.send("click", ...this.placeOf(event)));
    picture.addEventListener("pointermove", (event) => {
      if (this.setup.follows_pointer && !event.buttons) this.sender.sendLatest("point", ...this.placeOf(event));
    });
    const sight = new IntersectionObserver(
      (entries) => {
        if (entries[entries.length - 1].intersectionRatio >= IN_SIGHT) return;
        this.leave();
        if (document.activeElement === this.canvas) this.giveKeysBack();
      },
      { threshold: [0, IN_SIGHT] },
    );
    sight.observe(picture);

    const update = () => this.update();
    /** @param {{flash: number[][]}} message */
    const flash = (message) => this.flash(message.flash);
    line.on("change comm_live_update", update);
    line.on("msg:custom", flash);
    signal.addEventListener("abort", () => {
      sight.disconnect();
      line.off(null, update);
      line.off(null, flash);
      this.leave();
    });
  }

  update() {
    const { root, line } = this;
    const banner = line.comm_live ? this.shown.banner : WORDS.gone;
    this.banner.hidden = !banner.length;
    this.bannerLines.forEach((node, number) => node.replaceChildren(banner[number] ?? ""));
    root.classList.toggle("gone", !line.comm_live);
    root.classList.toggle("running", line.comm_live && this.shown.running);
    root.classList.toggle("stopped", line.comm_live && Boolean(this.shown.trouble));
    for (const [name, node] of Object.entries(this.texts)) {
      if (node.dataset.html !== this.shown[name]) node.innerHTML = node.dataset.html = this.shown[name];
    }
    this.controls.forEach((node, index) => {
      const { value, hidden, restarts, pressed = null } = this.shown.controls[index];
      this.showValue.get(index)?.(value);
      if (hidden && node.contains(document.activeElement)) this.takeKeys();
      const isOff = !line.comm_live || (Boolean(this.shown.trouble) && !restarts);
      Object.assign(node, { hidden, ariaPressed: pressed });
      if (node.matches("button")) node.ariaDisabled = String(isOff);
    });
    const [count, news] = this.shown.news;
    if (count !== this.newsCount) this.announce(news);
    this.newsCount = count;
    if (!line.comm_live || this.shown.trouble) this.held.releaseAll();
    if (!line.comm_live && root.contains(document.activeElement)) {
      this.announce(WORDS.goneAloud);
      this.giveKeysBack();
    }
  }

  /**
   * Only the stage that has the focus speaks.
   * @param {string} html
   */
  announce(html) {
    if (!this.root.contains(document.activeElement)) return;
    clearTimeout(this.newsTimer);
    this.news.replaceChildren(); // or the same news would not be said twice
    this.newsTimer = setTimeout(() => (this.news.innerHTML = html), QUIET);
  }

  takeKeys() {
    if (this.line.comm_live) this.canvas.focus({ preventScroll: true });
  }

  giveKeysBack() {
    const cell = this.root.parentElement?.closest(".jp-Cell");
    if (cell instanceof HTMLElement) cell.focus({ preventScroll: true });
    const focused = document.activeElement;
    if (focused instanceof HTMLElement && this.root.contains(focused)) focused.blur();
  }

  leave() {
    this.held.releaseAll();
    // With the keys, a start may still be on its way.
    if (this.root.matches(".running, .has-keys")) this.sender.send("leave");
  }

  /** @param {boolean} goOn whether to end the pause that the menu caused */
  closeMenu(goOn) {
    const menu = this.openMenu;
    if (!menu) return;
    this.takeKeys();
    if (goOn && menu.wasRunning) this.sender.send("return");
  }

  /** @param {MouseEvent} event */
  onMouseDown(event) {
    const { target } = event;
    if (!(target instanceof Element) || target instanceof HTMLOptionElement) return;
    event.stopPropagation(); // the notebook would scroll the cell into view, from under the pointer
    if (!this.line.comm_live) {
      event.preventDefault();
      this.giveKeysBack();
    } else if (target instanceof HTMLSelectElement) {
      this.openMenu ??= { wasRunning: this.shown.running };
      this.leave(); // an open menu gets every key
    } else if (!target.closest("input, .trouble, .readout, .prints")) {
      event.preventDefault();
      this.takeKeys();
    }
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { target } = event;
    const key = keyOf(event);
    if (!(target instanceof Element) || !this.root.contains(target) || !this.line.comm_live) return;
    const isNotebooks = event.ctrlKey || event.metaKey || event.altKey || /^F\d/.test(key);
    if (isNotebooks || (key === "Enter" && event.shiftKey)) {
      this.held.releaseAll(); // macOS sends no key-up while Cmd is down
      return;
    }
    event.stopPropagation();
    if (isInputMethods(event) && (key === "Enter" || key === "Escape")) return;
    if (key === "Tab") {
      this.openMenu = null;
      this.leave();
      return;
    }
    if (!this.openMenu && usesKey(target, key)) return;
    event.preventDefault();
    if (key === "Escape") {
      this.giveKeysBack();
      return;
    }
    const index = this.keys.get(key) ?? -1;
    const button = this.controls[index];
    this.closeMenu(button?.parentElement === this.groups.pad);
    if (this.setup.pointer && key in ARROWS && (event.shiftKey || !button)) this.movePointer(...ARROWS[key]);
    else if (event.repeat) return;
    else if (button) this.press(event.code, index, ["key", key]);
    else if (key === "Enter") this.clickPointer();
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  movePointer(right, down) {
    const { pointer, setup } = this;
    const [x, y] = [pointer.x + right * pointer.step, pointer.y + down * pointer.step];
    if (x > 0 && x < setup.width && y > 0 && y < setup.height) Object.assign(pointer, { x, y });
    this.place(this.ring, [pointer.x, pointer.y]);
    this.ring.classList.add("used");
    this.sender.sendLatest("point", pointer.x, pointer.y);
  }

  clickPointer() {
    if (this.setup.pointer) this.movePointer(0, 0);
    this.sender.send("click", this.pointer.x, this.pointer.y);
  }

  /**
   * In the picture's own pixels, however small it is shown.
   * @param {MouseEvent} event
   */
  placeOf(event) {
    const box = this.canvas.getBoundingClientRect();
    const scale = this.setup.width / box.width;
    return [(event.clientX - box.left) * scale, (event.clientY - box.top) * scale];
  }

  /**
   * @param {HTMLElement} node
   * @param {number[]} area the first of left, top, width and height, in the picture's pixels
   */
  place(node, area) {
    area.forEach((pixels, number) => {
      const whole = number % 2 ? this.setup.height : this.setup.width;
      node.style.setProperty(["left", "top", "width", "height"][number], `${(100 * pixels) / whole}%`);
    });
  }

  /** @param {number[][]} areas */
  flash(areas) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    if (performance.now() - this.lastFlash < FLASH_GAP) return;
    this.lastFlash = performance.now();
    for (const area of areas) {
      const node = add(this.picture, "div", "flash");
      this.place(node, area);
      setTimeout(() => node.remove(), FLASH_GAP);
    }
  }
}

/** @param {KeyboardEvent} event */
const isInputMethods = (event) => event.isComposing || event.keyCode === 229;

/**
 * A letter is in lower case. A key goes by its place on the keyboard if an input method hides it ("Process") or makes
 * a wide character of it, or if the layout has no Latin letters.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code }) {
  if (/^[ -~]$/.test(key)) return key.toLowerCase();
  if (code === "Space") return " ";
  const letter = /^Key(.)$/.exec(code)?.[1].toLowerCase();
  return letter ?? (key === "Process" || key === "Unidentified" ? code : key);
}

/**
 * Is this key part of how the focused control works?
 * @param {Element} control
 * @param {string} key
 */
function usesKey(control, key) {
  if (control.matches("select")) return key !== "Escape";
  if (control.matches("input")) return SLIDER_KEYS.includes(key);
  return control.matches("button, summary") && (key === "Enter" || key === " ");
}

/**
 * The canvas on which ipycanvas draws. Its own view would copy every frame, swallow every key, and jump on a click.
 * @param {import("@anywidget/types").AnyModel & {canvas: HTMLCanvasElement}} drawing
 * @param {AbortSignal} signal
 */
function canvasOf(drawing, signal) {
  const { canvas } = drawing;
  if (!canvas.parentElement) {
    signal.addEventListener("abort", () => canvas.remove());
    return canvas;
  }
  // The same board is shown a second time.
  const copy = Object.assign(document.createElement("canvas"), { width: canvas.width, height: canvas.height });
  const paint = () => copy.getContext("2d")?.drawImage(canvas, 0, 0);
  drawing.on("new-frame", paint);
  signal.addEventListener("abort", () => drawing.off("new-frame", paint));
  return copy;
}

/** @type {import("@anywidget/types").Render<{canvases: string[], line: string, setup: Setup}>} */
async function render({ model, el, signal }) {
  const line = await lineOf(model, signal);
  const drawing = /** @type {any} */ (await model.widget_manager.get_model(model.get("canvases")[0].replace("IPY_MODEL_", "")));
  if (signal.aborted) return;
  const stage = new Stage(el, canvasOf(drawing, signal), line, model.get("setup"));
  stage.listen(signal);
  stage.update();
  stage.sender.send("ready");
}

export default { render };
