// What a page says at once: what does not work in this browser, and that a zip is due.

const DAY_MS = 24 * 3600 * 1000;
const ZIP_IS_OLD_MS = 2 * DAY_MS;
const SEEN = "tetris-edu seen";
const LEAST_ROOM = 20 * 2 ** 20; // bytes; the ten lessons, finished, take a quarter of it

export const WORDS = {
  http:
    "This link starts with http, not https. Lessons run and are saved, but you cannot download a zip, or use your " +
    "earlier answers in the game. Ask your teacher for an https link. To keep a lesson, choose File, then Download.",
  file: "This page is a file on this computer, so lessons cannot open. Put the site on an https host, or use --serve.",
  blocked:
    "This browser does not let the course save anything. Allow cookies and site data for this site, and reload the " +
    "page, or ask your teacher.",
  private:
    "This looks like a private window. It forgets all your work when you close it. Open this link in a normal " +
    "window, or download your work before you leave.",
  new:
    "Your work will be saved in this browser. Is this a private window, or a guest account? Then it forgets " +
    "everything when you close it. Use a normal window, or download your work before you leave.",
  noWorker:
    "Here, Python cannot read your saved lessons, so you cannot download your work or use your earlier answers in " +
    "the game. Open this link in a normal window, in Chrome, Edge or Firefox.",
  full:
    "This browser has almost no room left, so your work may not be saved. Download your work now. Then delete some " +
    "large files on this computer, or ask your teacher.",
  notSaved:
    "This lesson could not be saved. The browser may have no room left. Do not close this page: choose File, then " +
    "Download, to keep a copy of the lesson. Then ask your teacher.",
  noPanel: "This notebook has no code box with my_work(). Open a lesson to download your work.",
  moved: "Your lesson is now open in another tab. Go on there, or open it again here.",
  missing: "That lesson is not on this site. Your teacher may add it later.",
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
  for (const [label, act] of Object.entries(tone === "busy" ? buttons : { ...buttons, Close: () => {} })) {
    const button = Object.assign(document.createElement("button"), { textContent: label });
    button.addEventListener("click", () => (notice.remove(), act()));
    notice.append(button);
  }
  document.getElementById("tetris-notices")?.append(notice);
}

/** @param {number} time */
export function ago(time) {
  const days = Math.round((new Date().setHours(0, 0, 0, 0) - new Date(time).setHours(0, 0, 0, 0)) / DAY_MS);
  return new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(-days, "day");
}

/** @param {import("./students.js").Student} student @param {() => void} download */
export function remind({ began = Date.now(), checked = 0, zipped = 0 }, download) {
  if (checked <= zipped || Date.now() - (zipped || began) < ZIP_IS_OLD_MS) return;
  const text = zipped
    ? `You last downloaded your work ${ago(zipped)}. What you did after that is only in this browser.`
    : "You have never downloaded your work. It is only in this browser.";
  say("reminder", text, "ask", { "Download it now": download });
}

/** @returns {Promise<keyof typeof WORDS | null>} */
async function limit() {
  if (location.protocol === "file:") return "file";
  void [localStorage.length, indexedDB.cmp(0, 0)]; // these raise where site data is blocked
  if (!isSecureContext) return "http";
  if (!navigator.serviceWorker) return "noWorker";
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate().catch(() => null)) ?? {};
  if (quota - usage < LEAST_ROOM) return "full";
  return (await isPrivate()) ? "private" : null;
}

/** Firefox and Safari give a private window no file system. Chrome shows no difference, but it is always new here. */
async function isPrivate() {
  return navigator.storage?.getDirectory?.().then(
    () => false,
    () => true,
  );
}

export async function sayLimits() {
  const found = await limit().catch(() => /** @type {const} */ ("blocked"));
  if (found) return say("limit", WORDS[found]);
  if (!localStorage[SEEN]) say("new", WORDS.new, "ask");
  localStorage[SEEN] = true;
}
