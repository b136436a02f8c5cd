// Run by runtime.py, in Deno: starts the kernel as a lesson does, and writes the bytecode of every module that it used.
import { filesOf, startPython } from "./web/python.js";

const python = await startPython(filesOf(["sources.bin"]));
try {
  const zip = python.runPython("from tetris_edu._browser import kernel; kernel.start(); kernel.bytecode()");
  await /** @type {any} */ (globalThis).Deno.writeFile("made", zip.toJs());
} catch (error) {
  // The kernel has taken the stream on which Pyodide would have said why.
  console.error(python.runPython("import sys, traceback; ''.join(traceback.format_exception(sys.last_exc))"));
  throw error;
}
