// One student's code and card. Both are theirs to write, so only words and pictures are taken from them.
import { ask, complain } from "./desk.js";
import { make, part } from "./dom.js";
import { _ } from "./words.js";

const HELP = {
  steps: _("They have stepped through it."),
  hint: _("They have seen a hint."),
  puzzle: _("They have opened the puzzle."),
  solution: _("They have seen the solution."),
};
const PICTURE = /^data:image\/(png|svg\+xml);base64,[\w+/=]*$/;
const dialog = part("#detail");

/** The student and the exercise that are shown. */
export const shown = { student: "", exercise: "" };

/** A parsed document runs nothing and fetches nothing. @param {string} html @param {(text: string) => string} hide */
function cardFrom(html, hide) {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const other of body.querySelectorAll(".tetris-calls, .tetris-rungs, details, script, style")) other.remove();
  const textOf = (/** @type {Element | null} */ element) => hide(element?.textContent ?? "");
  return [...body.querySelectorAll(".tetris-title, p, pre, .tetris-panel")].slice(0, 40).map((each) => {
    if (!each.matches(".tetris-panel")) return make(each.matches("p, pre") ? each.localName : "h3", {}, textOf(each));
    const [src, alt] = ["src", "alt"].map((name) => each.querySelector("img")?.getAttribute(name) ?? "");
    const picture = PICTURE.test(src) ? make("img", { src, alt: hide(alt) }) : "";
    return make("figure", {}, make("b", {}, textOf(each.firstElementChild)), picture, make("div", {}, textOf(each.lastElementChild)));
  });
}

/** Comments go, and so does each word of the student's name. @param {string} name */
function withoutName(name) {
  const words = name.match(/[\p{L}\p{M}]{2,}/gu) ?? [];
  const named = new RegExp(`(?<![a-z])(${[...words, "(?!)"].join("|")})(?![a-z(])`, "giu");
  return (/** @type {string} */ text) => text.replace(/(^|[ \t]+)#.*/gm, "").replace(named, "…");
}

/**
 * @param {{key: string, name: string}} student
 * @param {string} exercise
 * @param {boolean} isExample which shows no name
 */
export async function showDetail({ key, name }, exercise, isExample) {
  const told = await ask(`cell?${new URLSearchParams({ student: key, exercise })}`).catch((error) => void complain(error.message));
  if (!told) return;
  const hide = isExample ? withoutName(name) : (/** @type {string} */ text) => text;
  const facts = [
    told.failed && _("Failed checks: {count}.", { count: told.failed }),
    HELP[/** @type {"hint"} */ (told.help)],
    told.is_changed && _("The code has changed since this check."),
  ];
  Object.assign(shown, { student: key, exercise });
  part("#detail-title").textContent = [isExample ? "" : name, exercise, told.slip].filter(Boolean).join(" · ");
  part("#facts").textContent = isExample ? "" : facts.filter(Boolean).join(" ");
  part("#source").textContent = hide(told.code ?? "") || _("Nothing is written yet.");
  part("#card").replaceChildren(...cardFrom(told.card ?? "", hide));
  dialog.classList.toggle("example", isExample);
  dialog.dispatchEvent(new CustomEvent("shown", { detail: told }));
  dialog.showModal();
}

part("#close").onclick = () => dialog.close();
// While an input method is composing, Escape is its key, and must not close the dialog.
dialog.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
  if (event.key === "Escape" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
});
