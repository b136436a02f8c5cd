// The one record of a student's progress, in their notebook's metadata. _notebooks/record.py reads it too.

/**
 * @typedef {{verdict: string, slip: string, boxes: string[], failed: number, streak: number, since: number, help: string,
 *   when: number}} Entry
 * @typedef {{exercise: string, help?: string, verdict?: string, slip?: string, boxes?: string[], counts?: boolean}} News
 * @typedef {{id: string, type: string, text: string, notes: any, wasRun: boolean}} Box
 */

const RUNGS = ["", "steps", "hint", "puzzle", "solution"];
const FAILING = ["wrong", "error", "timeout"];
const STUCK = 3; // failed checks in a row
/** @type {Entry} */
const NO_ENTRY = { verdict: "", slip: "", boxes: [], failed: 0, streak: 0, since: 0, help: "", when: 0 };
/** @type {Map<string, string>} */
const digests = new Map();

/** As `digest_of` in _notebooks/boxes.py. @param {string} text */
export function digestOf(text) {
  if (digests.size > 1000) digests.clear();
  if (!digests.has(text)) {
    let [value, end] = [0xcbf29ce484222325n, text.length];
    while (end && " \t\n".includes(text[end - 1])) end--;
    for (const byte of new TextEncoder().encode(text.slice(0, end))) {
      value = BigInt.asUintN(64, (value ^ BigInt(byte)) * 0x100000001b3n);
    }
    digests.set(text, value.toString(16).padStart(16, "0"));
  }
  return /** @type {string} */ (digests.get(text));
}

/** Of a notebook that is open, or of none. @param {any} notebook @returns {Box[]} */
export const boxesIn = (notebook) =>
  [...(notebook?.cells ?? [])].map((cell) => ({
    id: cell.id,
    type: cell.type,
    text: cell.sharedModel.getSource(),
    notes: cell.getMetadata("tetris_edu") ?? {},
    wasRun: Boolean(cell.executionCount),
  }));

/** Has the student typed in it? An older notebook does not say what it was given. @param {Box} box */
export function hasWork({ text, notes, type }) {
  if (notes.given) return Boolean(text.trim()) && digestOf(text) !== notes.given.digest;
  return type === "code" && /^def /m.test(text) && !/^\s+raise NotImplementedError/m.test(text);
}

/** Its place among the boxes, or -1. @param {string} name @param {Box[]} boxes */
export function placeOf(name, boxes) {
  const given = boxes.findIndex(({ notes }) => notes.exercise === name);
  return given >= 0 ? given : boxes.findIndex(({ type, text }) => type === "code" && `\n${text}`.includes(`\ndef ${name}(`));
}

/**
 * An exercise's entry. Its verdict is "changed" once a box that was checked holds other text.
 * @param {any} notes the notebook's
 * @param {string} name
 * @param {{type: string, text: string}[]} boxes
 * @returns {Entry & {isTickGone?: boolean}}
 */
export function entryOf(notes, name, boxes) {
  const entry = { ...NO_ENTRY, ...notes?.progress?.[name] };
  const code = boxes.filter(({ type }) => type === "code").map(({ text }) => digestOf(text));
  const checked = /** @type {string[]} */ (Array.isArray(entry.boxes) ? entry.boxes : []);
  const holds = checked.length && checked.every((digest) => code.includes(digest));
  return holds || !entry.verdict ? entry : { ...entry, verdict: "changed", isTickGone: entry.verdict === "passed" };
}

/**
 * The entry to store after some news from Python.
 * @param {any} notes
 * @param {News} news
 * @param {Box[]} boxes
 * @returns {Entry}
 */
export function entryAfter(notes, { exercise, help, verdict = "", slip = "", boxes: checked = [], counts }, boxes) {
  const entry = { ...NO_ENTRY, ...notes?.progress?.[exercise], when: Date.now() };
  if (help) {
    const isMore = RUNGS.indexOf(help) > RUNGS.indexOf(entry.help);
    return isMore && entryOf(notes, exercise, boxes).verdict !== "passed" ? { ...entry, help } : entry;
  }
  const failures = Number(Boolean(counts) && FAILING.includes(verdict));
  return {
    ...entry,
    verdict,
    slip,
    boxes: checked.length ? checked : [digestOf(boxes[placeOf(exercise, boxes)]?.text ?? "")],
    failed: entry.failed + failures,
    streak: verdict === "passed" ? 0 : entry.streak + failures,
    since: entry.streak ? entry.since : entry.when,
  };
}

/** @param {Entry} entry @param {Box | undefined} box */
export function stateOf({ verdict, streak }, box) {
  if (verdict === "passed") return "passed";
  if (streak >= STUCK) return "stuck";
  if (FAILING.includes(verdict)) return "failed";
  return box && hasWork(box) && verdict !== "unattempted" ? "written" : "blank";
}
