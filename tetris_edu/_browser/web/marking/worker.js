// Every worker of the grader runs this. It can fetch nothing, so its first message brings all that it needs.
//
//   template  in the build: gets a Python ready, and gives a copy of its memory, from which the others start
//   student   a confined Python, for the marking page and for the command alike
//   teacher   on the page only: reads the hand-ins, starts the others, and makes the files
//
// It has no `import` lines, because Chrome starts no module from a blob of an opaque origin.

/** @typedef {import("./python.js").Parts} Parts */

const addressOf = (/** @type {string} */ text) => URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
const scriptOf = (/** @type {Parts} */ parts, /** @type {string} */ name) =>
  import(addressOf(parts.scripts[`${name}.js`]));

/**
 * Python reads the teacher's files where they are, a piece at a time.
 * @param {any} python
 * @param {[string, File][]} given
 */
function mount({ FS }, given) {
  FS.mkdir("/given");
  FS.mount(FS.filesystems.WORKERFS, { blobs: given.map(([name, data]) => ({ name, data })) }, "/given");
  for (const [path, { lastModified }] of given) FS.utime(`/given/${path}`, lastModified, lastModified);
  FS.chdir("/given");
}

/** Each takes the first message, and gives the function that answers the others. */
const ROLES = {
  /** @param {{parts: Parts}} first */
  async template({ parts }) {
    const python = await (await scriptOf(parts, "marking/python")).startPython(parts, { _makeSnapshot: true });
    const copy = (await scriptOf(parts, "memory")).copyOf(python);
    return () => copy.bytes();
  },

  /** @param {{parts: Parts, limits: object}} first */
  async student({ parts, limits }) {
    const [{ startPython }, { confine }] = await Promise.all([scriptOf(parts, "marking/python"), scriptOf(parts, "marking/confined")]);
    const start = (/** @type {unknown} */ guard) => startPython(parts, { guard });
    const run = await confine(start, limits, (/** @type {string} */ line) => postMessage(line));
    return (/** @type {string[]} */ order) => run(...order);
  },

  /** @param {{parts: Parts, limits: object, jobs: number, given: [string, File][], form: object}} first */
  async teacher({ parts, limits, jobs, given, form }) {
    const [{ startPython }, { runner }] = await Promise.all([scriptOf(parts, "marking/python"), scriptOf(parts, "marking/runner")]);
    const address = addressOf(parts.scripts["marking/worker.js"]);
    const runners = Array.from({ length: jobs }, () => runner(() => new Worker(address), { parts, limits }));
    for (const each of runners) each.start();
    const python = await startPython(parts);
    (await scriptOf(parts, "memory")).free(python.spare);
    mount(python, given);
    const progress = (/** @type {number} */ done, /** @type {number} */ total) => postMessage({ done, total });
    const marking = python.pyimport("tetris_edu._browser.marking.page").Marking(JSON.stringify(form), runners, progress);
    return async (/** @type {{decisions?: object, file?: string}} */ { decisions, file }) => {
      if (file) {
        const made = marking.file(file);
        const data = made.toJs();
        made.destroy();
        return { data };
      }
      const told = JSON.parse(await marking.decide(JSON.stringify(decisions)));
      for (const each of runners) each.end(); // the teacher may now read for an hour
      return told;
    };
  },
};

const fail = (/** @type {unknown} */ error) => postMessage({ failed: String(error) });
onmessage = ({ data: first }) => {
  const role = /** @type {Promise<(order: any) => unknown>} */ (ROLES[/** @type {"student"} */ (first.role)](first));
  /** @type {Promise<unknown>} */
  let last = role.catch(fail);
  onmessage = ({ data }) => {
    last = last.then(async () => postMessage(await (await role)(data))).catch(fail);
  };
};
