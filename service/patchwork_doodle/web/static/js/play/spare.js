// @ts-check
// A spare copy of a plain link's unfinished game, for when its tab is closed.

import { thisBrowser } from "../storage.js";
import { recent } from "./saved.js";

/** @import { State } from "./types.js" */

const SHELF = "spare-games";

/** @type {() => Record<string, State>} */
const all = () => recent(thisBrowser.read(SHELF) ?? {});

/**
 * An LMS's games need none, since they are not kept by the tab.
 * @param {{kept_as: string, player: string | null}} setup
 */
export function spareKeeper({ kept_as: name, player }) {
  const isOpenElsewhere = player ? null : joinTabsOf(name);
  return {
    /**
     * It comes as if left lying, so it is always asked about. An open tab keeps its game to itself.
     * @returns {Promise<State | null>}
     */
    async load() {
      const spare = player || (await isOpenElsewhere) ? null : all()[name];
      return spare ? { ...spare, touched: 0 } : null;
    },
    /** @param {State} state */
    save(state) {
      if (!player) thisBrowser.write(SHELF, recent({ ...all(), [name]: state }));
    },
    /** @param {State | null} state Another tab's game stays. */
    drop(state) {
      const { [name]: spare, ...others } = all();
      if (spare && spare.player === state?.player) thisBrowser.write(SHELF, others);
    },
  };
}

/**
 * Whether another tab has this link open. The browser frees a lock however its tab ends. Plain
 * http has no locks, and there an open tab's game is asked about too.
 * @param {string} name
 * @returns {Promise<boolean>}
 */
async function joinTabsOf(name) {
  const lock = `patchwork-doodle/game/${name}`;
  try {
    const { held = [] } = await navigator.locks.query();
    await new Promise((resolve, reject) => {
      const holdForGood = () => new Promise(() => resolve(null));
      navigator.locks.request(lock, { mode: "shared" }, holdForGood).catch(reject);
    });
    return held.some((each) => each.name === lock);
  } catch {
    return false;
  }
}
