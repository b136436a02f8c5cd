// The work panel's looks: a bar that is always in view, and one card under it.
import { takeKey } from "../channel.js";
import { entryOf, placeOf, stateOf } from "./record.js";
import { _, pgettext } from "../words.js";

const MARKS = {
  passed: ["✓", pgettext("an answer", "Right")],
  failed: ["✗", _("Not right yet")],
  stuck: ["!", _("Stuck? Try the buttons under your code, or ask.")],
  written: ["?", _("Run its box to check it")],
  blank: ["", _("To do")],
};
const LABELS = {
  continue: _("Continue"),
  stop: _("Stop"),
  download: _("Download my work"),
  choose: _("Restore a zip"),
  more: _("More"),
  add: _("Add a code box"),
  restart: _("Start Python again"),
  copy: _("Download only this notebook"),
  undo: _("Undo the last restore"),
  repair: _("Undo"),
};
const BAR = `
  <div class="bar">
    <button type="button" data-do="continue" class="first" aria-keyshortcuts="Alt+W"></button>
    <ol class="tetris-marks"></ol>
    <button type="button" data-do="stop" class="stop" hidden></button>
    <span class="saved"></span>
    <input type="text" maxlength="100" autocomplete="off">
    <button type="button" data-do="download"></button>
    <button type="button" data-do="choose"></button>
    <button type="button" data-do="more" aria-expanded="false"></button>
    <input type="file" accept=".zip" hidden>
  </div>
  <div class="more" hidden>
    <button type="button" data-do="add"></button>
    <button type="button" data-do="restart"></button>
    <button type="button" data-do="copy"></button>
    <button type="button" data-do="undo" hidden></button>
    <span class="languages" role="group" translate="no"></span>
  </div>
  <p class="damage warning" role="alert" hidden><span></span> <button type="button" data-do="repair"></button></p>
  <p class="binder warning"></p>
  <p class="status" role="status"></p>
  <div class="card" aria-live="polite"></div>`;

export class Bar {
  node = Object.assign(document.createElement("section"), { className: "tetris-work", innerHTML: BAR });
  shownMarks = "";

  /** @param {(action: string, detail?: any) => void} act */
  constructor(act) {
    const { node } = this;
    const [chooser, more] = [this.part("[type=file]"), this.part(".more")];
    node.ariaLabel = _("Your work");
    this.name = this.part("[type=text]");
    this.name.placeholder = this.name.ariaLabel = _("Your name");
    this.part(".tetris-marks").ariaLabel = _("The exercises in this lesson");
    this.part(".languages").ariaLabel = _("Language");
    for (const [action, label] of Object.entries(LABELS)) this.write(`[data-do=${action}]`, label);
    node.addEventListener("click", ({ target }) => {
      const button = /** @type {HTMLElement} */ (target).closest("button");
      const action = button?.dataset.do;
      if (!action) return;
      more.hidden = action !== "more" || !more.hidden;
      this.part("[data-do=more]").ariaExpanded = String(!more.hidden);
      if (action === "choose") chooser.click();
      else if (action !== "more") act(action, button.value);
    });
    node.addEventListener("keydown", (event) => {
      const isComposing = event.isComposing || event.keyCode === 229; // Safari says so only by that code
      if (!takeKey(event) || isComposing) return;
      if (event.key === "Enter" && event.target === this.name) act("download");
      if (event.key === "Escape") act("leave");
    });
    chooser.addEventListener("change", () => {
      if (chooser.files?.length) act("restore", chooser.files[0]);
      chooser.value = ""; // so that the same file can be chosen again
    });
  }

  /** Alt+W leads here from any box. On a Mac it types a sign, so there it does not count in an editor. @param {KeyboardEvent} event */
  heedShortcut(event) {
    const isASign = event.key !== "w" && /** @type {HTMLElement} */ (event.target).isContentEditable;
    if (event.code !== "KeyW" || !event.altKey || event.ctrlKey || isASign) return;
    event.preventDefault();
    event.stopPropagation(); // or the notebook takes the focus back
    this.part(".first").focus();
  }

  /** @param {string} selector */
  part(selector) {
    return /** @type {HTMLInputElement} */ (this.node.querySelector(selector));
  }

  /** @param {string} selector @param {string} text */
  write(selector, text) {
    const part = this.part(selector);
    if (part.textContent !== text) part.textContent = text;
  }

  /** @param {Record<string, string>} names each language's own, by its code */
  offerLanguages(names) {
    const buttons = Object.entries(names).map(([code, textContent]) => {
      const button = Object.assign(document.createElement("button"), { type: "button", value: code, lang: code, textContent });
      button.dataset.do = "language";
      return button;
    });
    this.part(".languages").replaceChildren(...buttons);
  }

  /** @param {string} html */
  showCard(html) {
    const card = this.part(".card");
    if (card.contains(document.activeElement)) this.part(".first").focus();
    card.innerHTML = html;
  }

  /** @param {any} notes the notebook's @param {import("./record.js").Box[]} boxes */
  showMarks(notes, boxes) {
    const names = Object.keys(notes?.exercises ?? {}).sort((a, b) => placeOf(a, boxes) - placeOf(b, boxes));
    const marks = names.map((name) => /** @type {const} */ ([name, stateOf(entryOf(notes, name, boxes), boxes[placeOf(name, boxes)])]));
    if (this.shownMarks === (this.shownMarks = JSON.stringify(marks))) return;
    const items = marks.map(([name, state]) => {
      const [sign, words] = MARKS[state];
      const item = Object.assign(document.createElement("li"), { className: state });
      item.innerHTML = `<button type="button" data-do="go"><i aria-hidden="true">${sign}</i><code translate="no"></code></button>`;
      const [button, code] = item.querySelectorAll("button, code");
      const title = [name, words, ...(notes.exercises[name] ? [] : [_("Could do")])].join(" · ");
      Object.assign(button, { value: name, title, ariaLabel: title });
      item.classList.toggle("extra", !notes.exercises[name]);
      code.textContent = name;
      return item;
    });
    this.part(".tetris-marks").replaceChildren(...items);
  }

  /** Above the notebook, which gets the height that is left. @param {any} tab */
  putIn(tab) {
    let Widget = tab.constructor;
    while (Object.getPrototypeOf(Widget) !== Function.prototype) Widget = Object.getPrototypeOf(Widget);
    const holder = new Widget();
    holder.node.append(this.node);
    tab.contentHeader.addWidget(holder);
    new ResizeObserver(() => {
      if (holder.isDisposed || !this.node.offsetHeight) return;
      holder.node.style.minHeight = `${this.node.offsetHeight}px`;
      tab.contentHeader.fit();
    }).observe(this.node);
  }
}
