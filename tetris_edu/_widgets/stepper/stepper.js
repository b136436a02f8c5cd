// Replays a recorded run. Python sends the whole story at the start, so no step waits for the kernel.
// What is called HTML below was escaped by Python. Everything else is set as text.

/**
 * @typedef {[number, number]} Cell
 * @typedef {{name: string, cells: Cell[], shape?: number, anchor?: Cell}} Overlay
 * @typedef {object} Picture an array, a drawing, or else the empty region
 * @property {string} title
 * @property {Cell} size
 * @property {number} [array] an index into the story's arrays
 * @property {number} [drawing] an index into its drawings
 * @property {number} [marks] how many of that drawing's marks have been painted so far
 * @property {Cell[]} [read]
 * @property {Cell[]} [written]
 * @property {Cell[]} [asked] cells outside the array that an index named
 * @property {Overlay} [piece]
 * @property {Overlay} [outline]
 * @property {number} [x] the variable of that name
 * @property {number} [y]
 *
 * @typedef {object} Step
 * @property {number} row an index into the story's lines
 * @property {boolean} isLine or else it is a call inside that line, or the end of its function
 * @property {number[]} callers the rows that wait for this helper
 * @property {string} tag
 * @property {string} tone
 * @property {string} says HTML
 * @property {[name: string, value: string, changed: boolean, before: string][]} variables
 * @property {string} printed
 * @property {Picture[]} pictures
 *
 * @typedef {object} Story
 * @property {string} name
 * @property {[number, string][]} lines
 * @property {Step[]} steps the last one is the ending
 * @property {number[]} idle the rows that never ran
 * @property {{title: string, picture: string, caption: string}[]} results for the ending; the last two are HTML
 * @property {(number | boolean | null)[][][]} arrays
 * @property {{svg: string}[]} drawings
 * @property {[number, number, number, number]} margins how many cells to show outside: left, top, right and bottom
 * @property {[string, string][]} colors of the region and of each shape, with the ink for its number
 */

const SIZE = 20, AXIS = 24; // a cell, and the room for an axis, in a picture's own units
const TOKENS = new RegExp(
  [
    "(?<note>#.*|\"\"\".*?(?:\"\"\"|$))",
    "(?<string>\".*?\"|'.*?')",
    "\\b(?<keyword>def|return|if|elif|else|for|while|in|is|not|and|or|break|continue|pass|lambda|try|except|global)\\b",
    "\\b(?<number>\\d+\\.?\\d*|True|False|None)\\b",
  ].join("|"),
  "g",
);
const WORDS = {
  /** @param {string} name */
  title: (name) => `${name}, step by step`,
  /** @param {number} step @param {number} steps */
  place: (step, steps) => `Step ${step} of ${steps}`,
  /** @param {number} line */
  line: (line) => `Line ${line}`,
  end: "The end",
  first: "First",
  back: "Back",
  next: "Next",
  last: "Last",
  slider: "Step",
  code: "The code",
  variables: "Variables",
  printed: "Printed",
  was: "was",
  idle: "never ran",
  read: "read",
  written: "written",
  asked: "outside",
  keysAway: "Click a line or a cell to go to the next step that uses it.",
  keysHere: "← → one step · ↑ ↓ the same line in another round · Esc gives the keys back",
};

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 */
function child(parent, tag, properties = {}) {
  const node = document.createElement(tag);
  parent.append(Object.assign(node, properties));
  return node;
}

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(parent, tag, attributes, text = "") {
  const node = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.textContent = text;
  return node;
}

/** @param {Element} parent @param {string} kind @param {Cell} cell */
function square(parent, kind, [x, y], inset = 0, more = {}) {
  const side = SIZE - 2 * inset;
  return shape(parent, "rect", { class: kind, x: x * SIZE + inset, y: y * SIZE + inset, width: side, height: side, ...more });
}

/** @param {Element} parent @param {string} kind @param {Cell} cell @param {string} text */
function label(parent, kind, [x, y], text, more = {}) {
  return shape(parent, "text", { class: kind, x: (x + 0.5) * SIZE, y: (y + 0.5) * SIZE, ...more }, text);
}

/** @param {Element} parent @param {string} kind @param {Cell} cell @param {number} r */
function dot(parent, kind, [x, y], r) {
  shape(parent, "circle", { class: kind, cx: (x + 0.5) * SIZE, cy: (y + 0.5) * SIZE, r });
}

