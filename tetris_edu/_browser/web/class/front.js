// The front page in a class: signing in, and then the student's work from the teacher's computer.
import { make, part } from "../dom.js";
import { current, sitting } from "../students.js";
import { ask, request, textOf } from "./server.js";
import { begin, signOut, tidy, watchSitting } from "./sitting.js";
import { Sync } from "./sync.js";
import { _ } from "../words.js";

const NAMES_EVERY_MS = 5000;

async function showNames() {
  const { names, is_open: isOpen } = await ask("names");
  const list = part("#names");
  part("#join").hidden = !isOpen;
  part("#sign-in").hidden = !names.length && isOpen;
  if (list.dataset.shown === (list.dataset.shown = JSON.stringify(names))) return;
  const chosen = new FormData(part("#sign-in")).get("key");
  const choice = (/** @type {string[]} */ [value, name]) =>
    make("label", {}, make("input", { type: "radio", name: "key", value, required: true, checked: value === chosen }), name);
  list.replaceChildren(...names.map(choice));
}

/** @param {() => Promise<void>} showProgress */
async function showStudent(showProgress) {
  const [sync, nothing] = [new Sync(current()), async () => {}];
  watchSitting(sync, nothing);
  sync.addEventListener("taken", showProgress);
  sync.addEventListener("change", () => {
    if (!sync.state) return;
    if (sync.state.handouts !== document.documentElement.dataset.class) location.reload();
    part("#who span").textContent = _("You are signed in as {name}.", { name: sync.state.name });
    part("#read").hidden = !sync.state.has_feedback;
  });
  part("#sign-out").onclick = () => signOut(sync, nothing);
  part("#read").onclick = async () => {
    part("#feedback iframe").srcdoc = textOf(await request("feedback"));
    part("#feedback").showModal();
  };
  await sync.round();
  await showProgress();
  document.body.classList.replace("signed-out", "signed-in");
}

/** @param {() => Promise<void>} showProgress */
export function attendFront(showProgress) {
  document.body.classList.add("signed-out");
  part("#door").hidden = Boolean(sitting());
  if (sitting()) return showStudent(showProgress);
  const complain = (/** @type {Error} */ error) => (part("#door [role=alert]").textContent = error.message);
  const timer = setInterval(() => tidy().then(showNames).catch(() => {}), NAMES_EVERY_MS);
  tidy().finally(() => showNames().catch(complain));
  part("#names").addEventListener("click", (/** @type {PointerEvent} */ event) => event.detail && setTimeout(() => part("[name=code]").focus()));
  for (const form of [part("#sign-in"), part("#join")]) {
    form.addEventListener("submit", async (/** @type {Event} */ event) => {
      event.preventDefault();
      form.inert = true;
      const reply = await ask(form.id, Object.fromEntries(new FormData(form))).catch((error) => void complain(error));
      form.inert = false;
      if (!reply) return part("input[type=text]", form).select();
      clearInterval(timer);
      form.reset();
      begin(reply);
      part("#door").hidden = true;
      Object.assign(part("#code"), { hidden: !reply.code }).querySelector("b").textContent = reply.code;
      await showStudent(showProgress);
      part("#go").focus();
    });
  }
}
