// Runs the grader in a hidden frame. The frame has no origin, and so none of this site's storage, and its policy allows
// no address at all. Its workers inherit both. So a student's code reaches nothing, and nothing can be uploaded.
import { unbundle } from "../bundles.js";

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:; worker-src blob:";
const SCRIPTS = ["pyodide.js", "pyodide.asm.js", "pyodide-lock.json", "bundles.js", "marking/worker.js"];

/** The frame's whole script. Compiled WebAssembly cannot be sent to another origin, so it is compiled there. */
function inFrame() {
  onmessage = async ({ data: order, ports: [port], source }) => {
    if (source !== parent) return;
    try {
      order.parts.wasm = await WebAssembly.compile(order.parts.wasm);
      const script = new Blob([order.parts.scripts["marking/worker.js"]], { type: "text/javascript" });
      const worker = new Worker(URL.createObjectURL(script));
      worker.onmessage = ({ data }) => port.postMessage(data);
      worker.onerror = ({ message }) => port.postMessage({ failed: message ?? "A worker did not start." });
      worker.postMessage(order);
    } catch (error) {
      port.postMessage({ failed: String(error) });
    }
  };
}

/** @param {string} name */
async function fetched(name) {
  const response = await fetch(new URL(`../${name}`, import.meta.url));
  if (!response.ok) throw new Error(`${name} could not be fetched (${response.status})`);
  return response;
}

/** All that the frame cannot fetch for itself. */
export async function fetchParts() {
  const [scripts, wasm, bundles] = await Promise.all([
    Promise.all(SCRIPTS.map(async (name) => [name, await (await fetched(name)).text()])),
    fetched("pyodide.asm.wasm").then((response) => response.arrayBuffer()),
    Promise.all(["libraries.bin", "course.bin", "marking.bin"].map(unbundle)),
  ]);
  return { scripts: Object.fromEntries(scripts), wasm, files: bundles.flat() };
}

/**
 * @param {object} order for worker.js's teacher
 * @param {(news: any) => void} hear
 * @returns {() => void} which ends the frame, and every worker in it
 */
export function runGrader(order, hear) {
  const frame = Object.assign(document.createElement("iframe"), { hidden: true });
  const { port1, port2 } = new MessageChannel();
  frame.sandbox.add("allow-scripts");
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>(${inFrame})()</script>`;
  frame.onload = () => frame.contentWindow?.postMessage({ role: "teacher", ...order }, "*", [port2]);
  port1.onmessage = ({ data }) => hear(data);
  document.body.append(frame);
  return () => (port1.close(), frame.remove());
}
