// Pages are made of elements and text, so nobody's words become markup.

/** @param {string} selector @param {ParentNode} within @returns {any} */
export const part = (selector, within = document) => within.querySelector(selector);

/** @param {string} tag @param {object} properties @param {(Node | string)[]} children @returns {any} */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}
