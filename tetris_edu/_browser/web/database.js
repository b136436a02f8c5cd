// IndexedDB, with promises.

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
export const resultOf = (request) =>
  new Promise((done, fail) => Object.assign(request, { onsuccess: () => done(request.result), onerror: () => fail(request.error) }));

/**
 * One transaction on a database's files: all of it happens, or none.
 * @template T
 * @param {string} name
 * @param {IDBTransactionMode} mode
 * @param {(files: IDBObjectStore) => Promise<T>} use
 * @returns {Promise<T>}
 */
export async function inDatabase(name, mode, use) {
  const opening = indexedDB.open(name);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  const database = await resultOf(opening);
  try {
    const transaction = database.transaction("files", mode);
    const ended = new Promise((done, fail) => Object.assign(transaction, { oncomplete: done, onabort: fail }));
    return (await Promise.all([use(transaction.objectStore("files")), ended]))[0];
  } finally {
    database.close();
  }
}
