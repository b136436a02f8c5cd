// What the teacher can change in a class: its students, its lessons, comments and marks.
import { ask, complain, keepShowing, request } from "./desk.js";
import { shown } from "./detail.js";
import { make, part } from "./dom.js";
import { actions, isProjector, news, refresh } from "./live.js";
import { showResults } from "./marking/results.js";
import { _ } from "./words.js";

const all = (/** @type {string} */ selector) => /** @type {any[]} */ ([...document.querySelectorAll(selector)]);
const ticked = (/** @type {string} */ name) => all(`[name=${name}]:checked`).map(({ value }) => Number(value));
let choosing = 0; // changes of the choices that are on their way

/** Gives the answer, or nothing if it was refused. @param {string} action @param {object} facts */
async function act(action, facts) {
  complain("");
  const reply = await ask(`do/${action}`, facts).catch((error) => void complain(error.message));
  await refresh();
  return reply;
}

/** @param {string} id */
function show(id) {
  for (const button of all("[data-show]")) {
    button.ariaPressed = String(button.dataset.show === id);
    part(`#${button.dataset.show}`).hidden = button.dataset.show !== id;
  }
}

/** @param {string[]} facts */
function rowFor([student, name, code]) {
  /** @param {string} label @param {() => unknown} onclick */
  const button = (label, onclick) => make("button", { className: "link", ariaLabel: `${label}: ${name}`, onclick }, label);
  const rename = () => {
    const typed = prompt(_("Type this student's name."), name);
    if (typed) act("rename", { student, name: typed });
  };
  const reset = () =>
    confirm(_("Give {name} a new code? The old one stops working, and they are signed out.", { name })) && act("reset", { student });
  const remove = () =>
    confirm(_('Take {name} out of the class? Their work is kept in the folder "removed".', { name })) && act("remove", { student });
  const print = () => open(new URL(`slips?student=${student}`, import.meta.url));
  const buttons = [button(_("Print their code"), print), button(_("New code"), reset), button(_("Rename"), rename), button(_("Remove"), remove)];
  return make("tr", {}, make("th", { scope: "row" }, name), make("td", {}, make("code", {}, code)), make("td", {}, ...buttons));
}

async function choose() {
  choosing++;
  await act("choose", { lessons: ticked("open"), solutions: part("#solutions").checked, is_open: part("#is-open").checked });
  choosing--;
}

async function mark() {
  const [button, status] = [part("#mark button"), part("#status")];
  button.disabled = true;
  status.textContent = _("Starting Python…");
  const told = await act("mark", { lessons: ticked("lesson"), column: part("[name=column]").value });
  button.disabled = false;
  status.textContent = told ? _("The marking has finished. Your points and comments are kept in the class's folder.") : "";
  if (!told) return;
  /** @param {any} order */
  const askGrader = async ({ file, decisions }) =>
    file ? { data: await (await request(`result?${new URLSearchParams({ name: file })}`)).arrayBuffer() } : ask("do/decide", { decisions });
  part("#release").hidden = false;
  await showResults({ ask: askGrader, end() {} }, told);
}

/** @param {string} selector @param {(form: any) => unknown} submit */
const onSubmit = (selector, submit) =>
  part(selector).addEventListener("submit", (/** @type {Event} */ event) => (event.preventDefault(), submit(event.target)));

news.addEventListener("now", (event) => {
  const { addresses, lessons, solutions, is_open: isOpen, codes, rows, marked, is_released: isReleased } = /** @type {CustomEvent} */ (event).detail;
  keepShowing(part("#address"), addresses[0], (address) => [address.replace(/^http:\/\/|\/$/g, "")]);
  keepShowing(part("#addresses"), addresses, (each) => [each.join("  ")]);
  const students = isProjector() ? [] : rows.map((/** @type {any} */ { key, name }) => [key, name, codes[key]]);
  keepShowing(part("#people tbody"), students, (each) => each.map(rowFor));
  if (isProjector()) show("now");
  const [done, total] = marked;
  if (part("#mark button").disabled && total) part("#status").textContent = _("Marked {done} of {total}.", { done, total });
  part("#withdraw").hidden = !isReleased;
  if (choosing) return;
  for (const box of all("[name=open]")) box.checked = lessons.includes(Number(box.value));
  [part("#solutions").checked, part("#is-open").checked] = [solutions, isOpen];
});
actions.lower = (student) => act("lower", { student });
for (const button of all("[data-show]")) button.onclick = () => (complain(""), show(button.dataset.show));
for (const box of all("[name=open], #solutions, #is-open")) box.onchange = choose;
onSubmit("#add", async (form) => (await act("add", { name: form.elements.name.value })) && form.reset());
onSubmit("#mark", mark);
part("#release").onclick = async () => {
  const reply = await act("release", {});
  if (reply) part("#status").textContent = _("Students who can now read their page: {count}. After a change, give it again.", reply);
};
part("#withdraw").onclick = () => act("withdraw", {}).then(() => (part("#status").textContent = ""));

// A comment that was typed is sent, however the dialog is closed.
const [box, said] = [part("#comment textarea"), part("#comment [role=status]")];
async function sendComment() {
  const text = box.value;
  if (text === box.defaultValue) return true;
  const isSent = Boolean(await act("comment", { ...shown, text }));
  if (isSent) box.defaultValue = text;
  said.textContent = isSent ? "" : part("#trouble").textContent;
  return isSent;
}
part("#detail").addEventListener("shown", (/** @type {CustomEvent} */ { detail }) => {
  box.value = box.defaultValue = part("#detail").classList.contains("example") ? "" : detail.comment;
  said.textContent = "";
});
part("#detail").addEventListener("close", async () => (await sendComment()) || part("#detail").showModal());
onSubmit("#comment", () => part("#detail").close());
