// What `tetris-edu grade` runs in Deno. Its arguments are the limits and the size of a bundle of the parts, which comes
// first on its input. Then come lines of JSON, one job after another.
import { filesIn } from "../../../_pyodide/bundles.js";
import { partsFrom } from "./parts.js";
import { runner } from "./runner.js";

const { Deno } = /** @type {any} */ (globalThis);

const [limits, size] = Deno.args.map(JSON.parse);

async function readParts() {
  const bundle = new Uint8Array(size);
  for (let at = 0; at < size; ) at += (await Deno.stdin.read(bundle.subarray(at))) ?? Deno.exit();
  const files = new Map(await filesIn(new Blob([bundle])));
  const parts = await partsFrom(async (name) => new Blob([/** @type {any} */ (files.get(name))]));
  return { ...parts, wasm: await WebAssembly.compile(await parts.wasm.arrayBuffer()) };
}

const parts = await readParts();
const address = URL.createObjectURL(new Blob([parts.scripts["marking/worker.js"]], { type: "text/javascript" }));
const { run } = runner(() => new Worker(address, { type: "module" }), { parts, limits });
let pieces = [];
for await (const text of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
  const [rest, ...others] = text.split("\n");
  pieces.push(rest);
  for (const next of others) {
    const [setup, job] = JSON.parse(pieces.join(""));
    run(setup, job).then(console.log); // it is not waited for, so that Deno ends with the command, even in a job
    pieces = [next];
  }
}
Deno.exit();
