// Messages to and from the site that frames the game. See "Embedding the game" in docs/api.md.

import { setup } from "./setup.js";

/** @import { Store } from "./types.js" */
/** @typedef {{code?: string | null, player?: string | null, review?: boolean}} Start */

const PREFIX = "patchwork-doodle:";
const PATIENCE_MS = 2000; // for a parent that never answers `ready`

export const isFramed = parent !== window;

let hasStarted = false;
let toldCode = "";

/**
 * `/play` tells only the sites that the operator lists: the browser delivers a message only to the
 * origin named. `/embed` tells any parent, since it knows no name and keeps nothing.
 * @param {string} type
 * @param {object} facts
 */
export function tellParent(type, facts = {}) {
  if (!isFramed) return;
  const known = location.ancestorOrigins?.[0];
  // Naming another origin than the parent's would only fill its console with errors.
  const listed = (setup.parents ?? []).filter(
    (origin) => !known || known === "null" || known === new URL(origin).origin,
  );
  for (const origin of setup.is_embedded ? ["*"] : new Set(listed)) {
    parent.postMessage({ type: PREFIX + type, ...facts }, origin);
  }
}

/** @param {(start: Start) => void} begin Called for each `start`, or with `{}` if none comes. */
export function listenToParent(begin) {
  const timer = setTimeout(() => begin({}), isFramed ? PATIENCE_MS : 0);
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.type !== `${PREFIX}start`) return;
    clearTimeout(timer);
    hasStarted = true;
    begin(data);
  });
  tellParent("ready");
}

/** @param {string} code The parent already has this game. */
export function assumeTold(code) {
  toldCode = code;
}

/** @type {Store} The parent keeps a game as its hand-in code. */
export const parentStore = {
  games: () => [],
  find: () => undefined,
  save({ game }, { code }) {
    // Until it has said `start`, the parent may still be fetching a game that this would replace.
    if (hasStarted && code !== toldCode && (game.turns.length || game.start.length)) {
      toldCode = code;
      tellParent("moved", { code });
    }
    return true;
  },
};
