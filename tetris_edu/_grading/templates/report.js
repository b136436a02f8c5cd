// Takes the teacher's points, comments and answers in the report, and keeps them in the browser. Python makes every
// file from them: on the marking page at once, and for the command from the points.json that is saved here.
import { _ } from "./words.js";

/**
 * @typedef {{points: (number | null)[], task: string, comment: string, work: string, when: number}} Given
 * @typedef {{format: 3, students: Record<string, Given>, whose: Record<string, string[]>, destination: string}} Decisions
 * @typedef {{reads: string[], writes: string[], task: string, work: string, formerly: Record<string, string>}} Student
 * @typedef {{students: Record<string, Student>, questions: string[][], decisions: Decisions}} Facts
 */

const STORE = "tetris-edu decisions";
const FORMERLY = "tetris-edu points "; // format 2 had a key for each closing task, and one for the destination
/** @type {Given} */
const NOTHING = { points: [null, null, null, null, null], task: "", comment: "", work: "", when: 0 };

/** Give the browser a file to download. @param {string} name @param {Blob} file */
export function download(name, file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A browser may refuse its storage. @param {string} key */
function stored(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** All that this browser has kept, for any class. @returns {Decisions} */
export function keptDecisions() {
  const former = stored(`${FORMERLY}destination`)?.match(/, (instead|added) \w+ the exercises$/)?.[1] ?? "";
  return JSON.parse(stored(STORE) ?? "null") ?? { format: 3, students: {}, whose: {}, destination: former };
}

/** @param {(Given | undefined)[]} found */
const newest = (found) =>
  found.reduce((/** @type {Given} */ best, each) => (each && each.when > best.when ? each : best), NOTHING);

/** @param {Student} student @returns {Given[]} */
const inFormat2 = ({ formerly }) =>
  Object.entries(formerly).flatMap(([key, task]) => {
    const points = stored(`${FORMERLY}${key} 1`)?.split(",");
    return points ? { ...NOTHING, points: points.map((each) => (each ? Number(each) : null)), task, when: 1 } : [];
  });

/**
 * @param {Document} report this page, or one in a frame that runs no script of its own
 * @param {(decisions: Decisions) => void} [tell] hears of each change
 */
export function takeDecisions(report, tell) {
  const part = (/** @type {string} */ id) => /** @type {any} */ (report.getElementById(id));
  const { students, questions, decisions: made } = /** @type {Facts} */ (JSON.parse(part("saving").dataset.facts));
  const [now, kept] = [structuredClone(made), keptDecisions()];
  const closed = Object.keys(students).filter((number) => students[number].task);
  const givenTo = (/** @type {string} */ number) => newest(students[number].reads.map((key) => now.students[key]));

  /** It is read again first, since another tab may be marking another class. @param {(each: Decisions) => void} change */
  function decide(change) {
    change(now);
    try {
      const all = keptDecisions();
      change(all);
      localStorage.setItem(STORE, JSON.stringify(all));
    } catch {
      part("forgets").hidden = false;
    }
    part("unsaved").hidden = false;
    tell?.(now);
  }

  /** @param {string} number @param {Given} given */
  function give(number, given) {
    decide((each) => students[number].writes.forEach((key) => (each.students[key] = given)));
    showPoints(number);
  }

  /** @param {string} number @param {Partial<Given>} change */
  const amend = (number, change) =>
    give(number, { ...givenTo(number), ...change, when: Math.max(Date.now(), givenTo(number).when + 1) });

  /** @param {string} number */
  function showPoints(number) {
    if (!students[number].task) return;
    const { points, task } = givenTo(number);
    const sum = points.reduce((/** @type {number} */ before, each) => before + (each ?? 0), 0);
    const text = !points.includes(null) ? String(sum) : points.some((each) => each !== null) ? _("{sum} so far", { sum }) : "–";
    const isChanged = !!task && task !== students[number].task;
    part(`total-${number}`).textContent = text;
    part(`listed-${number}`).textContent = isChanged ? _("changed since you gave {sum}", { sum }) : text;
    part(`changed-${number}`).firstChild.textContent = _("This work has changed since you gave {sum}.", { sum });
    part(`changed-${number}`).hidden = !isChanged;
    const left = closed.filter((each) => givenTo(each).points.includes(null)).length;
    part("marked").textContent = left
      ? _("Still to mark: {left} of {all}.", { left, all: closed.length })
      : _("Every closing task is marked.");
  }

  /** @param {string} number */
  function takePoints(number) {
    const lines = /** @type {HTMLElement[]} */ ([...part(`rubric-${number}`).querySelectorAll("fieldset")]);
    const chosen = () => lines.map((line) => [...line.querySelectorAll("input")].find((box) => box.checked)?.value);
    const confirm = () =>
      amend(number, { points: chosen().map((each) => (each ? Number(each) : null)), task: students[number].task });
    lines.forEach((line, at) => {
      line.querySelectorAll("input").forEach((box) => (box.checked = Number(box.value) === givenTo(number).points[at]));
      line.addEventListener("change", confirm);
    });
    part(`changed-${number}`).querySelector("button").addEventListener("click", confirm);
    const next = closed[closed.indexOf(number) + 1];
    if (next) Object.assign(part(`next-${number}`), { href: `#s${next}-closing`, hidden: false });
    showPoints(number);
  }

  /** A menu for each student whose it is, and one more for a group. @param {string[]} keys @param {HTMLElement} cell */
  function ask(keys, cell) {
    const blank = /** @type {HTMLSelectElement} */ (cell.querySelector("select"));
    blank.append(part("everybody").content.cloneNode(true));
    /** @param {string[]} people */
    function show(people) {
      const menus = [...people, ""].map((value) => Object.assign(blank.cloneNode(true), { value }));
      if (people.length) /** @type {any} */ (menus.at(-1)).options[0].text = _("(and, for a group)");
      cell.replaceChildren(...menus);
    }
    cell.addEventListener("change", ({ target }) => {
      const menus = [...cell.querySelectorAll("select")];
      const people = [...new Set(menus.map(({ value }) => value).filter(Boolean))];
      show(people);
      /** @type {any} */ (cell.children[menus.findIndex((menu) => menu === target)] ?? cell.lastChild).focus();
      decide((each) => keys.forEach((key) => (each.whose[key] = people)));
    });
    const said = kept.whose[keys[0]];
    show(said?.length ? said : JSON.parse(cell.dataset.answer ?? ""));
    if (said && String(said) !== String(now.whose[keys[0]])) decide((each) => keys.forEach((key) => (each.whose[key] = said)));
  }

  for (const [number, student] of Object.entries(students)) {
    const found = newest([...student.reads.map((key) => kept.students[key]), ...inFormat2(student)]);
    if (found.when > givenTo(number).when) give(number, found);
    const comment = /** @type {HTMLTextAreaElement} */ (part(`comment-${number}`));
    comment.value = givenTo(number).comment;
    comment.addEventListener("input", () => amend(number, { comment: comment.value, work: student.work }));
    if (student.task) takePoints(number);
  }
  questions.forEach((keys, at) => ask(keys, part(`whose-${at}`)));
  const menu = /** @type {HTMLSelectElement | null} */ (part("destination"));
  if (menu) {
    const choose = () => decide((each) => (each.destination = menu.value));
    const offered = [kept.destination, now.destination].find((each) => each && menu.querySelector(`[value="${each}"]`));
    menu.value = offered ?? menu.value;
    menu.addEventListener("change", choose);
    if (offered && offered !== now.destination) choose();
  }
  part("save").addEventListener("click", () => download("points.json", new Blob([JSON.stringify(now)])));
  part("no-script").hidden = true;
  report.body.classList.toggle("on-the-page", !!tell);
}
