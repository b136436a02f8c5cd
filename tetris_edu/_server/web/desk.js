// The teacher's page asks its own server. This script's address holds the key.
import { part } from "./dom.js";
import { _ } from "./words.js";

const GONE = _("The class is not running. Start it again with the same command, and this page goes on.");

/** It raises an error whose message is for the teacher. @param {string} path @param {object} [facts] make it a POST */
export async function request(path, facts) {
  const options = facts && { method: "POST", body: JSON.stringify(facts) };
  const response = await fetch(new URL(path, import.meta.url), options).catch(() => Promise.reject(new Error(GONE)));
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/** @param {string} path @param {object} [facts] */
export const ask = async (path, facts) => (await request(path, facts)).json();

/** @param {string} text */
export const complain = (text) => (part("#trouble").textContent = text);

/**
 * Make its children again only if what they show has changed, so that a click or the focus is not lost.
 * @template T
 * @param {HTMLElement} element
 * @param {T} facts
 * @param {(facts: T) => (Node | string)[]} make
 */
export function keepShowing(element, facts, make) {
  if (shown.get(element) === JSON.stringify(facts)) return;
  shown.set(element, JSON.stringify(facts));
  const buttons = () => [...element.querySelectorAll("button")];
  const focused = buttons().indexOf(/** @type {any} */ (document.activeElement));
  element.replaceChildren(...make(facts));
  buttons()[focused]?.focus({ preventScroll: true });
}

/** @type {WeakMap<HTMLElement, string>} */
const shown = new WeakMap();
