// Where a game is kept, so that a reload loses nothing and no child is given another's game.

import { thisBrowser, thisTab } from "../storage.js";

const KEPT_MS = 14 * 24 * 60 * 60 * 1000;
const KEPT_GAMES = 60;

/** `save` is true if the game was kept. */
export function gameKeeper({ assignment, player }) {
  return player ? forKnownPlayer(`${assignment}/${player}`) : forThisTab(assignment);
}

/** An LMS says who is playing, so each pupil's game can wait for them in the browser. */
function forKnownPlayer(key) {
  const all = () => thisBrowser.read("games") ?? thisTab.read("games") ?? {};
  return {
    load: () => all()[key],
    save(state) {
      const recent = Object.entries({ ...all(), [key]: state })
        .filter(([, kept]) => kept.touched > Date.now() - KEPT_MS)
        .sort(([, one], [, other]) => other.touched - one.touched);
      const games = Object.fromEntries(recent.slice(0, KEPT_GAMES));
      return thisBrowser.write("games", games) ?? thisTab.write("games", games);
    },
  };
}

/** A plain link does not say who is playing: whoever opens it afresh gets a fresh game. */
function forThisTab(assignment) {
  const key = `game/${assignment}`;
  const arrival = performance.getEntriesByType("navigation")[0]?.type;
  // Back could otherwise revive the page as an earlier child left it.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    thisTab.write(key, asIfLeft(thisTab.read(key)));
    location.reload();
  });
  return {
    load() {
      if (arrival === "navigate") return null;
      const saved = thisTab.read(key) ?? history.state;
      return arrival === "back_forward" ? asIfLeft(saved) : saved;
    },
    save(state) {
      if (!thisTab.write(key, state)) history.replaceState(state, "");
      return true;
    },
  };
}

/** The page asks whose a game is before it goes on with one that was left lying. */
const asIfLeft = (state) => state && { ...state, touched: 0 };
