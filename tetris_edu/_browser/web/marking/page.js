// The marking page: takes the teacher's choices, runs the grader, and shows how far it has got.
import { chooser, topsOf } from "./chooser.js";
import { hasUnsaved, showResults, showStale } from "./results.js";
import { fetchParts, runGrader } from "./sandbox.js";

const MOST_JOBS = 4; // students marked at once; each Python takes some 200 MB
const part = (/** @type {string} */ id) => /** @type {any} */ (document.getElementById(id));
const form = /** @type {HTMLFormElement} */ (part("choices"));
const choosers = Object.fromEntries(["work", "roster", "exercises"].map((id) => [id, chooser(part(id))]));
let parts = fetchParts().catch(() => null); // while the teacher chooses
/** @type {(() => void) | null} */
let endGrader = null;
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
  endGrader?.();
  endGrader = null;
  showBusy(false);
  say(text, isBad);
}

/** The files, each in a folder for its purpose, and teacher.py's Choices. */
function order() {
  const values = new FormData(form);
  /** @type {[string, File][]} */
  const given = [];
  /** The path of what was chosen there. Several things get a folder that holds them. @param {string} place */
  function pathOf(place) {
    const chosen = choosers[place]();
    const [top, ...others] = topsOf(chosen);
    const folder = others.length ? `${place}/hand-ins` : place;
    for (const [path, file] of chosen) given.push([`${folder}/${path}`, file]);
    return others.length ? folder : top ? `${folder}/${top}` : "";
  }
  const choices = {
    work: pathOf("work"),
    roster: pathOf("roster"),
    exercises: pathOf("exercises"),
    column: String(values.get("column")).trim(),
    lessons: values.getAll("lesson").map(Number),
    seconds: Number(values.get("seconds")),
    megabytes: Number(values.get("megabytes")),
    jobs: Math.min(navigator.hardwareConcurrency || 1, MOST_JOBS),
  };
  return { given, choices };
}

/** The files and the choices, as a list of things that can be compared. */
function inputs() {
  const { given, choices } = order();
  return [JSON.stringify(choices), given.length, ...given.flat()];
}

function noticeChange() {
  const isStale = !!shownFor && inputs().some((input, at) => input !== shownFor?.[at]);
  say(isStale ? "The results below are out of date. Mark the work again." : "");
  showStale(isStale);
}

async function mark() {
  const [{ given, choices }, marked] = [order(), inputs()];
  if (!choices.work) return say("Choose the hand-ins first.", true);
  if (!choices.lessons.length && !choices.exercises) return say("Choose at least one lesson.", true);
  showBusy(true);
  say("Starting Python…");
  const waiting = (endGrader = () => {});
  const fetched = await (parts = parts.then((found) => found ?? fetchParts()).catch(() => null));
  if (endGrader !== waiting) return; // it was stopped meanwhile
  if (!fetched) return finish("Part of this page did not arrive. Check your internet, and reload the page.", true);
  const files = new Map();
  endGrader = runGrader({ parts: fetched, given, choices }, (news) => {
    if (news.name) {
      files.set(news.name, { student: news.student, blob: new Blob([news.data]) });
    } else if (news.total) {
      Object.assign(part("progress"), { max: news.total, value: news.done });
      say(`Marked ${news.done} of ${news.total}. Keep this page open.`);
    } else if (news.notes) {
      finish("The marking has finished.");
      shownFor = marked;
      showResults(files, news);
    } else if (news.refused) {
      finish(`Nothing was marked: ${news.refused}`, true);
    } else {
      console.error(news.failed);
      const advice = "If a file has changed since you chose it, choose it again. Or close other tabs, and try again.";
      finish(`The marking broke off. ${advice} The cause: ${news.failed.trim().split("\n").at(-1)}`, true);
    }
  });
}

form.addEventListener("submit", (event) => (event.preventDefault(), mark()));
form.addEventListener("input", noticeChange);
form.addEventListener("invalid", () => (part("more").open = true), true);
part("stop").addEventListener("click", () => finish("Stopped before the end."));
addEventListener("beforeunload", (event) => (endGrader || hasUnsaved()) && event.preventDefault());
addEventListener("dragover", (event) => {
  if (event.defaultPrevented || !event.dataTransfer) return;
  event.preventDefault(); // or a file that misses its place would be opened instead of this page
  event.dataTransfer.dropEffect = "none";
});
part("fields").disabled = part("mark").disabled = false;
