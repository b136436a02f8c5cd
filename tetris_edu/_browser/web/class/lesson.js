// What a lesson gets in a class: the teacher's computer keeps it, and the teacher can be asked and can answer.
import { make } from "../dom.js";
import { documentsOf } from "../my_work/documents.js";
import { boxesIn, placeOf } from "../my_work/record.js";
import { say } from "../notices.js";
import { save, whenLeaving } from "../saving.js";
import { current, sitting } from "../students.js";
import { ask } from "./server.js";
import { signOut, watchSitting } from "./sitting.js";
import { Sync } from "./sync.js";
import { _ } from "../words.js";

const NO_SOLUTIONS = ".tetris-edu-no-solutions"; // as in _notebooks/handout.py
const WORDS = {
  sending: _("Saving…"),
  unsent: _("Not sent yet"),
  raise: _("Ask for help"),
  lower: _("Your hand is up"),
  signOut: _("Sign out"),
  stay: _("No other page can open until your teacher's computer is back. You can go on with this one."),
  from: _("Your teacher says:"),
  comment: (/** @type {string} */ name) => _("Your teacher has written to you about {name}.", { name }),
};

/** The work is fetched before JupyterLite opens any of it. */
export async function fetchWork() {
  const sync = new Sync(current(), new URLSearchParams(location.search).get("path") ?? "");
  await sync.round();
  sync.replaceOpen = async () => {};
  return sync;
}

/** For every page of JupyterLite's. @param {any} app @param {import("../drive.js").Drive} drive @param {Sync} sync */
export function keepInClass(app, drive, sync) {
  watchSitting(sync, () => save(app));
  app.serviceManager.contents.fileChanged.connect((/** @type {unknown} */ _sender, /** @type {any} */ { type, oldValue }) =>
    sync.changed(["delete", "rename"].includes(type) ? oldValue?.path : ""),
  );
  drive.addEventListener("stored", (event) => {
    for (const [path, data] of /** @type {CustomEvent} */ (event).detail) sync.changed(data ? "" : path);
  });
  const share = () => drive.share().catch(() => {});
  const followSolutions = () => {
    const markers = sync.state?.solutions ? [] : [NO_SOLUTIONS];
    if (markers.length !== drive.markers.length) Object.assign(drive, { markers }) && share();
  };
  sync.addEventListener("taken", share);
  sync.addEventListener("change", followSolutions);
  followSolutions();
  addEventListener("beforeunload", (event) => sync.trouble?.status !== 401 && sitting() && sync.sent !== sync.changes && event.preventDefault(), true);
  whenLeaving(async (address) => {
    await sync.round();
    if (sync.trouble?.status !== 0) return sitting()?.address || address;
    say("stay", WORDS.stay, "ask");
    return null;
  });
}

/** @param {any} app @param {import("../my_work/page.js").Page} page @param {Sync} sync */
export function attendInClass(app, page, sync) {
  const { bar } = page;
  const hand = make("button", { type: "button", className: "hand" });
  const out = make("button", { type: "button", onclick: () => signOut(sync, () => save(app)) }, WORDS.signOut);
  const who = make("b", { className: "who" });
  hand.onclick = async () => {
    const boxes = boxesIn(page.notebook).slice(0, (page.boxes?.view.activeCellIndex ?? 0) + 1);
    const exercise = boxes.reverse().find(({ notes }) => notes.exercise)?.notes.exercise ?? "";
    await ask("hand", { is_up: !sync.state?.has_hand_up, exercise }).catch((error) => say("stay", error.message, "ask"));
    await sync.round();
  };
  bar.name.hidden = true;
  bar.name.after(hand, who, out);
  bar.part(".more").prepend(bar.part("[data-do=download]"), bar.part("[data-do=choose]"));
  page.notSavedYet = () => {
    if (sync.sent === sync.changes && !sync.refused.has(page.context.path)) return "";
    return sync.trouble || sync.sent === sync.changes ? WORDS.unsent : WORDS.sending;
  };
  sync.replaceOpen = (write) => page.replaceFile(write);
  page.context.pathChanged.connect(() => (sync.open = page.context.path));

  let known = sync.state?.comments ?? {};
  function show() {
    const { comments = {}, has_hand_up: isUp = false, name = "" } = sync.state ?? {};
    Object.assign(hand, { textContent: isUp ? WORDS.lower : WORDS.raise, ariaPressed: String(isUp) });
    who.textContent = bar.name.value = name || (current().name ?? "");
    for (const exercise of Object.keys(page.notes.exercises ?? {})) {
      const text = comments[exercise] ?? "";
      showComment(page.boxes?.view.widgets[placeOf(exercise, boxesIn(page.notebook))], text);
      if (text && text !== known[exercise]) say("comment", WORDS.comment(exercise), "ask", { [_("Show it")]: () => page.press("go", exercise) });
    }
    known = comments;
    if (!sync.trouble) say("stay", "");
    page.draw();
  }
  sync.addEventListener("change", show);
  documentsOf(app).addEventListener("reloaded", show);
  show();
}

/** @param {any} cell its widget @param {string} text */
async function showComment(cell, text) {
  await cell?.ready;
  const shown = cell?.node.querySelector(".tetris-comment");
  if (!cell || (shown?.lastChild.textContent ?? "") === text) return;
  shown?.remove();
  if (text) cell.node.prepend(make("p", { className: "tetris-comment" }, make("b", {}, WORDS.from), " ", text));
}
