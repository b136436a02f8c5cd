// The page's side of the Stop button: it saves the file that the busy cell looks for.
import { documentsFor, folderOf } from "./my_work/documents.js";

const HEARD_WITHIN_MS = 10_000;
const WORDS = {
  stop: "Stop, and keep the best so far",
  stopping: "Stopping…",
  unheard: "The button did not reach Python. Press ■ at the top, or restart the kernel.",
};

/** @type {import("@anywidget/types").Render<{file: string}>} */
async function render({ model, el }) {
  const manager = /** @type {any} */ (model.widget_manager);
  const documents = await documentsFor(manager);
  if (!documents) return; // other front ends have an Interrupt that works
  const { contents } = documents.app.serviceManager;
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: WORDS.stop });
  button.className = "jupyter-button";
  button.style.cssText = "width: auto; min-height: 36px; padding: 0 16px; border: 1px solid; border-radius: 4px";
  button.addEventListener("click", async () => {
    Object.assign(button, { disabled: true, textContent: WORDS.stopping });
    const path = folderOf(manager.context.path) + model.get("file");
    try {
      await contents.save(path, { type: "file", format: "text", content: "stop" });
      await new Promise((done) => setTimeout(done, HEARD_WITHIN_MS));
      if (button.isConnected) await contents.delete(path); // Python would have taken both away
    } finally {
      el.textContent = WORDS.unheard;
    }
  });
  el.append(button);
}

export default { render };
