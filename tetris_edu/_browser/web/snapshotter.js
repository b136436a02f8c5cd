// A worker that gets a Python ready, with no student's files, and keeps its memory for the next lessons to start from.
import { copyOf } from "./memory.js";
import { inKernel, lessonFiles, startCopyable } from "./python.js";
import { keepSnapshot } from "./snapshots.js";

async function make() {
  const python = await startCopyable(lessonFiles());
  inKernel(python, "start");
  inKernel(python, "before_copy");
  const snapshot = await new Response(copyOf(python).stream().pipeThrough(new CompressionStream("gzip"))).blob();
  await keepSnapshot(snapshot);
}

make().catch(console.debug).finally(() => close());
