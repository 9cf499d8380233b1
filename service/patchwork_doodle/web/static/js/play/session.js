// The game in hand: what the pupil has done (`state`), and what the service makes of it (`view`).

import { randomText } from "../dom.js";
import { ask, ServiceError } from "../server.js";
import { say } from "../words.js";
import { browserStore, noteInHistory } from "./browser-store.js";
import { parentStore } from "./parent.js";
import { newPose } from "./pose.js";
import { setup } from "./setup.js";

/** @import { Game, Message, State, View } from "./types.js" */

const BREAK_MS = 10 * 60 * 1000; // after so long unused, the tablet may be with another child
const SLOW_MS = 2000;
const NONE = /** @type {any} */ (null);

export const store = setup.is_embedded ? parentStore : browserStore();

/** `state` and `view` are null while no game is open. */
export const session = {
  state: /** @type {State} */ (NONE),
  view: /** @type {View} */ (NONE),
  /** A game under review is shown, and can be neither played nor kept. */
  isReview: false,
  message: /** @type {Message | null} */ (null),
  /** The cell under the cursor while the pupil picks one to shade. */
  shading: /** @type {number[] | null} */ (null),
  /** The id of the element that is to take the keyboard's focus next. */
  focus: /** @type {string | null} */ (null),
  isKept: true,
  render() {},
};

let isBusy = false;
/** @type {Promise<unknown>} */
let underWay = Promise.resolve();
/** The moves that the store held when this tab last read or wrote it. */
let keptMoves = "";

/** Change something in the open game at once, then show and keep the outcome. */
export function change(work = () => {}) {
  if (isBusy || !isPlayable()) return;
  session.message = null;
  session.state.touched = Date.now();
  work();
  keepAndShow();
}

/**
 * As `change`, for work that asks the service. A second tap meanwhile does nothing.
 * @param {() => unknown} work
 */
export async function consult(work) {
  if (isBusy || !isPlayable()) return;
  session.state.touched = Date.now();
  await attend(work);
}

/**
 * Do work that asks the service, after any that is under way. Then show and keep the outcome.
 * @param {() => unknown} work
 */
export async function attend(work) {
  while (isBusy) await underWay;
  underWay = whileBusy(work);
  await underWay;
}

/** @param {() => unknown} work */
async function whileBusy(work) {
  isBusy = true;
  document.body.setAttribute("aria-busy", "true");
  session.message = null;
  const slow = { text: say("slow") };
  const timer = setTimeout(() => {
    session.message = slow;
    session.render();
  }, SLOW_MS);
  try {
    await work();
  } catch (error) {
    if (!(error instanceof ServiceError)) throw error;
    tell(error.message, "trouble");
  } finally {
    clearTimeout(timer);
    if (session.message === slow) session.message = null;
    isBusy = false;
    document.body.removeAttribute("aria-busy");
    keepAndShow();
  }
}

/** @type {(text: string, tone: string) => void} */
export const tell = (text, tone) => {
  session.message = { text, tone };
};

/** @type {(route: string, state?: State) => Promise<any>} */
export const askAbout = (route, { player, game, hand } = session.state) => {
  const with_code = Boolean(setup.hand_in || setup.is_embedded || setup.parents?.length);
  return ask(route, { assignment: setup.assignment, player, game, hand, with_code });
};

/**
 * Make a move. If the service finds it illegal, the pupil is told why and nothing changes.
 * @param {Partial<Game>} changes
 */
export const submit = (changes) =>
  propose({ game: { ...session.state.game, ...changes }, hand: {}, pose: newPose() });

/**
 * Go on from a changed state, if the service allows it.
 * @param {Partial<State>} changes
 */
export async function propose(changes) {
  const state = { ...session.state, ...changes };
  /** @type {View} */
  const view = await askAbout("game", state);
  if (view.legal) adopt(state, view);
  else tell(view.violations.map(({ message }) => message).join(" "), "trouble");
}

/**
 * Open a kept game or a new one. False if the service does not accept it.
 * @param {State} wanted
 */
export async function open(wanted) {
  const moves = movesOf(store.find(wanted));
  // If the service refuses the patch in hand, try again without it, so that the moves are kept.
  for (const state of [wanted, { ...wanted, hand: {}, pose: newPose() }]) {
    const view = await askAbout("game", state).catch(ifRefused);
    if (!view?.legal) continue;
    adopt(state, view);
    keptMoves = moves;
    if (setup.hand_in) noteInHistory({ player: state.player });
    return true;
  }
  return false;
}

/** Take the game off the screen. It stays in the store. */
export function close() {
  Object.assign(session, { state: NONE, view: NONE, shading: null, message: null });
  if (setup.hand_in) noteInHistory({ player: null });
  session.render();
}

/** @type {(facts?: Partial<State>) => State} */
export const newState = (facts) => ({
  player: setup.player ?? randomText(20, "0123456789abcdef"),
  game: { turns: [], start: [], sums: [] },
  hand: {},
  pose: newPose(),
  seen: facts?.game?.sums.length ?? 0,
  touched: Date.now(),
  ...facts,
});

/** Whether a game is open to play. On a teacher's link, it first closes one that is long idle. */
export function isPlayable() {
  if (!isBusy && session.state && setup.hand_in && isLongIdle(session.state)) close();
  return Boolean(session.state) && !session.isReview;
}

/** @param {State} state */
export const isLongIdle = (state) => Date.now() - state.touched > BREAK_MS;

/** @param {State | undefined} state */
export const hasBegun = (state) => Boolean(state?.game.turns.length || state?.game.start?.length);

/** The score that the pupil has yet to look at, if any. */
export function unseenSum() {
  const { view, state } = session;
  const sum = view.sums[state.seen];
  return view.own_sums || sum?.explanation ? sum : undefined;
}

export const isPlacing = () => Boolean(session.view?.cards) && !session.isReview && !unseenSum();

/** If the same game has gone on in another tab, follow it. True if it has. */
export function followOtherTab() {
  const kept = session.state && store.find(session.state);
  if (!kept || movesOf(kept) === keptMoves) return false;
  if (isBusy) return true;
  // Close it first: if the service cannot be reached, the stale game must not stay playable.
  close();
  attend(() => open(kept));
  return true;
}

/** @param {State | undefined} state */
const movesOf = (state) => JSON.stringify([state?.player, state?.game]);

/**
 * @param {State} state
 * @param {View} view
 */
function adopt(state, view) {
  // The service fills in the sums that it has no need to ask for.
  state.game.sums = view.sums.map(({ claimed }) => claimed);
  Object.assign(session, { state, view, shading: null });
}

/** @param {ServiceError} error */
export function ifRefused(error) {
  if (error.status !== 422) throw error;
}

function keepAndShow() {
  if (followOtherTab()) return;
  const { state, view, isReview } = session;
  // Save only what is new. A tab that merely follows another could overwrite that tab's next move.
  const isNews = JSON.stringify(state) !== JSON.stringify(state && store.find(state));
  if (isNews && !isReview) {
    session.isKept = store.save(state, view);
    keptMoves = movesOf(state);
  }
  session.render();
}
