// What a page says at once: what does not work in this browser, and that a zip is due.
import { LANGUAGE_TAG } from "./language.js";
import { _ } from "./words.js";

const DAY_MS = 24 * 3600 * 1000;
const ZIP_IS_OLD_MS = 2 * DAY_MS;
const LEAST_ROOM = 20 * 2 ** 20; // bytes; the ten lessons, finished, take a quarter of it

export const WORDS = {
  file: _("This page is a file on this computer, so lessons cannot open. Put the site on a web host, or use --serve."),
  blocked:
    _("This browser does not let the course save anything. Allow cookies and site data for this site, and reload the " +
    "page, or ask your teacher."),
  private:
    _("This looks like a private window. It forgets all your work when you close it. Open this link in a normal " +
    "window, or download your work before you leave."),
  full:
    _("This browser has almost no room left, so your work may not be saved. Download your work now. Then delete some " +
    "large files on this computer, or ask your teacher."),
  moved: _("Your lesson is now open in another tab. Go on there, or open it again here."),
  missing: _("That lesson is not on this site. Your teacher may add it later."),
};

/**
 * Show a notice, in place of the one with the same id. No text takes it away.
 * @param {string} id
 * @param {string} text
 * @param {"bad" | "ask" | "busy"} [tone]
 * @param {Record<string, () => void>} [buttons]
 */
export function say(id, text, tone = "bad", buttons = {}) {
  document.getElementById(`tetris-${id}`)?.remove();
  if (!text) return;
  const notice = Object.assign(document.createElement("p"), { id: `tetris-${id}`, className: tone });
  notice.append(Object.assign(document.createElement("span"), { textContent: text }));
  for (const [label, act] of Object.entries(tone === "busy" ? buttons : { ...buttons, [_("Close")]: () => {} })) {
    const button = Object.assign(document.createElement("button"), { textContent: label });
    button.addEventListener("click", () => (notice.remove(), act()));
    notice.append(button);
  }
  document.getElementById("tetris-notices")?.append(notice);
}

/** @param {number} time */
export function ago(time) {
  const days = Math.round((new Date().setHours(0, 0, 0, 0) - new Date(time).setHours(0, 0, 0, 0)) / DAY_MS);
  return new Intl.RelativeTimeFormat(LANGUAGE_TAG, { numeric: "auto" }).format(-days, "day");
}

/** @param {import("./students.js").Student} student @param {() => void} download */
export function remind({ began = Date.now(), checked = 0, zipped = 0 }, download) {
  if (checked <= zipped || Date.now() - (zipped || began) < ZIP_IS_OLD_MS) return;
  const text = zipped
    ? _("You last downloaded your work {when}. What you did after that is only in this browser.", { when: ago(zipped) })
    : _("You have never downloaded your work. It is only in this browser.");
  say("reminder", text, "ask", { [_("Download it now")]: download });
}

/** @returns {Promise<keyof typeof WORDS | null>} */
async function limit() {
  if (location.protocol === "file:") return "file";
  void [localStorage.length, indexedDB.cmp(0, 0)]; // these raise where site data is blocked
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate().catch(() => null)) ?? {};
  if (quota - usage < LEAST_ROOM) return "full";
  return (await isPrivate()) ? "private" : null;
}

/** Firefox and Safari give a private window no file system. Chrome shows no difference. */
async function isPrivate() {
  return navigator.storage?.getDirectory?.().then(
    () => false,
    () => true,
  );
}

export async function sayLimits() {
  const found = await limit().catch(() => /** @type {const} */ ("blocked"));
  if (found) say("limit", WORDS[found]);
}
