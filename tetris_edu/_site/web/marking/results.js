// Shows the files that the grader made, and saves them. The frames run no script of their own.
import { download, takePoints } from "../points.js";

/** @typedef {Map<string, {student: string, blob: Blob}>} Made by the name that the command gives each */

const REPORT = "report.html";
const section = /** @type {HTMLElement} */ (document.getElementById("results"));
const list = /** @type {HTMLSelectElement} */ (section.querySelector("select"));
const [report, feedback] = section.querySelectorAll("iframe"); // two, so that the report stays as the teacher left it
const closing = /** @type {HTMLElement} */ (section.querySelector("#closing"));
const buttons = /** @type {NodeListOf<HTMLElement>} */ (section.querySelectorAll("[data-save]"));
/** @type {Made} */
let made = new Map();
let isSaved = true;

export const hasUnsaved = () => !isSaved;

/** @param {Made} files @param {string[]} notes */
export function showResults(files, notes) {
  [made, isSaved] = [files, false];
  const pages = [...files].filter(([, { student }]) => student).map(([name, { student }]) => new Option(student, name));
  pages.sort((one, other) => one.text.localeCompare(other.text));
  list.replaceChildren(new Option("The report", REPORT), ...pages);
  for (const button of buttons) button.hidden = !files.has(button.dataset.save ?? "");
  /** @type {HTMLElement} */ (section.querySelector("#notes")).textContent = notes.join(" ");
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

report.addEventListener("load", () => {
  const page = /** @type {Document} */ (report.contentDocument);
  page.addEventListener("click", follow);
  takePoints(page);
  closing.hidden = !page.getElementById("closing");
});
closing.querySelector("button")?.addEventListener("click", () => {
  view(REPORT);
  report.contentDocument?.getElementById("closing")?.scrollIntoView();
  report.contentDocument?.getElementById("save-points")?.focus({ preventScroll: true });
});
list.addEventListener("change", () => view(list.value));
for (const button of buttons) button.addEventListener("click", () => save(button.dataset.save ?? ""));
