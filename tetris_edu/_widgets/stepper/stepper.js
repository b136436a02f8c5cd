// Replays a recorded run. Python sends the whole story at the start, so no step waits for the kernel.
// What is called HTML below was escaped by Python. Everything else is set as text.
import { takeKey } from "../channel.js";
import { _ } from "../words.js";
import { child, clamp, Figure } from "./figure.js";

/**
 * @typedef {import("./figure.js").Cell} Cell
 * @typedef {import("./figure.js").Picture} Picture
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
 * @property {import("./figure.js").Gallery} gallery
 * @property {string} name
 * @property {[number, string][]} lines
 * @property {Step[]} steps the last one is the ending
 * @property {number[]} idle the rows that never ran
 * @property {{title: string, picture: string, caption: string}[]} results for the ending; the last two are HTML
 */

// \b would find the edge of a word inside a name such as 第1行.
const word = (/** @type {string} */ pattern) => `(?<!\\p{ID_Continue})${pattern}(?!\\p{ID_Continue})`;
const TOKENS = new RegExp(
  [
    "(?<note>#.*|\"\"\".*?(?:\"\"\"|$))",
    "(?<string>\".*?\"|'.*?')",
    word("(?<keyword>def|return|if|elif|else|for|while|in|is|not|and|or|break|continue|pass|lambda|try|except|global)"),
    word("(?<number>\\d+\\.?\\d*|True|False|None)"),
  ].join("|"),
  "gu",
);
const WORDS = {
  first: _("First"),
  back: _("Back"),
  next: _("Next"),
  last: _("Last"),
  slider: _("Step"),
  code: _("The code"),
  variables: _("Variables"),
  printed: _("Printed"),
  idle: _("never ran"),
  keysAway: _("Tap or click a line or a cell to go to the next step that uses it."),
  keysHere: _("← → one step · ↑ ↓ the same line in another round · Press Esc to leave"),
};

class Stepper {
  /** @param {HTMLElement} element @param {Story} story @param {AbortSignal} signal */
  constructor(element, story, signal) {
    this.story = story;
    this.at = 0;
    this.last = story.steps.length - 1;
    element.classList.add("tetris-stepper");
    const root = (this.root = child(element, "div", { className: "card", tabIndex: -1 }));
    root.setAttribute("role", "group");
    root.setAttribute("aria-label", _("{name}, step by step", { name: story.name }));

    const bar = child(root, "div", { className: "bar" });
    /** @param {"first" | "back" | "next" | "last"} name @param {() => number} target */
    const button = (name, target) =>
      child(bar, "button", { className: name, textContent: WORDS[name], onclick: () => this.go(target()) });
    this.backward = [button("first", () => 0), button("back", () => this.at - 1)];
    this.forward = [button("next", () => this.at + 1), button("last", () => this.last)];
    this.slider = child(bar, "input", { type: "range", min: 0, max: this.last });
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    this.slider.setAttribute("aria-label", WORDS.slider);
    this.place = child(bar, "span", { className: "place" });

    const body = child(root, "div", { className: "body" });
    this.text = child(body, "div", { className: "text" });
    this.listing = child(this.text, "div", { className: "listing", translate: false });
    this.listing.setAttribute("role", "group");
    this.listing.setAttribute("aria-label", WORDS.code);
    this.rows = story.lines.map((line, row) => this.addRow(line, row));
    this.tag = document.createElement("span");
    this.says = child(this.text, "div", { className: "says" });
    this.says.setAttribute("role", "status");
    this.notes = child(this.text, "div", { className: "notes" });
    this.pictures = child(body, "div", { className: "pictures" });
    this.figures = [0, 1].map(() => new Figure(this.pictures, story.gallery, (cell) => this.goToCell(cell)));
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
    const arrival = new ResizeObserver(() => {
      if (!root.offsetHeight) return;
      arrival.disconnect();
      const opener = element.closest(".jp-OutputArea")?.querySelector('button[aria-expanded="true"]:focus');
      if (opener) this.forward[0].focus({ preventScroll: true }); // it was opened from a card, so the keys work at once
    });
    arrival.observe(root);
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
    if (!(target instanceof HTMLElement) || !this.root.contains(target) || !takeKey(event)) return;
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
  goToCell(cell) {
    /** @param {Picture} picture */
    const uses = ({ read = [], written = [], asked = [] }) => [...read, ...written, ...asked].map(String).includes(`${cell}`);
    this.seek((step) => step.pictures.some(uses));
  }

  /** @param {number} wanted */
  go(wanted) {
    const { story, last } = this;
    const at = (this.at = clamp(wanted, 0, last));
    const step = story.steps[at];
    this.place.textContent = _("Step {step} of {steps}", { step: at + 1, steps: last + 1 });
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
    this.says.children[0].textContent = at === last ? _("The end:") : _("Line {line}:", { line: story.lines[step.row][0] });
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
      child(item, "code", { textContent: value, translate: false });
      if (before) child(item, "small", { textContent: _("was {value}", { value: before }) });
    }
    const printed = story.steps.slice(0, at + 1).map((earlier) => earlier.printed).join("");
    if (printed) {
      const lines = child(notes, "pre", { translate: false, textContent: printed.trimEnd().split("\n").slice(-3).join("\n") });
      lines.dataset.title = WORDS.printed;
    }
  }

  /** Scroll only the card's parts, and never the page. The card grows and never shrinks. @param {HTMLElement} row */
  keepInView(row) {
    const { listing, notes, text } = this;
    const top = row.offsetTop - row.offsetHeight, bottom = row.offsetTop + 2 * row.offsetHeight - listing.clientHeight;
    listing.scrollTop = clamp(listing.scrollTop, bottom, top);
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
