// The tuner's Stop button. On the site, web/stopping.js makes an interrupt work.
import { _ } from "./words.js";

/** @type {import("@anywidget/types").Render} */
function render({ model, el }) {
  const { kernel } = /** @type {any} */ (model.widget_manager);
  if (!kernel?.interrupt) return; // such a front end has an Interrupt of its own
  const button = Object.assign(document.createElement("button"), { type: "button", className: "jupyter-button" });
  button.textContent = _("Stop, and keep the best so far");
  button.style.cssText = "width: auto; min-height: 36px; padding: 0 16px; border: 1px solid; border-radius: 4px";
  button.addEventListener("click", () => {
    Object.assign(button, { disabled: true, textContent: _("Stopping…") });
    kernel.interrupt();
  });
  el.append(button);
}

export default { render };
