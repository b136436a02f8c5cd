// Shows the files that the grader made, and saves them. The frames run no script of their own.
import { download, takePoints } from "../points.js";

/** @typedef {Map<string, {student: string, blob: Blob}>} Made by the name that the command gives each */

const REPORT = "report.html";
const section = /** @type {HTMLElement} */ (document.getElementById("results"));
const list = /** @type {HTMLSelectElement} */ (section.querySelector("select"));
const [report, feedback] = section.querySelectorAll("iframe"); // two, so that the report stays as the teacher left it
const buttons = /** @type {NodeListOf<HTMLElement>} */ (section.querySelectorAll("[data-save]"));
const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {Made} */
let made = new Map();
let isSaved = true;
let stillToMark = 0; // closing tasks

export const hasUnsaved = () => !isSaved;

/** Old results can be read, but not saved. @param {boolean} isStale */
export function showStale(isStale) {
  part("stale").hidden = !isStale;
  for (const place of [section, report.contentDocument]) {
    place?.querySelectorAll("button").forEach((button) => (button.disabled = isStale));
  }
}

/** @param {Made} files @param {{notes: string[], warnings: string[]}} told */
export function showResults(files, { notes, warnings }) {
  [made, isSaved] = [files, false];
  const pages = [...files].filter(([, { student }]) => student).map(([name, { student }]) => new Option(student, name));
  pages.sort((one, other) => one.text.localeCompare(other.text));
  list.replaceChildren(new Option("The report", REPORT), ...pages);
  for (const button of [...buttons, part("closing")]) button.hidden = true; // until the report says which are wanted
  part("notes").textContent = notes.join(" ");
  part("warnings").textContent = warnings.join("\n");
  showStale(false);
  section.hidden = false;
  load(report, REPORT);
  view(REPORT);
  section.querySelector("h2")?.focus({ preventScroll: true });
  section.scrollIntoView();
}

/** Each page's own policy lets it fetch nothing. @param {HTMLIFrameElement} frame @param {string} name */
function load(frame, name) {
  URL.revokeObjectURL(frame.src);
  frame.src = URL.createObjectURL(new Blob([made.get(name)?.blob ?? ""], { type: "text/html" }));
}

/** @param {string} name */
function view(name) {
  list.value = name;
  feedback.hidden = name === REPORT;
  report.inert = !feedback.hidden;
  if (!feedback.hidden) load(feedback, name);
}

/** A link in the report leads within it, or to a student's page. @param {MouseEvent} event */
function follow(event) {
  const address = /** @type {Element} */ (event.target).closest("a")?.getAttribute("href");
  if (!address || address.startsWith("#")) return;
  event.preventDefault();
  view(decodeURIComponent(address));
  list.focus(); // by which they come back
}

/** @param {string} name */
function save(name) {
  download(name, made.get(name)?.blob ?? new Blob());
  isSaved = true;
}

/** The report's own button for the file that has the closing task's points. */
const pointsButton = () =>
  /** @type {HTMLElement | null | undefined} */ (report.contentDocument?.querySelector("#save-gradebook, #save-points"));

/** With a closing task, the only gradebook on offer is the one with its points. */
function showButtons() {
  const hasPoints = !!pointsButton();
  part("closing").hidden = !hasPoints;
  for (const button of buttons) {
    const name = button.dataset.save ?? "";
    button.hidden = !made.has(name) || (hasPoints && name === "gradebook.csv");
    if (name !== "marks.zip") continue;
    button.textContent = hasPoints ? "Save a zip, without the points" : "Save everything (zip)";
    button.classList.toggle("quiet", hasPoints);
  }
}

report.addEventListener("load", () => {
  const page = /** @type {Document} */ (report.contentDocument);
  page.addEventListener("click", follow);
  takePoints(page, (left) => {
    stillToMark = left;
    part("closing").textContent = left ? "Give the closing task's points" : (pointsButton()?.textContent ?? "");
  });
  showButtons();
});
part("closing").addEventListener("click", () => {
  view(REPORT);
  report.contentDocument?.getElementById("closing")?.scrollIntoView();
  pointsButton()?.focus({ preventScroll: true });
  if (stillToMark) return;
  pointsButton()?.click();
  isSaved = true;
});
list.addEventListener("change", () => view(list.value));
for (const button of buttons) button.addEventListener("click", () => save(button.dataset.save ?? ""));
