// Runs the grader in a hidden frame. The frame has no origin, and so none of this site's storage, and its policy allows
// no address at all. Its workers inherit both. So a student's code reaches nothing, and nothing can be uploaded.
import { partsFrom } from "./parts.js";

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:; worker-src blob:";

/** The frame's whole script. Compiled WebAssembly cannot be sent to another origin, so it is compiled there. */
function inFrame() {
  onmessage = async ({ data: order, ports: [port], source }) => {
    if (source !== parent) return;
    try {
      order.parts.wasm = await WebAssembly.compile(await order.parts.wasm.arrayBuffer());
      const script = new Blob([order.parts.scripts["marking/worker.js"]], { type: "text/javascript" });
      const worker = new Worker(URL.createObjectURL(script));
      worker.onmessage = ({ data }) => port.postMessage(data);
      worker.onerror = ({ message }) => port.postMessage({ failed: message ?? "A worker did not start." });
      worker.postMessage(order);
      port.onmessage = ({ data }) => worker.postMessage(data);
    } catch (error) {
      port.postMessage({ failed: String(error) });
    }
  };
}

/** @param {string} name */
async function fetched(name) {
  const response = await fetch(new URL(`../${name}`, import.meta.url));
  if (!response.ok) throw new Error(`${name} could not be fetched (${response.status})`);
  return response.blob();
}

export const fetchParts = () => partsFrom(fetched);

/** @typedef {{ask: (order: object) => Promise<any>, end: () => void}} Grader `end` ends the frame, and every worker in it */

/**
 * @param {object} first for worker.js's teacher
 * @param {(done: number, total: number) => void} progress
 * @returns {Grader}
 */
export function startGrader(first, progress) {
  const frame = Object.assign(document.createElement("iframe"), { hidden: true });
  const { port1, port2 } = new MessageChannel();
  /** @type {{resolve: (answer: unknown) => void, reject: (error: Error) => void}[]} it answers in order */
  const waiting = [];
  frame.sandbox.add("allow-scripts");
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>(${inFrame})()</script>`;
  frame.onload = () => frame.contentWindow?.postMessage({ role: "teacher", ...first }, "*", [port2]);
  port1.onmessage = ({ data }) => {
    if (data.total) progress(data.done, data.total);
    else if (data.failed) waiting.shift()?.reject(new Error(data.failed));
    else waiting.shift()?.resolve(data);
  };
  document.body.append(frame);
  return {
    ask: (order) => new Promise((resolve, reject) => (waiting.push({ resolve, reject }), port1.postMessage(order))),
    end: () => (port1.close(), frame.remove()),
  };
}
