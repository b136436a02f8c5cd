// Starts the course in each new Python, and sends it the boxes above each box that is run. lesson_boxes.py runs them.
import { noteVersions } from "./boxes.js";
import { boxesIn, digestOf, entryOf, hasWork, placeOf } from "./record.js";

/** @param {unknown} language the notebook's, if it names one */
const startIn = (language) =>
  `__import__("tetris_edu.lesson", fromlist=["_"]).my_work(language=${language ? JSON.stringify(language) : "None"}).close()`;
const ENDLESS_AFTER_MS = 3000;

/** It sends "change" when a box begins or ends. */
export class Running extends EventTarget {
  reloads = 0;
  /** @type {Set<Promise<unknown>>} the boxes that run, or wait to */
  jobs = new Set();
  /** @type {WeakSet<object>} */
  watched = new WeakSet();

  /** @param {any} context @param {boolean} isStarted */
  constructor({ sessionContext, model }, isStarted) {
    super();
    this.session = sessionContext;
    this.notebook = model;
    this.isStarted = isStarted;
    sessionContext.kernelChanged.connect(() => {
      this.isStarted = false;
      this.watch();
    });
    sessionContext.statusChanged.connect((/** @type {unknown} */ _, /** @type {string} */ status) => {
      if (status.endsWith("restarting")) this.isStarted = false;
      if (status === "idle") this.start();
    });
    this.watch();
  }

  get kernel() {
    return this.session.session?.kernel;
  }

  watch() {
    const { kernel } = this;
    if (!kernel || this.watched.has(kernel)) return;
    this.watched.add(kernel);
    const execute = kernel.requestExecute.bind(kernel);
    kernel.requestExecute = (/** @type {object} */ content, /** @type {boolean} */ dispose, /** @type {any} */ metadata) => {
      const at = metadata?.cellId ? boxesIn(this.notebook).findIndex(({ id }) => id === metadata.cellId) : -1;
      if (at < 0) return execute(content, dispose, metadata);
      this.start();
      noteVersions(this.notebook);
      const future = execute(content, dispose, { ...metadata, tetris_above: this.above(at) });
      this.watchForItsEnd(future, this.notebook.cells.get(at));
      const job = future.done.catch(() => {}).then(() => this.change(() => this.jobs.delete(job)));
      this.change(() => this.jobs.add(job));
      return future;
    };
    if (kernel.status === "idle") this.start();
  }

  /**
   * Nothing can stop one long call, such as 9 ** 9 ** 9. A box that has never ended must not hold up each later visit.
   * @param {any} future
   * @param {any} cell
   */
  watchForItsEnd(future, cell) {
    const digest = digestOf(cell.sharedModel.getSource());
    const note = (/** @type {string} */ now) => {
      const { unfinished = "", ...notes } = (!cell.isDisposed && cell.getMetadata("tetris_edu")) || {};
      if (!cell.isDisposed && unfinished !== now) cell.setMetadata("tetris_edu", now ? { ...notes, unfinished: now } : notes);
    };
    let timer = 0;
    future.registerMessageHook(() => ((timer ||= setTimeout(note, ENDLESS_AFTER_MS, digest)), true));
    future.done.then(() => (clearTimeout(timer), note("")), () => {});
  }

  /** @param {() => void} make */
  change(make) {
    make();
    this.dispatchEvent(new Event("change"));
  }

  start() {
    if (this.isStarted || !this.kernel) return;
    this.isStarted = true;
    const code = startIn(this.notebook.getMetadata("tetris_edu")?.language);
    this.kernel.requestExecute({ code, silent: true, store_history: false }).done.catch(() => {});
  }

  async idle() {
    while (this.jobs.size) await Promise.all(this.jobs);
  }

  /** The places of the answers that have never been checked here, by name. */
  unchecked() {
    const [boxes, notes] = [boxesIn(this.notebook), this.notebook.getMetadata("tetris_edu")];
    const places = Object.keys(notes?.exercises ?? {}).map((name) => /** @type {const} */ ([name, placeOf(name, boxes)]));
    return new Map(places.filter(([name, at]) => at >= 0 && hasWork(boxes[at]) && !entryOf(notes, name, boxes).verdict));
  }

  /** @param {number} at */
  above(at) {
    const code = boxesIn(this.notebook).filter(
      ({ type, text, notes }, place) => place < at && type === "code" && notes.unfinished !== digestOf(text),
    );
    return {
      boxes: code.map(({ id, text }) => [id, text]),
      unchecked: [...this.unchecked()].flatMap(([name, place]) => (place < at ? [name] : [])),
      tuned: this.notebook.getMetadata("tetris_edu")?.tuned ?? [],
      reloads: this.reloads,
    };
  }
}

/**
 * Where to go on: at the first thing that is not done. If that is not begun, then where the text that leads to it starts.
 * @param {any} notes the notebook's
 * @param {import("./record.js").Box[]} boxes
 */
export function placeToGoOn(notes, boxes) {
  const exercises = Object.keys(notes?.exercises ?? {}).filter((name) => placeOf(name, boxes) >= 0);
  const firstOf = (/** @type {boolean} */ isCore) => {
    const open = exercises.filter((name) => notes.exercises[name] === isCore && entryOf(notes, name, boxes).verdict !== "passed");
    return open.length ? Math.min(...open.map((name) => placeOf(name, boxes))) : -1;
  };
  const question = boxes.findIndex((box) => box.notes.writing === "exit" && box.notes.given && !hasWork(box));
  const goal = [firstOf(true), question, firstOf(false)].find((at) => at >= 0) ?? boxes.length - 1;
  if (hasWork(boxes[goal])) return { at: goal, toType: true, goal };
  let at = goal;
  while (at > 0 && !boxes[at - 1].wasRun && !hasWork(boxes[at - 1])) at--;
  return { at, toType: false, goal };
}
