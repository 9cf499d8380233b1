// A hand-in as a link to the teacher's page. Its fragment never reaches a server or a log.

import { address } from "./server.js";

/** @typedef {{name: string, code: string}} HandIn */

/**
 * The code comes last, since a chat would cut the full stop off a link that ended in initials.
 * @param {HandIn} handIn
 */
export const handInLink = ({ name, code }) =>
  `${address("teacher")}#${new URLSearchParams({ name, code })}`;

/**
 * @param {string} link
 * @returns {HandIn | null}
 */
export function handInOf(link) {
  const facts = new URLSearchParams(link.split("#")[1]);
  const [name, code] = [facts.get("name"), facts.get("code")];
  return name && code ? { name, code } : null;
}
