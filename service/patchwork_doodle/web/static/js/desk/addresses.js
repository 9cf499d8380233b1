// Builds every address that the teacher gives out, as a link or as a QR code.

import { embedded } from "../dom.js";
import { address } from "../server.js";
import { keptLanguage } from "../words.js";

/** @type {string | null} Where pupils reach the service, if not where the teacher does. */
const origin = embedded("pupils-origin");

/**
 * @param {string} path
 * @param {object} query
 */
export function pupilsAddress(path, query = {}) {
  const own = new URL(address(path, query));
  return new URL(own.pathname + own.search, origin ?? own.origin).href;
}

/** Whether the pupils' address is a loopback one, which no other device can reach. */
export const isOnlyHere = () =>
  /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(
    new URL(pupilsAddress("")).hostname,
  );

/** @type {(code: string, form?: string) => string} */
export const playAddress = (code, form) =>
  pupilsAddress("play", { a: code, ...(form ? { form } : {}), ...keptLanguage() });
