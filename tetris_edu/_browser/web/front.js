// The front page: how far this student has got, and who else works in this browser.
import { make, part } from "./dom.js";
import { ago, remind, say, sayLimits, WORDS } from "./notices.js";
import { entryOf } from "./my_work/record.js";
import { savedFiles } from "./store.js";
import { choose, current, IN_CLASS, nameOf, remember, students } from "./students.js";
import { pageNamed } from "./language.js";
import { _ } from "./words.js";

const addressOf = (/** @type {string} */ path) => `${pageNamed("notebooks/index")}?path=${encodeURIComponent(path)}`;

/** The exercises that a stored notebook's record ticks. Format 2 had only a list of names. @param {any} notebook */
function ticksIn(notebook) {
  const notes = notebook?.metadata?.tetris_edu ?? {};
  const cells = /** @type {any[]} */ (Array.isArray(notebook?.cells) && !notes.task ? notebook.cells : []);
  const boxes = cells.map((cell) => ({ type: cell?.cell_type, text: [cell?.source].flat().join("") }));
  const listed = /** @type {string[]} */ (Array.isArray(notes.passed) && !notes.task ? notes.passed : []);
  const verdictOf = (/** @type {string} */ name) => entryOf(notes, name, boxes).verdict || (listed.includes(name) && "passed");
  return [...Object.keys(notes.progress ?? {}), ...listed].filter((name) => verdictOf(name) === "passed");
}

/** @param {any} notebook */
const checkedAt = (notebook) =>
  Math.max(0, ...Object.values(notebook?.metadata?.tetris_edu?.progress ?? {}).map((entry) => Number(entry?.when) || 0));

/** @param {import("./students.js").Student} student */
async function showProgress(student) {
  const notebooks = (await savedFiles(student).catch(() => [])).filter(
    ({ path }) => path.endsWith(".ipynb") && !path.startsWith("tetris-history/"),
  );
  if (student.id !== current().id) return; // another was chosen meanwhile
  const passedIn = new Map(notebooks.map(({ path, content }) => [path, ticksIn(content)]));
  const passed = new Set([...passedIn.values()].flat()); // a copy counts too, as it does for the grader
  const lessons = [...document.querySelectorAll("li")]
    .filter(({ dataset }) => dataset.file)
    .map((card) => {
      const { file: given = "", name = "", exercises = "" } = card.dataset;
      const names = exercises.split(" ").filter(Boolean);
      const right = names.map((exercise) => passed.has(exercise));
      const ticks = (/** @type {string} */ path) => names.filter((exercise) => passedIn.get(path)?.includes(exercise)).length;
      const file = [given, ...passedIn.keys()].sort((a, b) => ticks(b) - ticks(a))[0]; // they may have renamed it
      Object.assign(part("a", card), { href: addressOf(file) });
      const count = right.filter(Boolean).length;
      const started = notebooks.some(({ path }) => path === file);
      card.querySelectorAll("i").forEach((pip, at) => pip.classList.toggle("right", right[at]));
      card.classList.toggle("done", count > 0 && count === right.length);
      part("b", card).textContent = count ? _("{count} of {all} right", { count, all: right.length }) : started ? _("Opened") : "";
      return { card, file, name, count, all: right.length };
    });

  const lastChecked = [...notebooks].sort((a, b) => checkedAt(b.content) - checkedAt(a.content))[0]?.path; // on another computer
  const latest = lessons.findIndex(({ file }) => file === (student.lesson ?? lastChecked));
  const next = [...lessons.slice(Math.max(latest, 0)), ...lessons].find(({ count, all }) => count < all);
  const { card, file, name } = next ?? lessons.filter(({ all }) => all).at(-1) ?? lessons[0];
  const right = lessons.reduce((sum, { count }) => sum + count, 0);
  card.classList.toggle("next", Boolean(next));
  const goOn = notebooks.length ? _("Continue with {lesson}", { lesson: name }) : _("Start with {lesson}", { lesson: name });
  Object.assign(part("#go"), { href: addressOf(file), textContent: next ? goOn : _("Play again in {lesson}", { lesson: name }) });
  part("#keep").href = addressOf(file);
  part("#total").textContent = right
    ? _("Exercises right: {count} of {all}", { count: right, all: lessons.reduce((sum, { all }) => sum + all, 0) })
    : "";

  const others = notebooks.filter(({ path }) => !lessons.some((lesson) => lesson.file === path));
  part("#others").hidden = !others.length;
  part("#others ul").replaceChildren(
    ...others.map(({ path }) => make("li", {}, make("a", { href: addressOf(path) }, path))),
  );
  if (!IN_CLASS) part("#who").hidden = !student.name && !notebooks.length && students().length === 1;
}

/** @param {import("./students.js").Student} student */
function showKeeping({ zipped }) {
  part("#kept").textContent = zipped ? _("You last downloaded your work {when}.", { when: ago(zipped) }) : "";
}

/** @param {import("./students.js").Student} me */
function showStudents(me) {
  part("#who span").textContent = me.name ? _("This is {name}'s work.", { name: me.name }) : _("Somebody has already worked here.");
  const rows = students().map((student) => {
    const about = student.checked ? " " + _("last worked {when}", { when: ago(student.checked) }) : "";
    const change = make("button", { className: "button quiet", onclick: () => changeTo(student.id) }, _("That is me"));
    change.ariaLabel = _("Go on as {name}", { name: nameOf(student) });
    const label = make("span", {}, make("b", {}, nameOf(student)), about);
    return make("li", {}, label, student.id === me.id ? make("em", {}, _("Working now")) : change);
  });
  part("#students ul").replaceChildren(...(rows.length > 1 || me.name ? rows : []));
}

/** @param {string} id */
function changeTo(id) {
  choose(id);
  scrollTo(0, 0);
  show().then(() => part("#go").focus());
}

async function show() {
  const student = current();
  showStudents(student);
  say("reminder", "");
  remind(student, () => location.assign(`${part("#keep").getAttribute("href")}#download`));
  showKeeping(student);
  await showProgress(student);
}

/** @param {Event} event */
function addStudent(event) {
  event.preventDefault();
  const box = /** @type {HTMLInputElement} */ (part("#students input"));
  const name = box.value.trim();
  const namesake = students().find((student) => student.name?.toLowerCase() === name.toLowerCase());
  box.setCustomValidity(namesake ? _('That name is in the list. Press "That is me", or add your family name.') : "");
  box.addEventListener("input", () => box.setCustomValidity(""), { once: true });
  if (!box.reportValidity()) return;
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  remember({ id, name });
  box.value = "";
  changeTo(id);
}

if (location.hash === "#missing") say("missing", WORDS.missing, "ask");
if (location.hash === "#moved") say("moved", WORDS.moved, "ask");
sayLimits();
if (IN_CLASS) {
  (await import("./class/front.js")).attendFront(() => showProgress(current()));
} else {
  part("#students form").addEventListener("submit", addStudent);
  addEventListener("pageshow", ({ persisted }) => persisted && show()); // by the Back button
  show();
}
