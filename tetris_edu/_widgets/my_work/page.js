// An open notebook as a lesson: it is saved, keeps the record of progress, and has the work panel.
// The site makes this before there is a Python. In JupyterLab, the first box does, through panel.js.
import { connect } from "../channel.js";
import { download } from "../download.js";
import { Bar } from "./bar.js";
import { Boxes, noteVersions } from "./boxes.js";
import { folderOf } from "./documents.js";
import { boxesIn, entryAfter, placeOf } from "./record.js";
import { placeToGoOn, Running } from "./running.js";
import { _ } from "../words.js";

/**
 * @typedef {{name: string, warning: string, can_undo: boolean, most_bytes: number, is_shown: boolean, heard: number,
 *   news: any[], line: string, languages: Record<string, string>}} State
 * @typedef {import("@anywidget/types").AnyModel<State>} Model
 * @typedef {{model: Model, ask: (request: object, data?: ArrayBuffer) => Promise<any>}} Python
 */

const PAGES = Symbol.for("tetris_edu.pages");
const HISTORY = "tetris-history";
const PART_BYTES = 2 ** 20;
const SAVE_AFTER_MS = 1000;
const AFTER_A_FAILURE_MS = 60000; // each failure brings a dialog of JupyterLab's
const CARD_MS = 250; // from a check's news to its card
const STOP_AFTER_MS = 1500;
const PATIENCE_MS = 3000;
const WORDS = {
  saved: _("✓ Saved"),
  saving: _("Saving…"),
  failed: _("Not saved"),
  notSaved: _('This notebook could not be saved. Do not close it. Press "More" and "Download only this notebook", and ask your teacher.'),
  cannotSave: _("This page cannot save for you. Press Ctrl+S (on a Mac, Cmd+S) in each notebook before you download."),
  working: _("One moment…"),
  starting: _("Python is starting. This comes next."),
  slow: _('Python is busy with a code box. Wait for it, or press "Stop".'),
  gone: _("Python has stopped or restarted. Run this code box again."),
  notKept: _("That did not work, because your files could not be saved. Ask your teacher."),
};

/**
 * The one Page of a notebook, whichever copy of this script asks.
 * @param {any} context
 * @param {import("./documents.js").Documents | null} documents
 * @returns {Page}
 */
export function pageOf(context, documents) {
  const pages = (/** @type {any} */ (globalThis)[PAGES] ??= new WeakMap());
  if (!context) return new Page(context, documents);
  if (!pages.has(context)) pages.set(context, new Page(context, documents));
  return pages.get(context);
}

/** It sends "python" when one has started, "checked", and "downloaded" with the student's name. */
export class Page extends EventTarget {
  bar = new Bar((action, detail) => this.press(action, detail));
  /** @type {Python | null} */
  python = null;
  /** @type {Boxes | null} */
  boxes = null;
  /** @type {Running | null} */
  running = null;
  /** @type {File | undefined} the zip that was last chosen */
  zip;
  /** Where Python has its own copy of the files, this makes the two agree. */
  shareFiles = async () => {};
  /** Where saving is more than the notebook's own save, this says how far that is. */
  notSavedYet = () => "";
  timers = { save: 0, stop: 0, draw: 0 };
  doing = ""; // the status, while a request is under way
  isWriting = false; // Python may have written the notebook's file, which has not been reloaded yet
  hasFailed = false;

  /** @param {any} context @param {import("./documents.js").Documents | null} documents */
  constructor(context, documents) {
    super();
    this.context = context;
    this.notebook = context?.model;
    this.documents = documents;
    this.notebook?.contentChanged.connect(() => this.changed());
    this.notebook?.stateChanged.connect(() => this.changed());
    documents?.addEventListener("reloaded", (event) => {
      if (/** @type {CustomEvent} */ (event).detail.context === context) this.reloaded();
    });
  }

  get notes() {
    return this.notebook?.getMetadata("tetris_edu") ?? {};
  }

  /** @param {object} notes */
  note(notes) {
    this.notebook?.setMetadata("tetris_edu", { ...this.notes, ...notes });
  }

