// Which game the page opens with, and which one "Start again" begins.

import { ask } from "../server.js";
import { say } from "../words.js";
import { bestGame } from "./best-game.js";
import { assumeTold, listenToParent, tellParent } from "./parent.js";
import {
  attend,
  close,
  hasBegun,
  ifRefused,
  isLongIdle,
  newState,
  open,
  session,
  store,
  tell,
} from "./session.js";
import { setup } from "./setup.js";

/** @import { Start } from "./parent.js" */

const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
const isReload = navigation?.type === "reload";

/** @type {Start} What the parent of `/embed` last asked for. */
let start = {};

export function arrive() {
  if (!setup.is_embedded) return openFirstGame();
  listenToParent((asked) => {
    start = asked;
    openFirstGame();
  });
}

export const openFirstGame = () =>
  attend(setup.is_embedded ? openParentsGame : setup.hand_in ? openAfterReload : openKeptGame);

/** On a teacher's link the last game is kept too. A known player gets her own deal again. */
export function openNewGame() {
  const player = start.player ? { player: String(start.player) } : {};
  return open(newState({ name: session.state?.name, ...player }));
}

/** Reopens the game only after a reload. Any other visit may be the next child on the tablet. */
async function openAfterReload() {
  const kept = store.games().find(({ player }) => player === history.state?.player);
  if (kept && isReload && !isLongIdle(kept)) await open(kept);
  else close();
}

/** Free play, or a pupil whom an LMS knows. The LMS may have a game from another device. */
async function openKeptGame() {
  const [kept] = store.games();
  const game = setup.delivery && !hasBegun(kept) && (await bestGame(setup.delivery));
  const found = game ? newState({ game }) : kept;
  const isOpen = found && (await open(found));
  const isDoneWith = isOpen && session.view.stage === "end" && !setup.player && !isReload;
  if (!isOpen || isDoneWith) await openNewGame();
}

async function openParentsGame() {
  const { code, review } = start;
  close();
  assumeTold("");
  session.isReview = Boolean(review);
  if (!code) return review ? tell(say("review.none"), "") : openOrRefuse(openNewGame());
  const answer = await ask("resume", { assignment: setup.assignment, code }).catch(ifRefused);
  const { refused, ...found } = answer ?? { refused: "bad_code" };
  if (refused) return refuse(refused);
  await openOrRefuse(open(newState(found)));
  assumeTold(session.view?.code);
}

/** @param {Promise<boolean>} opening If it fails, the cause can only be the parent's `player`. */
async function openOrRefuse(opening) {
  if (!(await opening)) refuse("bad_player");
}

/** @param {string} reason */
function refuse(reason) {
  tell(say("cannot_open"), "refused");
  tellParent("refused", { reason });
}
