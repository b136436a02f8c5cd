// The scripts' half of gettext. pages.py makes their catalogue, which a page holds in an element, and a widget's
// script is given.

/** @typedef {Record<string, string | number>} Fields */
/** @typedef {{forms: string, messages: Record<string, string[]>} | null} Catalogue `forms`: the plural of 0 to 199 */
/** @type {Catalogue} */
let spoken = JSON.parse(globalThis.document?.getElementById("tetris-words")?.textContent ?? "null");

/** @param {Catalogue} catalogue null is English */
export function speak(catalogue) {
  spoken = catalogue;
}

/** @param {string} text @param {Fields} fields */
const withFields = (text, fields) => text.replace(/\{(\w+)\}/g, (whole, name) => String(fields[name] ?? whole));

/** @param {string} message @param {Fields} [fields] */
export function _(message, fields = {}) {
  return withFields(spoken?.messages[message]?.[0] ?? message, fields);
}

/** For a short message whose English has two meanings. @param {string} context @param {string} message */
export const pgettext = (context, message) => spoken?.messages[`${context}\x04${message}`]?.[0] ?? message;

/** The count is the field {count}. @param {string} one @param {string} many @param {number} count @param {Fields} [fields] */
export function ngettext(one, many, count, fields = {}) {
  const form = Number(spoken?.forms[count < 200 ? count : 100 + (count % 100)] ?? 0);
  return withFields(spoken?.messages[one]?.[form] ?? (count === 1 ? one : many), { count, ...fields });
}