  /** Put the panel above the notebook. Says whether this front end lets it. */
  show() {
    const tab = this.documents?.tabs().find(({ context }) => context === this.context);
    if (!tab || this.boxes) return Boolean(tab);
    this.bar.putIn(tab);
    tab.node.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => this.bar.heedShortcut(event), true);
    this.boxes = new Boxes(this.documents?.app, tab, (what) => {
      this.bar.write(".damage span", what);
      this.bar.part(".damage").hidden = !what || this.isWriting;
    });
    this.running = new Running(this.context, Boolean(this.python));
    this.running.addEventListener("change", () => this.offerStop());
    noteVersions(this.notebook);
    this.draw();
    return true;
  }

  /** @param {Model} model @param {AbortSignal} signal */
  async connect(model, signal) {
    const leave = () => {
      if (this.python?.model === model) this.python = null;
      this.draw();
    };
    signal.addEventListener("abort", leave);
    this.python = { model, ask: await connect(model, signal, leave) };
    this.bar.name.value ||= model.get("name");
    if (this.documents) this.bar.offerLanguages(model.get("languages"));
    const follow = async () => {
      if (!model.get("is_shown")) return;
      this.show();
      await this.learnExercises();
      this.dispatchEvent(new Event("python"));
      await this.checkTheUnchecked();
    };
    model.on("change:is_shown", follow);
    model.on("change:news", () => this.hear(model));
    model.on("change:can_undo", () => this.draw());
    this.hear(model);
    this.draw();
    await follow();
  }

  /** An older notebook does not list them. */
  async learnExercises() {
    if (this.notes.edition || this.notes.task) return;
    const cells = boxesIn(this.notebook).flatMap(({ type, text }) => (type === "code" ? [text] : []));
    const { exercises } = await this.ask({ do: "list exercises", cells });
    if (exercises && JSON.stringify(exercises) !== JSON.stringify(this.notes.exercises ?? {})) this.note({ exercises });
  }

  async checkTheUnchecked() {
    await this.running?.idle();
    const places = [...(this.running?.unchecked().values() ?? [])];
    if (places.length) await this.ask({ do: "catch up", above: this.running?.above(Math.max(...places) + 1) });
  }

  /** @param {Model} model */
  hear(model) {
    const fresh = model.get("news").filter(({ number }) => number > model.get("heard"));
    for (const news of fresh) {
      const { progress, exercises } = this.notes;
      if (news.tuned) this.note({ tuned: news.tuned });
      else this.note({ progress: { ...progress, [news.exercise]: entryAfter(this.notes, news, boxesIn(this.notebook)) } });
      if (news.verdict && this.boxes && !(news.exercise in (exercises ?? {}))) this.learnExercises();
      if (news.counts) this.dispatchEvent(new Event("checked"));
    }
    if (!fresh.length) return;
    model.set("heard", fresh[fresh.length - 1].number);
    model.save_changes();
    setTimeout(() => this.save(), CARD_MS); // a teacher may be watching
  }

  changed() {
    this.timers.draw ||= setTimeout(() => this.draw(), 30);
    if (this.boxes && this.notebook.dirty) this.saveSoon();
  }

  reloaded() {
    if (this.running) this.running.reloads++;
    this.boxes?.learn();
    if (this.boxes) noteVersions(this.notebook);
  }

  draw() {
    clearTimeout(this.timers.draw);
    this.timers.draw = 0;
    if (this.notebook?.isDisposed) return;
    const { bar, python } = this;
    const boxes = boxesIn(this.notebook);
    const trouble = !this.documents ? (python ? WORDS.cannotSave : WORDS.gone) : this.hasFailed ? WORDS.notSaved : "";
    this.boxes?.update(boxes);
    bar.showMarks(this.notes, boxes);
    bar.write(".saved", this.hasFailed ? WORDS.failed : this.notebook?.dirty ? WORDS.saving : this.notSavedYet() || WORDS.saved);
    bar.write(".status", this.doing || trouble);
    bar.write(".binder", python?.model.get("warning") ?? "");
    bar.part(".more [data-do=undo]").hidden = !python?.model.get("can_undo");
    bar.node.classList.toggle("in-a-box", !this.boxes);
    bar.node.ariaBusy = String(Boolean(this.doing));
  }

  offerStop() {
    const button = this.bar.part(".stop");
    if (this.running?.jobs.size) {
      this.bar.showCard(""); // it may speak of a zip that lacks what comes now
      this.timers.stop ||= setTimeout(() => (button.hidden = false), STOP_AFTER_MS);
    } else {
      clearTimeout(this.timers.stop);
      [this.timers.stop, button.hidden] = [0, true];
    }
  }

  saveSoon() {
    this.timers.save ||= setTimeout(
      async () => {
        await this.save();
        this.timers.save = 0;
        if (this.documents && !this.context.isDisposed && this.notebook.dirty) this.saveSoon();
      },
      this.hasFailed ? AFTER_A_FAILURE_MS : SAVE_AFTER_MS,
    );
  }

  async save() {
    if (this.isWriting || !this.documents || this.context.isDisposed) return;
    this.hasFailed = await this.documents.save(this.context).then(() => false, () => true);
    this.draw();
  }

  /** @param {string} action @param {any} [detail] */
  press(action, detail) {
    /** @type {Record<string, () => unknown>} */
    const here = {
      close: () => this.bar.showCard(""),
      leave: () => (this.bar.showCard(""), this.boxes?.view.activeCell?.node.focus({ preventScroll: true })),
      continue: () => (this.bar.showCard(""), this.goOn()),
      go: () => this.boxes?.goTo(Math.max(placeOf(detail, boxesIn(this.notebook)), 0), true),
      stop: () => this.running?.kernel?.interrupt(),
      add: () => this.boxes?.addCodeBox(),
      repair: () => this.boxes?.repair(),
      restart: () => this.save().then(() => this.context.sessionContext.restartKernel()),
      language: () => this.changeLanguage(detail),
      copy: () => download(this.context.path.split("/").pop(), new Blob([this.notebook.toString()])),
    };
    if (action in here) return here[action]();
    if (action === "download" && !this.bar.name.value.trim()) this.bar.name.focus();
    if (action === "restore") this.zip = detail;
    return this.act({ do: action }, action.startsWith("restore") ? this.zip : undefined);
  }

  /**
   * Python writes the folder's lessons anew. Then each lesson's Python and JupyterLab itself start again, in that language.
   * @param {string} language
   */
  async changeLanguage(language) {
    const { locale } = (await this.act({ do: "change language", language })) ?? {};
    if (!locale) return;
    this.say(WORDS.working);
    await this.documents?.startAgainIn(locale, folderOf(this.context.path));
  }

  /** Python is asked only afterwards, so that this works while it is starting or busy. */
  async goOn() {
    const place = () => placeToGoOn(this.notes, boxesIn(this.notebook));
    const { at, toType, goal } = place();
    await this.boxes?.goTo(at, toType);
    const isUnsure = [...(this.running?.unchecked().values() ?? [])].includes(goal);
    const typed = JSON.stringify(boxesIn(this.notebook).map(({ text }) => text));
    await this.ready();
    if (isUnsure) await this.checkTheUnchecked();
    const isLeftAlone = typed === JSON.stringify(boxesIn(this.notebook).map(({ text }) => text));
    if (isUnsure && isLeftAlone && place().goal !== goal) await this.boxes?.goTo(place().at, place().toType);
    await this.ask({ do: "catch up", above: this.running?.above(place().at) });
  }

  /** Until Python is there, and runs no box. The browser's drops a request that waits behind a box that fails. */
  async ready() {
    while (this.running && !this.python) await new Promise((done) => this.addEventListener("python", done, { once: true }));
    await this.running?.idle();
  }

  /** @param {object} request @param {ArrayBuffer} [data] */
  async ask(request, data) {
    return (await this.python?.ask(request, data)) ?? {};
  }

  /** Let `write` change the notebook's file, and show that, unless the student is doing something. @param {() => Promise<unknown>} write */
  async replaceFile(write) {
    if (this.doing || this.notebook.dirty || this.running?.jobs.size) return;
    const notebookNode = this.boxes?.view.node ?? {};
    notebookNode.inert = this.isWriting = true;
    try {
      if (await write()) await this.documents?.here({ folder: "", reload: { changed: [this.context.path], gone: [], step: HISTORY } });
    } finally {
      notebookNode.inert = this.isWriting = false;
    }
  }

  /** @param {string} doing */
  say(doing) {
    this.doing = doing;
    this.draw();
  }

  /**
   * Save everything, make a request, and do what the reply says.
   * @param {{do: string, path?: string, language?: string}} request
   * @param {Blob} [file]
   */
  async act(request, file) {
    if (this.doing) return;
    const notebookNode = this.boxes?.view.node ?? {};
    const folder = folderOf(this.context?.path ?? "");
    const timer = setTimeout(() => this.say(this.python ? WORDS.slow : WORDS.starting), PATIENCE_MS);
    this.say(WORDS.working);
    try {
      await this.ready();
      await this.ask({ do: "wait" }); // for any busy box, so that what is typed meanwhile is saved too
      clearTimeout(timer);
      this.say(WORDS.working);
      for (let at = 0; file && file.size <= (this.python?.model.get("most_bytes") ?? 0) && at < file.size; at += PART_BYTES) {
        await this.ask({ do: "take part", at }, await file.slice(at, at + PART_BYTES).arrayBuffer());
      }
      notebookNode.inert = this.isWriting = request.do !== "download";
      if (this.boxes) noteVersions(this.notebook);
      const unsaved = (await this.documents?.everywhere({ folder }))?.map((path) => path.slice(folder.length)) ?? null;
      await this.shareFiles();
      const name = this.bar.name.value.trim();
      const reply = await this.ask({ ...request, name, size: file?.size, unsaved });
      if (reply.file) {
        download(reply.file, new Blob([reply.data], { type: "application/zip" }));
        this.dispatchEvent(new CustomEvent("downloaded", { detail: name }));
      }
      const isKept = await this.shareFiles().then(() => true, () => Boolean(reply.file));
      if (reply.reload) await this.documents?.everywhere({ folder, reload: reply.reload });
      this.bar.showCard(isKept ? (reply.card ?? "") : `<p class="warning">${WORDS.notKept}</p>`);
      if (reply.reload) await this.learnExercises().then(() => this.checkTheUnchecked());
      return reply;
    } finally {
      clearTimeout(timer);
      notebookNode.inert = this.isWriting = false;
      this.say("");
    }
  }
}
