// What a lesson's boxes get in the page: their buttons and names, and a guard on those that were given.
import { takeKey } from "../channel.js";
import { boxesIn, digestOf, entryOf, hasWork } from "./record.js";
import { _ } from "../words.js";

const BOX_WORDS = {
  run: _("Run"),
  again: _("Start again"),
  againHelp: _("Put this box back as it was at the start. Your version is kept under it."),
  use: _("Use this one"),
  useHelp: _("Put this version in the box above. The one that is there comes here."),
  remove: _("Delete"),
  removeHelp: _("Delete this empty box."),
  kept: _("Your other version. It does not run."),
  exercise: (/** @type {string} */ name) => _("Your code for {name}", { name }),
  code: (/** @type {string} */ line) => _("Code box that starts with {line}", { line }),
  empty: _("Empty code box"),
  writing: _("Your answer in words"),
  text: _("Text box"),
  deleted: _("A box of the lesson has been deleted."),
  retyped: _("A box of the lesson has been changed to another kind, so it does not work now."),
};
const GUARDED = Symbol.for("tetris_edu.guarded");

/** @param {any} notebook its model @param {number} at the place of the box that it is a version of @param {string} text */
export function keepUnder(notebook, at, text) {
  const boxes = boxesIn(notebook);
  if (!text.trim() || boxes.some((box) => box.notes.kept && box.text === text)) return;
  const { writing } = boxes[at]?.notes ?? {};
  const metadata = { tetris_edu: { kept: true, ...(writing && { writing }) } };
  notebook.sharedModel.insertCell(at + 1, { cell_type: "raw", source: text, metadata });
}

/** Note what each edited box holds, so that a merge knows this text for an earlier version. @param {any} notebook */
export function noteVersions(notebook) {
  const isMarked = Boolean(notebook.getMetadata("tetris_edu")?.edition);
  boxesIn(notebook).forEach((box, at) => {
    const [was, digest] = [Array.isArray(box.notes.was) ? box.notes.was : [], digestOf(box.text)];
    const isAdded = isMarked && !box.notes.given && box.text.trim();
    const isEdited = (isMarked || box.id.startsWith("write-")) && hasWork(box);
    if (!(isAdded || isEdited) || was.includes(digest)) return;
    notebook.cells.get(at).setMetadata("tetris_edu", { ...box.notes, was: [...was, digest] });
  });
}

/** A letter or a digit alone is no command in a lesson. @param {any} commands */
function ignoreSingleKeys(commands) {
  if (commands[GUARDED]) return;
  commands[GUARDED] = true;
  const process = commands.processKeydownEvent.bind(commands);
  commands.processKeydownEvent = (/** @type {KeyboardEvent} */ event) => {
    const isTyping = [...(event.key ?? "")].length === 1 || ["Process", "Dead"].includes(event.key);
    const isInLesson = event.target instanceof Element && event.target.closest(".tetris-lesson");
    if (!isInLesson || !isTyping || event.ctrlKey || event.metaKey || event.altKey) process(event);
  };
}

/** JupyterLab would scroll the link's whole box into view, and the click would end beside it. @param {MouseEvent} event */
function holdStillForLinks(event) {
  if (!(event.target instanceof Element) || !event.target.closest(".jp-RenderedMarkdown a[href]")) return;
  event.preventDefault();
  event.stopPropagation();
}

export class Boxes {
  /** @type {WeakMap<object, {run: HTMLButtonElement, side: HTMLButtonElement}>} */
  buttons = new WeakMap();
  /** @type {Map<string, any>} each given box as it last was, in their order */
  given = new Map();

  /**
   * @param {any} app
   * @param {any} tab
   * @param {(what: string) => void} onDamage hears nothing when all is whole
   */
  constructor(app, tab, onDamage) {
    this.app = app;
    this.view = tab.content;
    this.notebook = tab.content.model;
    this.onDamage = onDamage;
    tab.addClass("tetris-lesson");
    ignoreSingleKeys(app.commands);
    tab.node.addEventListener("mousedown", holdStillForLinks, true);
    this.view.notebookConfig = { ...this.view.notebookConfig, showEditorForReadOnlyMarkdown: false };
    this.learn();
  }

  /** The notebook has been read from its file. */
  learn() {
    const cells = this.notebook.sharedModel.cells.filter((/** @type {any} */ cell) => cell.getMetadata("tetris_edu")?.given);
    this.given = new Map(cells.map((/** @type {any} */ cell) => [cell.id, { ...cell.toJSON(), outputs: [] }]));
  }

  /** @param {import("./record.js").Box[]} boxes */
  update(boxes) {
    const lesson = this.notebook.getMetadata("tetris_edu");
    boxes.forEach((box, at) => {
      const { exercise } = box.notes;
      this.dress(this.view.widgets[at], box);
      this.view.widgets[at]?.toggleClass("tetris-changed", Boolean(exercise && entryOf(lesson, exercise, boxes).isTickGone));
    });
    for (const { id, text } of boxes) if (this.given.has(id)) this.given.get(id).source = text;
    const isDeleted = [...this.given.keys()].some((id) => !boxes.some((box) => box.id === id));
    const isRetyped = boxes.some(({ type, notes }) => notes.given && notes.given.type !== type);
    this.onDamage(isDeleted ? BOX_WORDS.deleted : isRetyped ? BOX_WORDS.retyped : "");
  }

