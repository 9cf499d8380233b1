// Asks the service for an assignment's code and cards, and caches the answers.

import { ask } from "../server.js";
import { isSame } from "./records.js";
import { announce } from "./store.js";

/** @import { Choice } from "./records.js" */
/**
 * @typedef {{name: string, shape: string}} Card
 * @typedef {{code: string, choice: Choice, deal: {cards?: string[]}, tables: object[]}} Assignment
 */

/** @type {Map<string, {answer?: unknown, trouble?: string}>} */
const asked = new Map();

/**
 * Empty until the service has answered; the page is then drawn again.
 * @type {(route: string, body: object) => {answer?: unknown, trouble?: string}}
 */
export function askOnce(route, body) {
  const key = JSON.stringify([route, body]);
  if (!asked.has(key)) {
    asked.set(key, {});
    ask(route, body)
      .then((answer) => asked.set(key, { answer }))
      .catch((error) => asked.set(key, { trouble: error.message }))
      .then(announce);
  }
  return asked.get(key) ?? {};
}

/** @param {Choice | string} wanted A choice, or a code. */
export const lookUp = (wanted) =>
  /** @type {{answer?: Assignment, trouble?: string}} */ (
    typeof wanted === "string" ? askOnce("link", { code: wanted }) : askOnce("assignment", wanted)
  );

export function askAgain() {
  for (const [key, { trouble }] of asked) if (trouble) asked.delete(key);
  announce();
}

/**
 * Whether two choices differ in nothing but how the grade is made.
 * @type {(one: Choice, other: Choice) => boolean}
 */
export const isSameGame = (one, other) => isSame(gameOf(one), gameOf(other));

/** @param {Choice} choice */
function gameOf({ seed, rules, circle_size, own_deals, own_sums, hints, start_patches }) {
  const { mode, scoring, actions, cut } = rules;
  const flags = [own_deals, own_sums, hints, start_patches];
  return [seed, mode, scoring, [...actions].sort(), cut, circle_size, flags];
}
