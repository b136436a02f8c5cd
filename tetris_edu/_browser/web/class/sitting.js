// Signing in and out, and what every page says when the teacher's computer does not take the work.
import { say } from "../notices.js";
import { current, forget, remember, setSitting, sitting, students } from "../students.js";
import { ask, request } from "./server.js";
import { hasUnsent, isOpen } from "./sync.js";
import { forgetLanguage } from "../language.js";
import { _ } from "../words.js";

const FRONT = new URL("../../index.html", import.meta.url);
const TELL_AFTER_MS = 6000;
const WORDS = {
  away: _("Your teacher's computer does not answer. Go on working, and keep this tab open. Your work is sent when it is back."),
  newAddress: _("Type the new address from the whiteboard."),
  notThere: _("Your class is not at that address. Check each sign, and try again."),
  leave:
    _("Some of your work has not reached your teacher. It stays hidden on this computer, and is sent when you sign in " +
    "here again. Do you want to sign out now?"),
  refused: (/** @type {string} */ path, /** @type {string} */ why) => _("{file} is only on this computer. {why}", { file: path, why }),
};
const tabs = new BroadcastChannel("tetris-edu sittings");

/** Of a student who has left, a browser keeps only what it has yet to send. */
export async function tidy() {
  for (const student of students().filter(({ id }) => id.startsWith("class "))) {
    if (!(await hasUnsent(student)) && !isOpen(student) && student.id !== current().id) forget(student);
  }
}

/** @param {{key: string, name: string, token: string}} reply */
export function begin({ key, name, token }) {
  setSitting({ id: `class ${key}`, name, token, address: "" });
  remember({});
  tabs.postMessage(current().id); // a browser has one student at a time
}

/** @param {import("./sync.js").Sync} sync */
function end(sync) {
  sync.close();
  const address = sitting()?.address;
  setSitting(null);
  forgetLanguage();
  document.body.hidden = true;
  location.replace(address || FRONT);
}

/** @param {import("./sync.js").Sync} sync @param {() => Promise<unknown>} save */
export async function signOut(sync, save) {
  await save();
  await sync.changed();
  if ((await hasUnsent(current())) && !confirm(WORDS.leave)) return;
  tabs.postMessage("");
  await ask("sign-out", {}).catch(() => {});
  end(sync);
}

async function askForAddress() {
  const typed = prompt(WORDS.newAddress)?.trim();
  if (!typed) return;
  try {
    const address = new URL(typed.includes("//") ? typed : `http://${typed}`).origin;
    await request("me", { address });
    setSitting({ .../** @type {import("../students.js").Sitting} */ (sitting()), address });
  } catch {
    alert(WORDS.notThere);
  }
}

/** @param {import("./sync.js").Sync} sync @param {() => Promise<unknown>} save */
export function watchSitting(sync, save) {
  let [answered, told] = [Date.now(), ""];
  tabs.onmessage = ({ data: id }) => id !== current().id && save().then(() => sync.round()).finally(() => end(sync));
  addEventListener("pageshow", () => sitting()?.id !== sync.student.id && end(sync)); // by the Back button
  sync.addEventListener("change", () => {
    const { trouble, refused } = sync;
    if (trouble?.status === 401) return void (sitting() && save().finally(() => end(sync)));
    if (!trouble) answered = Date.now();
    const isAway = trouble?.status === 0 && Date.now() - answered > TELL_AFTER_MS;
    const refusals = [...refused].slice(0, 2).map(([path, { why }]) => WORDS.refused(path, why));
    const text = isAway ? WORDS.away : trouble?.status ? trouble.message : refusals.join(" ");
    const change = () => askForAddress().then(() => ((told = ""), sync.round()));
    if (text !== told) say("class", (told = text), isAway ? "busy" : "bad", isAway ? { [_("The address has changed")]: change } : {});
  });
}
