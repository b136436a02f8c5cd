// The students who have worked in this browser. Each has their own database of JupyterLite's.
import { _ } from "./words.js";

/**
 * Times are in milliseconds: the first check, the latest one, and the latest zip.
 * @typedef {{id: string, name?: string, lesson?: string, began?: number, checked?: number, zipped?: number}} Student
 */

export const IN_CLASS = "class" in document.documentElement.dataset; // the teacher's computer serves this page

// These names hold students' work. They depend on no address or version, and must never change.
const ALL = IN_CLASS ? "tetris-edu class students" : "tetris-edu students";
const SITTING = "tetris-edu sitting";
const CHOSEN = "tetris-edu student";
const FIRST = "first";
/** @param {Student} student */
export const databaseOf = ({ id }) => `tetris-edu work ${id}`;
/** @param {Student} student */
export const settingsOf = ({ id }) => `tetris-edu settings ${id}`;

/**
 * Where storage is blocked or full, notices.js says so, and the course goes on without it.
 * @template T
 * @param {() => T} use
 */
function tryTo(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** @returns {Student[]} */
export const students = () => tryTo(() => JSON.parse(localStorage[ALL])) ?? [{ id: FIRST }];

/** @param {string} id */
export function choose(id) {
  tryTo(() => (localStorage[CHOSEN] = sessionStorage[CHOSEN] = id));
}

/**
 * Who has signed in to the class. It ends with the tab, so that the next student does not find it.
 * @typedef {{id: string, name: string, token: string, address: string}} Sitting
 * @returns {Sitting | null}
 */
export const sitting = () => tryTo(() => JSON.parse(sessionStorage[SITTING]));

/** @param {Sitting | null} now */
export const setSitting = (now) => sessionStorage.setItem(SITTING, JSON.stringify(now));

/** All that this browser has of a student. @param {Student} student */
export function forget(student) {
  localStorage[ALL] = JSON.stringify(students().filter(({ id }) => id !== student.id));
  for (const key of Object.keys(localStorage)) if (key.includes(student.id)) delete localStorage[key];
  for (const name of [databaseOf(student), settingsOf(student)]) indexedDB.deleteDatabase(name);
}

/** A tab stays with its student, even after somebody else is chosen in another. @returns {Student} */
export function current() {
  if (IN_CLASS) return { ...students().find(({ id }) => id === sitting()?.id), id: sitting()?.id ?? "", name: sitting()?.name };
  const id = tryTo(() => (sessionStorage[CHOSEN] ??= localStorage[CHOSEN] ?? FIRST));
  return students().find((student) => student.id === id) ?? students()[0];
}

/** @param {Partial<Student>} facts about this tab's student, unless they have an id */
export function remember({ id = current().id, ...facts }) {
  const all = students();
  const known = all.find((student) => student.id === id);
  if (known) Object.assign(known, facts);
  else all.push({ id, ...facts });
  tryTo(() => (localStorage[ALL] = JSON.stringify(all)));
}

/** @param {Student} student */
export const nameOf = (student) => student.name || _("The first student");
