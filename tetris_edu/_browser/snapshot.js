// Run by runtime.py, in Deno: gets a Python ready for marking, and writes its memory, from which each other one starts.
import { partsFrom } from "./web/marking/parts.js";

const { Deno } = /** @type {any} */ (globalThis);
const parts = await partsFrom(async (name) => new Blob([await Deno.readFile(`web/${name}`)]));
const wasm = await WebAssembly.compile(await parts.wasm.arrayBuffer());
const worker = new Worker(new URL("web/marking/worker.js", import.meta.url), { type: "module" });
worker.postMessage({ role: "template", parts: { ...parts, wasm } });
worker.postMessage(null);
worker.onmessage = async (/** @type {MessageEvent} */ { data }) => {
  if (data.failed) throw new Error(data.failed);
  await Deno.writeFile("made", data);
  Deno.exit();
};
