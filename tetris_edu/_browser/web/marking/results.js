// Shows the files that the grader makes, and saves them. The frames run no script of their own.
import { download, takeDecisions } from "../report.js";
import { _ } from "../words.js";

/** @typedef {{notes: string, warnings: string[], files: string[], pages: Record<string, string>, isNew: boolean}} Told */

const [REPORT, ALL_PAGES] = ["report.html", "all-feedback.html"];
const section = /** @type {HTMLElement} */ (document.getElementById("results"));
const list = /** @type {HTMLSelectElement} */ (section.querySelector("select"));
const [report, feedback] = section.querySelectorAll("iframe"); // two, so that the report stays as the teacher left it
const buttons = /** @type {NodeListOf<HTMLElement>} */ (section.querySelectorAll("[data-save]"));
const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {import("./sandbox.js").Grader | null} */
let grader = null;
/** @type {object | null} the teacher's latest decisions, until the grader has them */
let undecided = null;
let deciding = Promise.resolve();
let isSaved = true;

export const hasUnsaved = () => !isSaved;

/** Old results can be read, but not saved. @param {boolean} isStale */
export function showStale(isStale) {
  part("stale").hidden = !isStale;
  section.querySelectorAll("button").forEach((button) => (button.disabled = isStale));
}

/** @param {import("./sandbox.js").Grader} started @param {Told} told */
export async function showResults(started, told) {
  await load(report, await fileOf(REPORT, started));
  grader?.end();
  [grader, undecided, deciding, isSaved] = [started, null, Promise.resolve(), false];
  showStale(false);
  section.hidden = false;
  showTold(told);
  takeReport();
  await view(REPORT);
  section.querySelector("h2")?.focus({ preventScroll: true });
  section.scrollIntoView();
}

/** @param {Told} told */
function showTold({ notes, warnings, files, pages, isNew }) {
  part("notes").textContent = notes;
  part("warnings").textContent = warnings.join("\n");
  for (const button of buttons) button.hidden = !files.includes(button.dataset.save ?? "");
  const options = Object.entries(pages).map(([name, student]) => new Option(student, name));
  if (isNew) list.replaceChildren(new Option(_("The report"), REPORT), new Option(_("All pages"), ALL_PAGES), ...options);
}

/** The last line, since Python's errors come with a traceback. @param {unknown} error */
export const causeOf = (error) => String(error).trim().split("\n").at(-1) ?? "";

/** @param {unknown} error */
const showFailure = (error) => {
  part("warnings").textContent = _("That did not work. Mark the work again. The cause: {cause}", { cause: causeOf(error) });
};

/** Of many quick changes, as in typing, the grader hears the last. @param {object} decisions */
function decide(decisions) {
  [undecided, isSaved] = [decisions, false];
  deciding = deciding.then(async () => {
    if (!undecided || !grader) return;
    const asked = grader.ask({ decisions: undecided });
    undecided = null;
    const told = await asked;
    if (told.refused) throw new Error(told.refused);
    showTold(told);
    if (!told.isNew) return;
    const [top, focused] = [report.contentWindow?.scrollY ?? 0, report.contentDocument?.activeElement?.parentElement?.id];
    await load(report, await fileOf(REPORT));
    takeReport();
    report.contentDocument?.getElementById(focused ?? "")?.querySelector("select")?.focus();
    report.contentWindow?.scrollTo({ top });
  });
  deciding.catch(showFailure);
}

/** @param {string} name */
async function fileOf(name, from = grader) {
  const made = await from?.ask({ file: name });
  return new Blob([made.data], { type: name.endsWith(".html") ? "text/html" : "" });
}

/** As it is after all that the teacher has decided. @param {string} name */
const latest = (name) => deciding.then(() => fileOf(name));

/** Each page's own policy lets it fetch nothing. @param {HTMLIFrameElement} frame @param {Blob} page */
function load(frame, page) {
  URL.revokeObjectURL(frame.src);
  frame.src = URL.createObjectURL(page);
  return new Promise((resolve) => frame.addEventListener("load", resolve, { once: true }));
}

function takeReport() {
  const page = /** @type {Document} */ (report.contentDocument);
  page.addEventListener("click", follow);
  takeDecisions(page, decide);
}

/** @param {string} name */
async function view(name) {
  list.value = name;
  if (name !== REPORT) await load(feedback, await latest(name));
  feedback.hidden = list.value === REPORT;
  report.inert = !feedback.hidden;
}

/** A link in the report leads within it, or to a student's page. @param {MouseEvent} event */
function follow(event) {
  const address = /** @type {Element} */ (event.target).closest("a")?.getAttribute("href");
  if (!address || address.startsWith("#")) return;
  event.preventDefault();
  view(decodeURIComponent(address)).catch(showFailure);
  list.focus(); // by which they come back
}

/** @param {string} name */
async function save(name) {
  download(name, await latest(name));
  isSaved = true;
}

list.addEventListener("change", () => view(list.value).catch(showFailure));
part("print").addEventListener("click", () => view(ALL_PAGES).then(() => feedback.contentWindow?.print(), showFailure));
for (const button of buttons) button.addEventListener("click", () => save(button.dataset.save ?? "").catch(showFailure));
