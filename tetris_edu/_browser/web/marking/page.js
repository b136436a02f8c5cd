// The marking page: takes the teacher's choices, runs the grader, and shows how far it has got.
import { keptDecisions } from "../report.js";
import { _ } from "../words.js";
import { chooser, topsOf } from "./chooser.js";
import { causeOf, hasUnsaved, showResults, showStale } from "./results.js";
import { fetchParts, startGrader } from "./sandbox.js";

const MOST_JOBS = 4; // students marked at once; each Python takes some 200 MB
const PLACES = ["work", "roster", "exercises", "points"];
const part = (/** @type {string} */ id) => /** @type {any} */ (document.getElementById(id));
const form = /** @type {HTMLFormElement} */ (part("choices"));
const choosers = Object.fromEntries(PLACES.map((id) => [id, chooser(part(id))]));
let parts = fetchParts().catch(() => null); // while the teacher chooses
/** @type {import("./sandbox.js").Grader | null} the one that is marking now */
let grader = null;
const { name: ownName, text: ownText } = part("exercises").dataset; // the exercises that this site hands out
const sitesExercises = ownName ? new File([ownText], ownName) : null;
/** @type {unknown[] | null} */
let shownFor = null; // what the results were made from

/** @param {string} text @param {boolean} [isBad] */
function say(text, isBad = false) {
  Object.assign(part("status"), { textContent: text, className: isBad ? "bad" : "" });
}

/** @param {boolean} isBusy */
function showBusy(isBusy) {
  const hadFocus = form.contains(document.activeElement);
  part("fields").disabled = part("mark").hidden = isBusy;
  part("stop").hidden = part("progress").hidden = !isBusy;
  part("progress").removeAttribute("value");
  if (hadFocus) part(isBusy ? "stop" : "mark").focus();
}

/** @param {string} text @param {boolean} [isBad] */
function finish(text, isBad) {
  grader?.end();
  grader = null;
  showBusy(false);
  say(text, isBad);
}

/** The files, each in a folder for its purpose, and page.py's Form. */
function order() {
  const values = new FormData(form);
  /** @type {[string, File][]} */
  const given = [];
  /** The path of what was chosen there. Several things get a folder that holds them. @param {string} place */
  function pathOf(place) {
    let chosen = choosers[place]();
    if (place === "exercises" && !chosen.length && sitesExercises) chosen = [[ownName, sitesExercises]];
    const [top, ...others] = topsOf(chosen);
    const folder = others.length ? `${place}/hand-ins` : place;
    for (const [path, file] of chosen) given.push([`${folder}/${path}`, file]);
    return others.length ? folder : top ? `${folder}/${top}` : "";
  }
  const ticked = values.getAll("lesson").map(Number);
  const choices = {
    ...Object.fromEntries(PLACES.map((place) => [place, pathOf(place)])),
    column: String(values.get("column")).trim(),
    lessons: values.has("only-own") ? [] : ticked.length ? ticked : null,
    title: topsOf(choosers.work()).length > 1 ? _("hand-ins") : "",
    language: document.documentElement.dataset.language,
  };
  const limits = { seconds: Number(values.get("seconds")), megabytes: Number(values.get("megabytes")) };
  return { given, form: /** @type {Record<string, any>} */ (choices), limits };
}

/** The files and the choices, as a list of things that can be compared. */
function inputs() {
  const { given, ...choices } = order();
  return [JSON.stringify(choices), given.length, ...given.flat()];
}

function noticeChange() {
  const isStale = !!shownFor && inputs().some((input, at) => input !== shownFor?.[at]);
  say(isStale ? _("The results below are out of date. Mark the work again.") : "");
  showStale(isStale);
}

/** @param {number} done @param {number} total */
function showProgress(done, total) {
  if (!grader) return;
  Object.assign(part("progress"), { max: total, value: done });
  say(_("Marked {done} of {total}. Keep this page open.", { done, total }));
}

async function mark() {
  const [first, marked] = [order(), inputs()];
  if (!first.form.work) return say(_("Choose the hand-ins first."), true);
  if (first.form.lessons?.length === 0 && !first.form.exercises) return say(_("Choose your file of exercises first."), true);
  showBusy(true);
  say(_("Starting Python…"));
  const waiting = (grader = { ask: async () => {}, end() {} });
  const fetched = await (parts = parts.then((found) => found ?? fetchParts()).catch(() => null));
  if (grader !== waiting) return; // it was stopped meanwhile
  if (!fetched) return finish(_("Part of this page did not arrive. Check your internet, and reload the page."), true);
  const jobs = Math.min(navigator.hardwareConcurrency || 1, MOST_JOBS);
  const started = (grader = startGrader({ ...first, parts: fetched, jobs }, showProgress));
  try {
    const told = await started.ask({ decisions: keptDecisions() });
    if (told.refused) return finish(_("Nothing was marked: {why}", { why: told.refused }), true);
    await showResults(started, told);
    [grader, shownFor] = [null, marked]; // it lives on, to make the files again when the teacher decides something
    finish(_("The marking has finished."));
  } catch (error) {
    console.error(error);
    const text = _(
      "The marking broke off. If a file has changed since you chose it, choose it again. Or close other tabs, and try again. The cause: {cause}",
      { cause: causeOf(error) },
    );
    finish(text, true);
  }
}

form.addEventListener("submit", (event) => (event.preventDefault(), mark()));
form.addEventListener("input", noticeChange);
form.addEventListener("invalid", () => (part("more").open = true), true);
part("stop").addEventListener("click", () => finish(_("Stopped before the end.")));
addEventListener("beforeunload", (event) => (grader || hasUnsaved()) && event.preventDefault());
addEventListener("dragover", (event) => {
  if (event.defaultPrevented || !event.dataTransfer) return;
  event.preventDefault(); // or a file that misses its place would be opened instead of this page
  event.dataTransfer.dropEffect = "none";
});
part("fields").disabled = part("mark").disabled = false;
