// The page's side of the work panel: it saves before every request, and moves the zip to and from Python.
import { connect, takeKey } from "../channel.js";
import { download } from "../download.js";
import { documentsFor, folderOf } from "./documents.js";

/**
 * @typedef {{name: string, marks: string, card: string, warning: string, can_undo: boolean, most_bytes: number,
 *   checks: number, passed: Record<string, boolean>, own_id: string, line: string}} State
 * @typedef {import("@anywidget/types").AnyModel<State>} Model
 */

const PART_BYTES = 2 ** 20;
const SAVE_AFTER_MS = 300; // by when the check's own output is in the notebook
const PATIENCE_MS = 6000;
const WORDS = {
  saves: "Each check saves this notebook for you.",
  savesTask: "This notebook is saved each time that you run a code box.",
  cannotSave: "This page cannot save for you. Press Ctrl+S (on a Mac, Cmd+S) in each notebook before you download.",
  saving: "Saving your notebooks…",
  working: "One moment…",
  slow: "Python is busy with a code box. Wait for it, or press ■ at the top.",
  gone: "Python has stopped or restarted. Run this code box again.",
};
const PANEL = `
  <ol class="tetris-marks" aria-label="The exercises in this lesson"></ol>
  <div class="controls">
    <input type="text" placeholder="Your name" aria-label="Your name" maxlength="100" autocomplete="off">
    <button type="button" data-do="download">Download my work</button>
    <button type="button" data-do="choose">Restore a zip</button>
    <button type="button" data-do="preview undo">Undo the last restore</button>
    <input type="file" accept=".zip" hidden>
  </div>
  <p class="warning binder"></p>
  <p class="status" role="status"></p>
  <div class="card" aria-live="polite"></div>`;

/** What all the copies of one notebook's panel share. It sends "change" when its status does. */
class Keeper extends EventTarget {
  status = "";
  busy = false;
  live = true; // its kernel is there
  saveTimer = 0;
  strip = Object.assign(document.createElement("ol"), { className: "tetris-marks", ariaHidden: "true" });
  wantsView = false; // the next copy to be drawn scrolls into view
  /** @type {import("./documents.js").Documents | null} */
  documents = null;

  /** @param {Model} model @param {AbortSignal} signal */
  constructor(model, signal) {
    super();
    this.model = model;
    const manager = /** @type {any} */ (model.widget_manager);
    /** @type {import("./documents.js").Context | undefined} */
    this.context = manager?.context;
    this.connected = connect(model, signal, () => {
      this.live = false;
      this.showInToolbar();
      this.say("");
    });
    model.on("change:checks", () => this.checked());
    model.set("name", model.get("name") || (document.documentElement.dataset.tetrisName ?? "")); // the site may know it
    model.on("change:marks", () => this.showInToolbar());
    signal.addEventListener("abort", () => this.strip.remove());
    const messages = manager?.context?.sessionContext?.iopubMessage;
    const saveAfterRun = (/** @type {unknown} */ _, /** @type {any} */ { header }) => {
      if (header.msg_type === "execute_input" && this.isTask) this.saveSoon();
    };
    messages?.connect(saveAfterRun);
    signal.addEventListener("abort", () => messages?.disconnect(saveAfterRun));
    this.ready = documentsFor(manager).then((documents) => {
      this.documents = documents;
      documents?.addEventListener("reloaded", (event) => this.reloaded(/** @type {any} */ (event).detail), { signal });
      this.say("");
      this.readCells(false);
      this.showInToolbar();
      if (model.get("checks")) this.checked();
    });
  }

  /** A notebook that is not a lesson has no checks, and no marks. */
  get isTask() {
    return Boolean(this.context?.model?.getMetadata("tetris_edu")?.task);
  }