/** One frame round each group of neighbouring cells. @param {Cell[]} cells */
function border(cells) {
  const all = new Set(cells.map(String));
  return cells
    .flatMap(([x, y]) => [
      all.has(`${x},${y - 1}`) ? "" : `M${x * SIZE} ${y * SIZE}h${SIZE}`,
      all.has(`${x},${y + 1}`) ? "" : `M${x * SIZE} ${(y + 1) * SIZE}h${SIZE}`,
      all.has(`${x - 1},${y}`) ? "" : `M${x * SIZE} ${y * SIZE}v${SIZE}`,
      all.has(`${x + 1},${y}`) ? "" : `M${(x + 1) * SIZE} ${y * SIZE}v${SIZE}`,
    ])
    .join("");
}

/** One picture's place on the page. Its ground is drawn again only when it has changed. */
class Figure {
  /** @param {Element} parent @param {Story} story @param {(cell: Cell) => void} onCell */
  constructor(parent, story, onCell) {
    this.story = story;
    this.node = child(parent, "figure");
    this.title = child(this.node, "figcaption");
    this.svg = /** @type {SVGSVGElement} */ (shape(this.node, "svg", { "aria-hidden": "true" }));
    this.ground = shape(this.svg, "g", {});
    this.front = shape(this.svg, "g", {});
    this.legend = child(this.node, "div", { className: "legend" });
    this.groundKey = "";
    /** @type {SVGElement[]} */
    this.marks = [];
    this.svg.addEventListener("click", (event) => {
      const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
      onCell([Math.floor(point.x / SIZE), Math.floor(point.y / SIZE)]);
    });
  }

  /** @param {Picture | undefined} picture */
  show(picture) {
    this.node.hidden = !picture;
    if (!picture) return;
    this.title.textContent = picture.title;
    const key = String([picture.array, picture.drawing]);
    if (key !== this.groundKey) this.drawGround(picture);
    this.groundKey = key;
    this.marks.forEach((mark, at) => (mark.style.display = at < (picture.marks ?? 0) ? "" : "none"));
    this.drawFront(picture);
  }

  /** @param {Picture} picture */
  drawGround({ size: [width, height], array, drawing }) {
    const { ground, story } = this;
    const [left, top, right, bottom] = story.margins;
    const box = [-left * SIZE, -top * SIZE, (left + width + right) * SIZE, (top + height + bottom) * SIZE];
    const view = [box[0] - AXIS, box[1] - SIZE, box[2] + AXIS + 3, box[3] + SIZE + 3];
    this.svg.setAttribute("viewBox", view.join(" "));
    this.node.style.setProperty("--wide", String(view[2]));
    this.node.style.setProperty("--high", String(view[3]));
    ground.replaceChildren();
    shape(ground, "rect", { class: "outside", x: box[0], y: box[1], width: box[2], height: box[3] });
    const fill = drawing === undefined ? story.colors[0][0] : "#e4e4e4";
    shape(ground, "rect", { width: width * SIZE, height: height * SIZE, fill });
    let lines = "";
    for (let x = 1 - left; x < width + right; x++) lines += `M${x * SIZE} ${box[1]}v${box[3]}`;
    for (let y = 1 - top; y < height + bottom; y++) lines += `M${box[0]} ${y * SIZE}h${box[2]}`;
    shape(ground, "path", { class: "lines", d: lines });
    for (let x = -left; x < width + right; x++) label(ground, "axis", [x, -top - 1], String(x));
    for (let y = -top; y < height + bottom; y++) label(ground, "axis", [-left - 1.1, y], String(y));
    this.marks = [];
    if (drawing !== undefined) {
      const parsed = new DOMParser().parseFromString(story.drawings[drawing].svg, "image/svg+xml").documentElement;
      parsed.firstElementChild?.remove(); // its background would hide the grid
      this.marks = [...ground.appendChild(parsed).querySelectorAll("g > *")].map((mark) => /** @type {SVGElement} */ (mark));
    }
    for (const [y, row] of (array === undefined ? [] : story.arrays[array]).entries()) {
      for (const [x, value] of row.entries()) {
        if (value === 0 || value === false) continue;
        const [color, ink] = (typeof value === "number" && story.colors[value]) || ["#555b7a", "white"];
        const text = value === true ? "T" : String(value ?? "?");
        square(ground, "saved", [x, y], 0.5, { fill: color });
        label(ground, "value", [x, y], text.length > 5 ? "…" : text, { fill: ink, "font-size": Math.min(12, 30 / text.length) });
      }
    }
  }

