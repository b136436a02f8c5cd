// Requests to the teacher's computer.
import { sitting } from "../students.js";
import { LANGUAGE } from "../language.js";
import { _ } from "../words.js";

const PATIENCE_MS = 8000;
const BYTES_A_MS = 50; // on a crowded Wi-Fi

/** Its status is 0 if the teacher's computer cannot be reached. */
export class Trouble extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export const AWAY = _("Your teacher's computer does not answer.");

/**
 * @param {string} path
 * @param {{method?: string, body?: any, base?: string, address?: string}} [options] `base` is the version that it changes
 */
export async function request(path, { method = "GET", body, base = "", address = sitting()?.address ?? "" } = {}) {
  const headers = { Authorization: `Bearer ${sitting()?.token ?? ""}`, "If-Match": base, "Accept-Language": LANGUAGE };
  const signal = AbortSignal.timeout(PATIENCE_MS + Math.round((body?.length ?? 2 ** 19) / BYTES_A_MS));
  const away = () => Promise.reject(new Trouble(0, AWAY));
  const response = await fetch(`${address}/class/${path}`, { method, body, headers, signal, cache: "no-store" }).catch(away);
  const data = new Uint8Array(await response.arrayBuffer().catch(away));
  if (response.ok) return data;
  const isOurs = response.headers.get("Content-Type")?.startsWith("application/json");
  throw isOurs ? new Trouble(response.status, JSON.parse(textOf(data)).error) : new Trouble(0, AWAY);
}

export const textOf = (/** @type {Uint8Array} */ data) => new TextDecoder().decode(data);

/** @param {string} path @param {object} [facts] which make it a POST */
export const ask = async (path, facts) =>
  JSON.parse(textOf(await request(path, facts && { method: "POST", body: JSON.stringify(facts) })));

const CRC = Array.from({ length: 256 }, (_none, value) => {
  for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
  return value;
});

/** As `version_of` in _server/work.py. Plain http has no crypto.subtle. @param {Uint8Array} data */
export function versionOf(data) {
  let value = -1;
  for (const byte of data) value = (value >>> 8) ^ CRC[(value ^ byte) & 255];
  return `${data.length}-${~value >>> 0}`;
}
