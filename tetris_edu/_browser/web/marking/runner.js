// Gives jobs to one confined Python, and ends it when it is stuck. This is `Runner`, of _grading/jobs.py.

const LOOK_EVERY = 0.1; // seconds. Time is counted in looks, to which a laptop that is shut adds nothing.
const SECONDS_TO_SPARE = 2; // so that the checker's own limit comes first, and names the line
const MOST_TOLD = 50 * 2 ** 20; // characters
const MOST_MESSAGES = 200_000;

/**
 * @param {() => Worker} newWorker on worker.js
 * @param {{parts: import("./python.js").Parts, limits: {seconds: number, megabytes: number}}} first its first message
 */
export function runner(newWorker, first) {
  /** @type {Worker | null} */
  let worker = null;
  /** @type {string} why it did not start */
  let failed = "";

  function start() {
    if (worker) return worker;
    worker = newWorker();
    worker.onmessage = ({ data }) => (failed = data.failed);
    worker.postMessage({ role: "student", ...first });
    return worker;
  }

  function end() {
    worker?.terminate();
    worker = null;
  }

  /** @param {string} setup @param {string} job @returns {Promise<string>} */
  const run = (setup, job) =>
    new Promise((resolve, reject) => {
      if (failed) throw new Error(failed);
      const [lines, running, { seconds }] = [/** @type {string[]} */ ([]), start(), first.limits];
      let [size, messages, looks, silent, hasStarted] = [0, 0, 0, 0, false];
      /** @param {string} ending @param {boolean} isOver */
      function finish(ending, isOver) {
        clearInterval(clock);
        running.onmessage = null;
        if (isOver) end();
        resolve(JSON.stringify([lines, ending]));
      }
      /** Before the job has started, no student's code has run, so a failure is not theirs. @param {string} why */
      function fail(why) {
        if (!hasStarted) reject(new Error(why));
        finish("ended_python", true);
      }
      const clock = setInterval(() => {
        if (!hasStarted) return;
        const isStuck = ++silent * LOOK_EVERY > seconds + SECONDS_TO_SPARE;
        if (isStuck || ++looks * LOOK_EVERY > 20 * seconds + 60) finish("long_step", true);
      }, 1000 * LOOK_EVERY);
      running.onerror = (event) => (event.preventDefault(), fail(event.message ?? "A worker did not start."));
      running.onmessage = ({ data }) => {
        silent = 0;
        if (typeof data !== "string") {
          if (data.started) hasStarted = true;
          else if (data.failed) fail(data.failed);
          else finish(data.ending, data.isWorn);
        } else if (++messages > MOST_MESSAGES || (size += data.length) > MOST_TOLD) finish("ended_python", true);
        else if (data) lines.push(data);
      };
      running.postMessage([setup, job]);
    });

  return { start, run, end };
}