  /** @param {Picture} picture */
  drawFront(picture) {
    const { front, story } = this;
    const { size: [width, height], piece, outline, read = [], written = [], asked = [] } = picture;
    const [left, top, right, bottom] = story.margins;
    /** What is too far out stands at the edge. @param {Cell} cell @returns {Cell} */
    const near = ([x, y]) => [Math.min(Math.max(x, -left), width + right - 1), Math.min(Math.max(y, -top), height + bottom - 1)];
    /** @param {Cell} cell */
    const inView = (cell) => near(cell).every((place, axis) => place === cell[axis]);
    front.replaceChildren();
    this.legend.replaceChildren();
    /** @param {string} kind @param {string} text */
    const explain = (kind, text) => child(this.legend, "span", { className: `key-${kind}`, textContent: text });
    /** @param {string} kind @param {Cell[]} cells @param {string} text */
    const frame = (kind, cells, text) => {
      if (!cells.length) return;
      const group = shape(front, "g", { class: kind, "data-cells": cells.join(" ") });
      for (const cell of cells) square(group, "glow", cell);
      for (const layer of ["halo", "edge"]) shape(group, "path", { class: layer, d: border(cells) });
      explain(kind, text);
    };
    if (piece) {
      const fill = story.colors[piece.shape ?? 0][0];
      for (const cell of piece.cells.filter(inView)) {
        const covers = picture.array !== undefined && story.arrays[picture.array][cell[1]]?.[cell[0]];
        square(front, "piece", cell, covers ? 4.5 : 1.5, { fill });
      }
      if (piece.anchor && inView(piece.anchor)) dot(front, "anchor", piece.anchor, 2.5);
      explain("piece", piece.name).style.setProperty("--fill", fill);
    }
    if (outline) frame("outline", outline.cells.filter(inView), outline.name);
    const lit = [asked, written, read].find((cells) => cells.length) ?? [];
    /** @type {Cell} */
    const pointer = [picture.x ?? NaN, picture.y ?? NaN];
    if (!lit.length && inView(pointer)) {
      for (const layer of ["halo", "edge"]) dot(front, `pointer ${layer}`, pointer, 7);
      explain("pointer", `(${pointer.join(", ")})`);
    }
    const [reached] = [...written, ...read];
    if (asked.length === 1 && read.length + written.length === 1) {
      const [from, to] = [near(asked[0]), reached].map(([x, y]) => `${(x + 0.5) * SIZE} ${(y + 0.5) * SIZE}`);
      for (const layer of ["halo", "edge"]) shape(front, "path", { class: `leap ${layer}`, d: `M${from}L${to}` });
    }
    frame("read", read, WORDS.read);
    frame("written", written, WORDS.written);
    frame("asked", asked.map(near), WORDS.asked);

    // The axes show the place of the one cell that the step touched, or else x and y.
    const [column, row] = [picture.x, picture.y].map((own, axis) => {
      const places = new Set(lit.map((cell) => cell[axis]));
      return lit.length ? (places.size === 1 ? lit[0][axis] : undefined) : own;
    });
    /** @param {Cell} place @param {number} number */
    const badge = (place, number) => {
      square(front, "badge", place, 1, { rx: 5 });
      label(front, "badge-text", place, String(number));
    };
    if (column !== undefined && (lit.length || inView([column, 0]))) badge([near([column, 0])[0], -top - 1], column);
    if (row !== undefined && (lit.length || inView([0, row]))) badge([-left - 1.1, near([0, row])[1]], row);
  }
}

