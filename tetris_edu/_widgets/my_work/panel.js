// The work panel's widget. It joins Python to the notebook's Page, which outlives each Python.
import { documentsFor } from "./documents.js";
import { pageOf } from "./page.js";
import { _ } from "../words.js";

const READY = _("Python is ready. Your exercises and your buttons are in the bar above the lesson.");

export default () => {
  /** @type {Promise<import("./page.js").Page>} */
  let found;
  return /** @type {import("@anywidget/types").AnyWidget<import("./page.js").State>} */ ({
    initialize({ model, signal }) {
      const manager = /** @type {any} */ (model.widget_manager);
      found = documentsFor(manager).then((documents) => pageOf(manager?.context, documents));
      found.then((page) => page.connect(model, signal));
    },
    async render({ el }) {
      const page = await found;
      el.append(page.documents ? READY : page.bar.node);
    },
  });
};