  repair() {
    const shared = this.notebook.sharedModel;
    boxesIn(this.notebook).forEach(({ id, type, text, notes }, at) => {
      if (!notes.given || notes.given.type === type) return;
      const { metadata } = shared.getCell(at).toJSON();
      shared.deleteCell(at);
      shared.insertCell(at, { id, cell_type: notes.given.type, source: text, metadata });
    });
    let place = -1;
    for (const [id, cell] of this.given) {
      const found = boxesIn(this.notebook).findIndex((box) => box.id === id);
      if (found < 0) shared.insertCell(place + 1, cell);
      place = found < 0 ? place + 1 : found;
    }
  }

  /** @param {any} cell its widget @param {import("./record.js").Box} box */
  dress(cell, box) {
    if (!cell || cell.isDisposed) return;
    if (box.type === "markdown") {
      cell.showEditorForReadOnly = false;
      if (cell.readOnly && !cell.rendered) cell.rendered = true;
    }
    if (!this.buttons.has(cell)) this.addButtons(cell);
    const { run, side } = /** @type {any} */ (this.buttons.get(cell));
    if (!cell.inputArea) return; // the notebook has not made it yet
    if (!run.parentNode) cell.inputArea.node.append(run, side);
    const action = sideActionOf(box);
    if (side.value !== action) {
      Object.assign(side, { value: action, textContent: action && BOX_WORDS[action] });
      side.title = action && BOX_WORDS[`${action}Help`];
    }
    run.hidden = box.type !== "code";
    cell.inputArea.node.dataset.tetrisLabel = box.notes.kept ? BOX_WORDS.kept : "";
    cell.inputArea.node.querySelector(".cm-content")?.setAttribute("aria-label", editorNameOf(box));
  }

  /** @param {any} cell */
  addButtons(cell) {
    const [run, side] = ["tetris-run", "tetris-side"].map((className) => {
      const button = Object.assign(document.createElement("button"), { type: "button", className });
      button.addEventListener("keydown", (event) => event.key !== "Tab" && takeKey(event));
      button.addEventListener("mousedown", (event) => (event.preventDefault(), event.stopPropagation()));
      return button;
    });
    const place = () => this.view.widgets.indexOf(cell);
    run.textContent = BOX_WORDS.run;
    run.tabIndex = -1; // a keyboard has Shift+Enter, and Tab goes to what the box shows
    run.addEventListener("click", () => {
      this.view.deselectAll();
      this.view.activeCellIndex = place();
      cell.node.focus({ preventScroll: true });
      this.app.commands.execute("notebook:run-cell");
    });
    side.addEventListener("click", ({ detail }) => detail < 2 && this.act(side.value, place()));
    cell.model.stateChanged.connect(() => (run.ariaBusy = String(cell.model?.executionState === "running")));
    this.buttons.set(cell, { run, side });
    cell.ready.then(() => place() >= 0 && this.dress(cell, boxesIn(this.notebook)[place()]));
  }

  /** @param {string} action @param {number} at */
  act(action, at) {
    const [boxes, shared] = [boxesIn(this.notebook), this.notebook.sharedModel];
    if (action === "remove") return shared.deleteCell(at);
    let home = at;
    while (home > 0 && boxes[home].notes.kept) home--;
    if (action === "again") keepUnder(this.notebook, at, boxes[at].text);
    else if (hasWork(boxes[home]) || !boxes[home].notes.given) shared.getCell(at).setSource(boxes[home].text);
    else if ("text" in boxes[home].notes.given) shared.deleteCell(at);
    else return;
    shared.getCell(home).setSource(action === "again" ? boxes[at].notes.given.text : boxes[at].text);
    this.notebook.cells.get(home).outputs?.clear();
    this.goTo(home, true);
  }

  addCodeBox() {
    const at = this.view.activeCellIndex + 1;
    this.notebook.sharedModel.insertCell(at, { cell_type: "code", metadata: { trusted: true } });
    this.goTo(at, true);
  }

  /** @param {number} at @param {boolean} toType */
  async goTo(at, toType) {
    this.view.deselectAll();
    this.view.activeCellIndex = at;
    const cell = this.view.widgets[at];
    await this.view.scrollToItem(at, toType ? "center" : "start").catch(() => {});
    await cell.ready;
    if (cell.isDisposed || this.view.activeCell !== cell) return; // the student has clicked in another meanwhile
    (toType ? cell.inputArea.node : cell.node).scrollIntoView({ block: toType ? "center" : "start" });
    if (toType) this.view.mode = "edit";
    else cell.node.focus({ preventScroll: true });
  }
}

/** @param {import("./record.js").Box} box @returns {"again" | "use" | "remove" | ""} */
function sideActionOf({ type, text, notes }) {
  if (notes.given) return "text" in notes.given && digestOf(text) !== notes.given.digest ? "again" : "";
  if (!text.trim()) return type === "markdown" ? "" : "remove";
  return notes.kept ? "use" : "";
}

/** @param {import("./record.js").Box} box */
function editorNameOf({ type, text, notes }) {
  if (notes.kept) return BOX_WORDS.kept;
  if (notes.exercise) return BOX_WORDS.exercise(notes.exercise);
  if (type !== "code") return notes.writing ? BOX_WORDS.writing : BOX_WORDS.text;
  const line = (notes.given?.text ?? text).trim().split("\n", 1)[0];
  return line ? BOX_WORDS.code(line) : BOX_WORDS.empty;
}