class Stepper {
  /** @param {HTMLElement} element @param {Story} story @param {AbortSignal} signal */
  constructor(element, story, signal) {
    this.story = story;
    this.at = 0;
    this.last = story.steps.length - 1;
    element.classList.add("tetris-stepper");
    const root = (this.root = child(element, "div", { className: "card", tabIndex: -1 }));
    root.setAttribute("role", "group");
    root.setAttribute("aria-label", WORDS.title(story.name));

    const bar = child(root, "div", { className: "bar" });
    /** @param {"first" | "back" | "next" | "last"} name @param {() => number} target */
    const button = (name, target) =>
      child(bar, "button", { className: name, type: "button", textContent: WORDS[name], onclick: () => this.go(target()) });
    this.backward = [button("first", () => 0), button("back", () => this.at - 1)];
    this.forward = [button("next", () => this.at + 1), button("last", () => this.last)];
    this.slider = child(bar, "input", { type: "range", min: 0, max: this.last, oninput: () => this.go(this.slider.valueAsNumber) });
    this.slider.setAttribute("aria-label", WORDS.slider);
    this.place = child(bar, "span", { className: "place" });

    const body = child(root, "div", { className: "body" });
    this.text = child(body, "div", { className: "text" });
    this.listing = child(this.text, "div", { className: "listing" });
    this.listing.setAttribute("role", "group");
    this.listing.setAttribute("aria-label", WORDS.code);
    this.rows = story.lines.map((line, row) => this.addRow(line, row));
    this.tag = document.createElement("span");
    this.says = child(this.text, "div", { className: "says" });
    this.says.setAttribute("role", "status");
    this.notes = child(this.text, "div", { className: "notes" });
    this.pictures = child(body, "div", { className: "pictures" });
    this.figures = [0, 1].map(() => new Figure(this.pictures, story, (cell) => this.goToCell(cell)));
    this.results = story.results
      .filter((result) => result.picture)
      .map(({ title, picture }) => {
        const figure = child(this.pictures, "figure", { className: "result", innerHTML: picture });
        figure.prepend(child(figure, "figcaption", { textContent: title }));
        return figure;
      });
    const isTall = story.steps.some((step) => step.pictures.some(({ size }) => size[1] > 10));
    root.classList.toggle("tall", isTall || this.results.length > 0); // from the start, so that it does not grow later
    const hint = child(root, "div", { className: "hint" });
    child(hint, "span", { className: "keys-away", textContent: WORDS.keysAway });
    child(hint, "span", { className: "keys-here", textContent: WORDS.keysHere });

    // On the window, so that the notebook's shortcuts never see a key that is pressed here.
    window.addEventListener("keydown", (event) => this.onKey(event), { capture: true, signal });
    root.addEventListener("mousedown", (event) => {
      event.stopPropagation(); // or the notebook takes the focus, and may scroll
      if (event.target === this.slider) return;
      event.preventDefault();
      root.focus({ preventScroll: true });
    });
    this.go(0);
  }

