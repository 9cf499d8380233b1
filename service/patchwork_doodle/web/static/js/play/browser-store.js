// Games kept in this browser: each child's own, finished or not. See docs/privacy.md.

import { thisBrowser, thisTab } from "../storage.js";
import { setup } from "./setup.js";

/** @import { State, Store } from "./types.js" */

const KEPT_MS = 30 * 24 * 60 * 60 * 1000;
const KEPT_GAMES = 200;

/** @type {Record<string, State>} The games, if the browser blocks both kinds of storage. */
let inMemory = history.state?.games ?? {};

/** @type {() => Record<string, State>} */
const readAll = () => ({ ...thisBrowser.read("games"), ...thisTab.read("games"), ...inMemory });

/**
 * Free play has one game at a time.
 * @param {State} state
 */
const keyOf = (state) => `${setup.kept_as}/${setup.hand_in || setup.player ? state.player : ""}`;

/** @returns {Store} */
export function browserStore() {
  if (!setup.player) migrate();
  return {
    games: () =>
      latestFirst(readAll()).flatMap(([key, kept]) => {
        const isOurs = key === keyOf(kept) && (!setup.player || kept.player === setup.player);
        return (isOurs && upToDate(kept)) || [];
      }),
    find: (state) => upToDate(readAll()[keyOf(state)]),
    save,
  };
}

/** @param {State} state */
function save(state) {
  const recent = latestFirst({ ...readAll(), [keyOf(state)]: state }).filter(
    ([, kept]) => kept.touched > Date.now() - KEPT_MS,
  );
  const games = Object.fromEntries(recent.slice(0, KEPT_GAMES));
  inMemory = {};
  if (thisBrowser.write("games", games)) {
    thisTab.remove("games");
    return true;
  }
  if (thisTab.write("games", games)) return false;
  inMemory = JSON.parse(JSON.stringify(games));
  noteInHistory({ games });
  return false;
}

/**
 * What is noted here comes back after a reload.
 * @param {{player?: string | null, games?: object}} note
 */
export function noteInHistory(note) {
  try {
    history.replaceState({ ...history.state, ...note }, "");
  } catch {
    // Safari allows only so many changes a minute.
  }
}

/** @param {Record<string, State>} games */
const latestFirst = (games) =>
  Object.entries(games)
    .filter(([, kept]) => kept?.game)
    .sort(([, one], [, other]) => other.touched - one.touched);

/** Earlier releases kept a link's game, with no name, in its tab and as a spare copy. */
function migrate() {
  const link = setup.link_code ?? setup.kept_as;
  const { [link]: spare, ...otherSpares } = thisBrowser.read("spare-games") ?? {};
  const found = [spare, thisTab.read(`game/${link}`), history.state].map(upToDate);
  const saved = found.map((state) => !state || save({ ...state, touched: Date.now() }));
  if (found[2]) history.replaceState({ games: inMemory }, "");
  thisTab.remove(`game/${link}`);
  if (spare && saved[0]) thisBrowser.write("spare-games", otherSpares);
}

/**
 * The first release kept the hand and the pose as one `draft`, whose `lies` were its orientations.
 * @param {any} kept
 * @returns {State | undefined}
 */
function upToDate(kept) {
  if (!Array.isArray(kept?.game?.turns)) return undefined;
  if (!kept.draft) return kept;
  const { draft, cards: _cards, startCard: _startCard, ...rest } = kept;
  const { card, lies, lie, cuts, shade, at, aim } = draft;
  const pose = { shape: lies?.[lie]?.shape, at, aim };
  const hand = lies ? { card, cuts, shade, piece: cuts ? lies[0].shape : undefined } : { shade };
  return { ...rest, hand, pose };
}
