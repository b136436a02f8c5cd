// A place to drop files or a folder, with buttons that do the same.
import { _, ngettext } from "../words.js";

/** @typedef {[string, File][]} Chosen each file with its path, from the folder that was chosen */

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Chosen>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((...settle) => /** @type {FileSystemFileEntry} */ (entry).file(...settle));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const inside = [];
  const more = () => new Promise((...settle) => reader.readEntries(...settle));
  for (let some = await more(); some.length; some = await more()) inside.push(...some);
  return (await Promise.all(inside.map(filesIn))).flat();
}

/** @param {Iterable<File>} files @returns {Chosen} */
const withPaths = (files) => [...files].map((file) => [file.webkitRelativePath || file.name, file]);

/** @param {DataTransfer} transfer */
async function dropped({ items, files }) {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.some(({ isDirectory }) => isDirectory)
    ? (await Promise.all(entries.map(filesIn))).flat()
    : withPaths(files);
}

/** The files and folders that were chosen, without what is inside them. @param {Chosen} chosen */
export const topsOf = (chosen) => [...new Set(chosen.map(([path]) => path.split("/")[0]))];

/**
 * A late hand-in is added to the others. One with a name that is taken gets a number, as a browser's download does.
 * @param {Chosen} files
 * @param {Chosen} before
 * @returns {Chosen}
 */
function renamed(files, before) {
  const taken = new Map(before);
  return files.flatMap(([path, file]) => {
    let free = path;
    for (let number = 1, old; (old = taken.get(free)); number++) {
      if (old.size === file.size && old.lastModified === file.lastModified) return []; // the same file again
      free = path.replace(/(\.\w+)?$/, ` (${number})$1`);
    }
    return [/** @type {[string, File]} */ ([free, file])];
  });
}

/**
 * @param {HTMLElement} zone
 * @returns {() => Chosen}
 */
export function chooser(zone) {
  const shown = /** @type {HTMLElement} */ (zone.querySelector("output"));
  const remove = /** @type {HTMLElement} */ (zone.querySelector(".remove"));
  const inputs = [...zone.querySelectorAll("input")].filter(({ type }) => type === "file");
  /** @type {Chosen} */
  let chosen = [];

  /** @param {Chosen} files @param {string} [trouble] */
  function take(files, trouble = files.length ? "" : _("There is no file in that.")) {
    if (files.length > 1 && !inputs[0].multiple) trouble = _("Only one file can go here.");
    if (!trouble) chosen = inputs[0].multiple && files.length ? [...chosen, ...renamed(files, chosen)] : files;
    const [first = "", ...others] = topsOf(chosen);
    const name = others.length ? _("{first} and {count} more", { first, count: others.length }) : first;
    const what = chosen.length > others.length + 1 ? ngettext("{name} ({count} file)", "{name} ({count} files)", chosen.length, { name }) : name;
    shown.textContent = what && trouble ? _("{files}. {trouble}", { files: what, trouble }) : what || trouble;
    zone.classList.toggle("filled", chosen.length > 0);
    zone.dispatchEvent(new Event("input", { bubbles: true }));
  }

  for (const input of inputs) {
    input.previousElementSibling?.addEventListener("click", () => input.click());
    input.addEventListener("change", () => {
      take(withPaths(input.files ?? []));
      input.value = ""; // so that the same file can be chosen again, after an edit
    });
  }
  remove.addEventListener("click", () => (take([], ""), zone.querySelector("button")?.focus()));
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("dragover", (event) => {
    if (zone.matches(":disabled")) return;
    event.preventDefault();
    zone.classList.add("over");
  });
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    const refuse = () => take([], _("That could not be read. Choose it with a button instead."));
    if (event.dataTransfer) dropped(event.dataTransfer).then(take, refuse);
  });
  return () => chosen;
}
