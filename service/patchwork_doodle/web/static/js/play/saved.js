// @ts-check
// Where a game is kept, so that a reload loses nothing.

import { thisBrowser, thisTab } from "../storage.js";

/** @import { State } from "./types.js" */

const KEPT_MS = 14 * 24 * 60 * 60 * 1000;
const KEPT_GAMES = 60;

/**
 * `save` is true if the game was kept.
 * @param {{kept_as: string, player: string | null}} setup
 * @returns {{load: () => State | null, save: (state: State) => boolean}}
 */
export function gameKeeper({ kept_as: name, player }) {
  const { read, write } = player ? forKnownPlayer(`${name}/${player}`) : forThisTab(`game/${name}`);
  return { load: () => upToDate(read()), save: (state) => Boolean(write(state)) };
}

/**
 * An LMS says who is playing, so each pupil's game can wait for them in the browser.
 * @param {string} key
 */
function forKnownPlayer(key) {
  /** @type {() => Record<string, State>} */
  const all = () => thisBrowser.read("games") ?? thisTab.read("games") ?? {};
  return {
    read: () => all()[key],
    /** @param {State} state */
    write(state) {
      const games = recent({ ...all(), [key]: state });
      return thisBrowser.write("games", games) ?? thisTab.write("games", games);
    },
  };
}

/** @type {(games: Record<string, State>) => Record<string, State>} */
export function recent(games) {
  const latestFirst = Object.entries(games)
    .filter(([, kept]) => kept?.touched > Date.now() - KEPT_MS)
    .sort(([, one], [, other]) => other.touched - one.touched);
  return Object.fromEntries(latestFirst.slice(0, KEPT_GAMES));
}

/** @param {string} key */
function forThisTab(key) {
  return {
    read: () => thisTab.read(key) ?? history.state,
    /** @param {State} state */
    write(state) {
      if (!thisTab.write(key, state)) history.replaceState(state, "");
      return true;
    },
  };
}

/**
 * The first release kept the hand and the pose as one `draft`, whose `lies` were its orientations.
 * @param {any} kept
 * @returns {State | null}
 */
function upToDate(kept) {
  if (!Array.isArray(kept?.game?.turns)) return null;
  if (!kept.draft) return kept;
  const { draft, cards: _cards, startCard: _startCard, ...rest } = kept;
  const { card, lies, lie, cuts, shade, at, aim } = draft;
  const pose = { shape: lies?.[lie]?.shape, at, aim };
  const hand = lies ? { card, cuts, shade, piece: cuts ? lies[0].shape : undefined } : { shade };
  return { ...rest, hand, pose };
}
