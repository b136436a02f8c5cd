// The students who have worked in this browser. Each has their own database of JupyterLite's.

/**
 * Times are in milliseconds: the first check, the latest one, and the latest zip.
 * @typedef {{id: string, name?: string, lesson?: string, began?: number, checked?: number, zipped?: number}} Student
 */

// These names hold students' work. They depend on no address or version, and must never change.
const ALL = "tetris-edu students";
const CHOSEN = "tetris-edu student";
const FIRST = "first";
/** @param {Student} student */
export const databaseOf = ({ id }) => `tetris-edu work ${id}`;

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

/** A tab stays with its student, even after somebody else is chosen in another. */
export function current() {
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
export const nameOf = (student) => student.name || "The first student";

/**
 * The files that a student has saved, as JupyterLite stores them.
 * @param {Student} student
 * @returns {Promise<{path: string, type: string, content: any, last_modified: string}[]>}
 */
export function savedFiles(student) {
  return new Promise((done) => {
    const opening = indexedDB.open(databaseOf(student));
    opening.onupgradeneeded = () => opening.transaction?.abort(); // it is JupyterLite's to make
    opening.onerror = () => done([]);
    opening.onsuccess = () => {
      const database = opening.result;
      const reading = tryTo(() => database.transaction("files").objectStore("files").getAll());
      database.close();
      if (reading) reading.onsuccess = reading.onerror = () => done(reading.result ?? []);
      else done([]);
    };
  });
}
