// The live part of the teacher's page: who needs help, the slips that several share, and the grid.
import { ask, complain, keepShowing } from "./desk.js";
import { showDetail } from "./detail.js";
import { make, part } from "./dom.js";
import { _, ngettext } from "./words.js";

/**
 * @typedef {{key: string, name: string, hand: boolean, states: string}} Row
 * @typedef {{key: string, name: string, hand: boolean, exercise: string, slip: string, tries: number, minutes: number}} Need
 * @typedef {{slip: string, count: number, exercises: string[], example: [string, string]}} Shared
 * @typedef {{columns: {name: string, lesson: number | null}[], rows: Row[], help: Need[], slips: Shared[]}} Now
 */

const EVERY_MS = 600;
const STATES = [
  ["blank", "", _("to do")],
  ["written", "?", _("written, not checked")],
  ["failed", "✗", _("not right yet")],
  ["stuck", "!", _("stuck")],
  ["passed", "✓", _("right")],
];
const PROJECTOR = "tetris-edu projector";
/** @type {Now | null} */
let now = null;
let isGone = false;

/** It sends "now", with all that the server has said. */
export const news = new EventTarget();
/** @type {{lower: ((key: string) => void) | null}} */
export const actions = { lower: null };
export const isProjector = () => Boolean(sessionStorage[PROJECTOR]);

const handUp = () => make("mark", {}, _("Hand up"));

/** @param {Need} need */
function lineFor({ key, name, hand, exercise, slip, tries, minutes }) {
  const since = minutes ? _("{minutes} min", { minutes }) : _("just now");
  const about = [make("code", {}, exercise), slip, tries && _("failed checks: {count}", { count: tries }), since];
  const text = about.filter((each) => each && (each !== about[0] || exercise)).flatMap((each) => [" · ", each]);
  const open = make("button", { className: "line", disabled: !exercise }, hand ? handUp() : "", make("b", {}, name), ...text);
  open.onclick = () => showDetail({ key, name }, exercise, false);
  const done = make("button", { className: "link", ariaLabel: _("Helped {name}", { name }), onclick: () => actions.lower?.(key) }, _("Helped"));
  return make("li", {}, open, hand ? done : "");
}

/** @param {Shared} shared */
function slipFor({ slip, count, exercises, example: [key, exercise] }) {
  const open = make("button", { className: "link", ariaLabel: _("Show an example of {slip}", { slip }) }, _("Show an example"));
  open.onclick = () => showDetail({ key, name: now?.rows.find((row) => row.key === key)?.name ?? "" }, exercise, true);
  const students = ngettext("{count} student", "{count} students", count);
  const words = make("span", { className: "line" }, make("b", {}, slip), ` · ${students} · `, make("code", {}, exercises.join(", ")));
  return make("li", {}, words, open);
}

/** @param {Now["columns"]} columns */
function headFor(columns) {
  const lessons = [...new Set(columns.map(({ lesson }) => lesson))].map((lesson) => {
    const colSpan = columns.filter((column) => column.lesson === lesson).length;
    return make("th", { colSpan, className: "first" }, lesson === null ? _("Yours") : _("Lesson {number}", { number: lesson }));
  });
  const names = columns.map(({ name }, at) => make("th", { className: isFirst(columns, at) }, make("code", {}, name)));
  return [make("tr", {}, make("td", {}), ...lessons), make("tr", { className: "names" }, make("td", {}), ...names)];
}

/** @param {Now["columns"]} columns @param {number} at */
const isFirst = (columns, at) => (columns[at].lesson === columns[at - 1]?.lesson ? "" : "first");

/** @param {Row} row @param {Now["columns"]} columns @param {string} label */
function cellsFor(row, columns, label) {
  const cells = columns.map(({ name }, at) => {
    const [className, sign, words] = STATES[Number(row.states[at])];
    const title = `${label} · ${name} · ${words}`;
    const button = make("button", { className, title, ariaLabel: title, tabIndex: at ? -1 : 0 }, sign);
    button.onclick = () => showDetail(row, name, isProjector());
    return make("td", { className: isFirst(columns, at) }, button);
  });
  return [make("th", { scope: "row", title: label }, row.hand && !isProjector() ? handUp() : "", label), ...cells];
}

function draw() {
  if (!now) return;
  const { columns, help, slips } = now;
  const body = part("#grid tbody");
  // The order of the names would give them away.
  const rows = isProjector() ? [...now.rows].sort((a, b) => b.states.localeCompare(a.states)) : now.rows;
  keepShowing(part("#help ol"), isProjector() ? [] : help, (needs) => needs.map(lineFor));
  keepShowing(part("#shared ol"), slips, (each) => each.map(slipFor));
  keepShowing(part("#grid thead"), columns, headFor);
  while (body.rows.length > rows.length) body.deleteRow(-1);
  rows.forEach((row, at) => {
    const label = isProjector() ? String(at + 1) : row.name;
    keepShowing(body.rows[at] ?? body.insertRow(), [row, columns, label], () => cellsFor(row, columns, label));
  });
  part("#nothing").hidden = columns.length > 0;
  document.body.classList.toggle("projector", isProjector());
  part("#projector").ariaPressed = String(isProjector());
  news.dispatchEvent(new CustomEvent("now", { detail: now }));
}

export async function refresh() {
  try {
    now = await ask("now");
    if (isGone) complain("");
    isGone = false;
    draw();
  } catch (error) {
    isGone = true;
    complain(/** @type {Error} */ (error).message);
  }
}

part("#projector").addEventListener("click", () => {
  sessionStorage[PROJECTOR] = isProjector() ? "" : "on";
  draw();
});
part("#grid tbody").addEventListener("keydown", (/** @type {any} */ event) => {
  const step = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[/** @type {"ArrowUp"} */ (event.key)];
  const cell = event.target.closest("td");
  if (!step || !cell) return;
  event.preventDefault();
  part("#grid tbody").rows[cell.parentNode.sectionRowIndex + step[0]]?.cells[cell.cellIndex + step[1]]?.querySelector("button")?.focus();
});
(async () => {
  for (;;) await refresh().then(() => new Promise((done) => setTimeout(done, EVERY_MS)));
})();
