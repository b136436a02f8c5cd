// The page's side of Python's files. worker.js has the other side.
import { say, WORDS } from "./notices.js";

/**
 * JupyterLite never answers a request that fails, so a full disk or a deleted file would hang Python for good.
 * @param {any} app
 */
export async function guardDrive(app) {
  await app.started;
  const plugin = app.pluginRegistry._plugins.get("@jupyterlite/application-extension:service-worker-manager");
  const drive = plugin.service._driveContentsProcessor;
  const answer = drive.processDriveRequest.bind(drive);
  drive.processDriveRequest = async (/** @type {any} */ request) => {
    try {
      const reply = await answer(request);
      if (request.method === "rename") await distrust(app.serviceManager.contents, request.data.newPath);
      return reply;
    } catch (error) {
      const isFull = /** @type {Error} */ (error)?.name === "QuotaExceededError";
      if (isFull) say("limit", WORDS.full);
      return { errno: isFull ? "ENOSPC" : "ENOENT" };
    }
  };
}

/**
 * Store a restored notebook as a notebook. JupyterLite believes one that calls itself trusted, and would run the
 * scripts in its outputs, which may be a classmate's.
 * @param {any} contents
 * @param {string} path
 */
async function distrust(contents, path) {
  if (!path.endsWith(".ipynb")) return;
  const { content } = await contents.get(path, { content: true, format: "json" }).catch(() => ({}));
  if (!Array.isArray(content?.cells)) return;
  for (const cell of content.cells) delete cell?.metadata?.trusted;
  await contents.save(path, { type: "notebook", format: "json", content });
}