  /** @param {string} status */
  say(status) {
    const saves = this.isTask ? WORDS.savesTask : WORDS.saves;
    this.status = this.live ? status || (this.documents ? saves : WORDS.cannotSave) : WORDS.gone;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {object} request @param {ArrayBuffer} [data] */
  async ask(request, data) {
    return (await (await this.connected)(request, data)) ?? {};
  }

  /** @returns {any[]} */
  codeCells() {
    return [...(this.context?.model?.cells ?? [])].filter((cell) => cell.type === "code");
  }

  /** @param {boolean} reloaded */
  readCells(reloaded) {
    const cells = this.codeCells().map((cell) => cell.sharedModel.getSource());
    return this.ask({ do: "read cells", cells, reloaded, is_task: this.isTask });
  }

  /** Note in the notebook which exercises passed their last check, for the site's front page, and save it. */
  checked() {
    const notebook = this.context?.model;
    const now = this.model.get("passed");
    const notes = notebook?.getMetadata("tetris_edu");
    const before = Array.isArray(notes?.passed) ? notes.passed : [];
    const passed = [...new Set([...before, ...Object.keys(now)])].filter((name) => now[name] !== false);
    notebook?.setMetadata("tetris_edu", { ...notes, passed });
    document.dispatchEvent(new Event("tetris-edu checked"));
    this.saveSoon();
  }

  saveSoon() {
    clearTimeout(this.saveTimer);
    this.saveTimer = setTimeout(() => {
      if (this.busy) this.saveSoon(); // a restore may have written the file, and not yet reloaded it
      else if (this.context) this.documents?.save(this.context).catch(() => {}); // JupyterLab shows why
    }, SAVE_AFTER_MS);
  }

  /** The panel is seldom in view while a student works, so the marks are also in the toolbar's empty middle. */
  showInToolbar() {
    const tab = this.documents?.tabs().find(({ context }) => context === this.context);
    this.strip.innerHTML = this.live ? this.model.get("marks") : "";
    for (const mark of this.strip.querySelectorAll("li")) {
      const [sign, ...words] = mark.children;
      mark.title = words.map((word) => word.textContent).join(" · ");
      mark.replaceChildren(sign);
    }
    this.strip.style.setProperty("--count", String(this.strip.children.length));
    if (this.live) tab?.toolbar?.node.querySelector(".jp-Toolbar-spacer")?.replaceChildren(this.strip);
  }

  /**
   * A reload takes the panel off the page. This puts it back without running a cell, for the cells are the zip's.
   * @param {import("./documents.js").Tab} tab
   */
  reloaded(tab) {
    if (tab.context !== this.context || !this.live) return;
    const view = { model_id: this.model.get("own_id"), version_major: 2, version_minor: 0 };
    const data = { "application/vnd.jupyter.widget-view+json": view, "text/plain": "" };
    const homes = this.codeCells().filter((cell) => /^my_work\(\)/m.test(cell.sharedModel.getSource()));
    for (const cell of homes) {
      cell.outputs.clear();
      cell.trusted = true;
      cell.outputs.add({ output_type: "display_data", data, metadata: {} });
    }
    this.readCells(true);
    this.wantsView = this.busy;
    if (this.busy && homes.length) tab.content.scrollToItem([...tab.content.model.cells].indexOf(homes[0]), "start");
  }

  /**
   * Save everything, make a request, and do what the reply says.
   * @param {object} request
   * @param {File} [file]
   */
  async act(request, file) {
    if (this.busy || !this.live) return;
    this.busy = true;
    try {
      await this.ready;
      this.say(WORDS.working);
      const timer = setTimeout(() => this.say(WORDS.slow), PATIENCE_MS);
      await this.readCells(false); // this waits for a busy cell, so that what is typed meanwhile is saved too
      clearTimeout(timer);
      if (file && file.size <= this.model.get("most_bytes")) await this.upload(file);
      this.say(WORDS.saving);
      const folder = folderOf(this.context?.path ?? "");
      const failed = await this.documents?.everywhere({ folder });
      this.say(WORDS.working);
      const unsaved = failed?.map((path) => path.slice(folder.length)) ?? null;
      const reply = await this.ask({ ...request, name: this.model.get("name"), size: file?.size, unsaved });
      if (reply.file) {
        download(reply.file, new Blob([reply.data], { type: "application/zip" }));
        document.dispatchEvent(new CustomEvent("tetris-edu downloaded", { detail: this.model.get("name").trim() }));
      }
      if (reply.reload) await this.documents?.everywhere({ folder, reload: reply.reload });
    } finally {
      this.busy = false;
      this.say("");
    }
  }

  /** @param {File} file */
  async upload(file) {
    for (let at = 0; at < file.size; at += PART_BYTES) {
      await this.ask({ do: "take part", at }, await file.slice(at, at + PART_BYTES).arrayBuffer());
    }
  }
}

/** @param {Keeper} keeper @param {Model} model @param {HTMLElement} el @param {AbortSignal} signal */
function draw(keeper, model, el, signal) {
  el.classList.add("tetris-work");
  el.innerHTML = PANEL;
  const part = (/** @type {string} */ selector) => /** @type {HTMLInputElement} */ (el.querySelector(selector));
  const [name, chooser, card] = [part("[type=text]"), part("[type=file]"), part(".card")];
  let shownCard = "";
  let inUse = keeper.wantsView; // of a lesson's two copies, only the one in use scrolls to a new card
  keeper.wantsView = false;

  function update() {
    if (name.value !== model.get("name")) name.value = model.get("name");
    part(".tetris-marks").innerHTML = model.get("marks");
    part(".binder").textContent = model.get("warning");
    part(".status").textContent = keeper.status;
    el.ariaBusy = String(keeper.busy);
    el.classList.toggle("gone", !keeper.live);
    if (shownCard !== model.get("card")) card.innerHTML = shownCard = model.get("card");
    part("[data-do='preview undo']").hidden = !model.get("can_undo") || Boolean(card.querySelector("button"));
    if (inUse && !keeper.busy && el.isConnected) {
      inUse = false;
      requestAnimationFrame(() => (shownCard ? card : el).scrollIntoView({ block: "nearest" }));
    }
  }

  /** @param {string} action @param {File} [file] */
  function act(action, file) {
    const form = card.querySelector("form");
    if (action === "choose") return chooser.click();
    if (action === "download" && !name.value.trim()) name.focus();
    keeper.act({ do: action, choices: form ? Object.fromEntries(new FormData(form)) : {} }, file);
    inUse = true;
  }

  el.addEventListener("click", ({ target }) => {
    const action = /** @type {HTMLElement} */ (target).closest("button")?.dataset.do;
    if (action) act(action);
  });
  el.addEventListener("submit", (event) => event.preventDefault());
  el.addEventListener("keydown", (event) => {
    if (takeKey(event) && event.target === name && event.key === "Enter" && !event.isComposing) act("download");
  });
  name.addEventListener("input", () => model.set("name", name.value));
  name.addEventListener("change", () => model.save_changes());
  chooser.addEventListener("change", () => {
    if (chooser.files?.length) act("preview", chooser.files[0]);
    chooser.value = ""; // so that the same file can be chosen again
  });
  model.on("change", update);
  keeper.addEventListener("change", update, { signal });
  update();
}

export default () => {
  /** @type {Keeper} */
  let keeper;
  return /** @type {import("@anywidget/types").AnyWidget<State>} */ ({
    initialize({ model, signal }) {
      keeper = new Keeper(model, signal);
    },
    render({ model, el, signal }) {
      draw(keeper, model, el, signal);
    },
  });
};