  /** @param {[number, string]} line @param {number} row */
  addRow([number, source], row) {
    const node = child(this.listing, "div", { className: "row", onclick: () => this.seek((step) => step.row === row) });
    node.classList.toggle("apart", row > 0 && source.startsWith("def "));
    node.style.setProperty("--indent", `${source.search(/\S/) + 2}ch`);
    child(node, "span", { className: "gutter", textContent: String(number) });
    const code = child(node, "code");
    let end = 0;
    for (const token of source.matchAll(TOKENS)) {
      code.append(source.slice(end, token.index));
      const className = Object.entries(token.groups ?? {}).find(([, text]) => text)?.[0];
      child(code, "span", { className, textContent: token[0] });
      end = token.index + token[0].length;
    }
    code.append(source.slice(end));
    if (this.story.idle.includes(row)) child(node, "span", { className: "idle", textContent: WORDS.idle });
    return node;
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { key, target } = event;
    if (!(target instanceof HTMLElement) || !this.root.contains(target)) return;
    if (event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && key === "Enter")) return;
    event.stopPropagation();
    if (target.matches(".listing, .says, .notes") && /Up|Down/.test(key)) return; // Tab stops at a part that scrolls
    const { at, last } = this;
    const { row, isLine } = this.story.steps[at];
    /** @param {Step} step */
    const again = (step) => step.row === row && step.isLine === isLine;
    const leap = Math.max(Math.round(last / 10), 5);
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: () => this.go(at - 1),
      ArrowRight: () => this.go(at + 1),
      ArrowUp: () => this.seek(again, -1, false),
      ArrowDown: () => this.seek(again, 1, false),
      PageUp: () => this.go(at - leap),
      PageDown: () => this.go(at + leap),
      Home: () => this.go(0),
      End: () => this.go(last),
      Escape: () => {
        const cell = this.root.closest(".jp-Cell");
        if (cell instanceof HTMLElement) cell.focus({ preventScroll: true });
        else target.blur();
      },
    };
    const action = actions[(key === " " || key === "Enter") && !target.matches("button") ? "ArrowRight" : key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** Go to the nearest step that passes the test, if there is one. @param {(step: Step) => boolean} test */
  seek(test, way = 1, goRound = true) {
    for (let count = 1; count <= this.last + 1; count++) {
      const at = goRound ? (this.at + count) % (this.last + 1) : this.at + way * count;
      if (at >= 0 && at < this.last && test(this.story.steps[at])) return this.go(at);
    }
  }

  /** @param {Cell} cell */
  goToCell([x, y]) {
    /** @param {Picture} picture */
    const uses = ({ read = [], written = [], asked = [] }) => [...read, ...written, ...asked].some((c) => c[0] === x && c[1] === y);
    this.seek((step) => step.pictures.some(uses));
  }

  /** @param {number} wanted */
  go(wanted) {
    const { story, last } = this;
    const at = (this.at = Math.min(Math.max(wanted, 0), last));
    const step = story.steps[at];
    this.place.textContent = WORDS.place(at + 1, last + 1);
    this.slider.value = String(at);
    this.slider.setAttribute("aria-valuetext", this.place.textContent);
    for (const button of this.backward) button.setAttribute("aria-disabled", String(at === 0));
    for (const button of this.forward) button.setAttribute("aria-disabled", String(at === last));

    this.root.classList.toggle("ended", at === last);
    this.rows.forEach((node, row) => {
      node.classList.toggle("now", row === step.row);
      node.classList.toggle("waiting", step.callers.includes(row));
    });
    const now = this.rows[step.row];
    now.classList.toggle("past", story.steps[Math.min(at, last - 1)].tone === "past");
    now.append(Object.assign(this.tag, { className: `tag ${step.tone}`, textContent: step.tag }));

    this.says.className = `says ${step.tone}`;
    this.says.innerHTML = `<b></b> ${step.says}`;
    this.says.children[0].textContent = `${at === last ? WORDS.end : WORDS.line(story.lines[step.row][0])}:`;
    this.showNotes(step);
    const compares = at === last && this.results.length > 0;
    this.figures.forEach((figure, place) => {
      const own = this.results.length === 1 && place === 0 ? step.pictures.at(-1) : undefined; // theirs has no result
      figure.show(compares ? own : step.pictures[place]);
    });
    for (const figure of this.results) figure.hidden = !compares;
    this.keepInView(now);
  }

  /** @param {Step} step */
  showNotes(step) {
    const { notes, story, at } = this;
    notes.replaceChildren();
    if (at === this.last && story.results.some((result) => result.caption)) {
      const results = child(notes, "div", { className: "results" });
      for (const { title, caption } of story.results) {
        const box = child(results, "div");
        child(box, "b", { textContent: title });
        child(box, "div", { innerHTML: caption });
      }
    }
    const list = child(notes, "ul", { className: "variables" });
    list.setAttribute("aria-label", WORDS.variables);
    const pictured = step.pictures.flatMap((picture) => picture.title.split(", "));
    for (const [name, value, changed, before] of step.variables) {
      if (pictured.includes(name)) continue;
      const item = child(list, "li", { className: changed ? "changed" : "" });
      child(item, "b", { textContent: name });
      child(item, "code", { textContent: value });
      if (before) child(item, "small", { textContent: `${WORDS.was} ${before}` });
    }
    const printed = story.steps.slice(0, at + 1).map((earlier) => earlier.printed).join("");
    if (printed) {
      const lines = child(notes, "pre", { textContent: printed.trimEnd().split("\n").slice(-3).join("\n") });
      lines.dataset.title = WORDS.printed;
    }
  }

  /** Scroll only the card's parts, and never the page. The card grows and never shrinks. @param {HTMLElement} row */
  keepInView(row) {
    const { listing, notes, text } = this;
    const top = row.offsetTop - row.offsetHeight, bottom = row.offsetTop + 2 * row.offsetHeight - listing.clientHeight;
    listing.scrollTop = Math.min(Math.max(listing.scrollTop, bottom), top);
    const news = notes.querySelector(".results, li.changed") ?? notes.lastElementChild;
    if (news instanceof HTMLElement) notes.scrollTop = news.offsetTop + news.offsetHeight - notes.clientHeight;
    text.style.setProperty("--tallest", `${text.offsetHeight}px`);
  }
}

export default {
  /** @type {import("@anywidget/types").Render} */
  render({ model, el }) {
    const life = new AbortController();
    new Stepper(el, model.get("story"), life.signal);
    return () => life.abort();
  },
};
