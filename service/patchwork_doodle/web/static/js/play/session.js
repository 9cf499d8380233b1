// @ts-check
// The game in hand: what the pupil has done (`state`), and what the service makes of it (`view`).

import { embedded, randomText } from "../dom.js";
import { ask, ServiceError } from "../server.js";
import { say } from "../words.js";
import { bestGame } from "./best-game.js";
import { newPose } from "./pose.js";
import { gameKeeper } from "./saved.js";
import { spareKeeper } from "./spare.js";

/** @import { Game, Hand, Message, State, View } from "./types.js" */

const BREAK_MS = 10 * 60 * 1000; // after which the tablet may have changed hands
const SLOW_MS = 2000;
const SUM_COUNT = 5;

export const setup = embedded("setup");

const keeper = gameKeeper(setup);
const spares = spareKeeper(setup);

/** `state` and `view` are null until the service has first answered. */
export const session = {
  state: /** @type {State} */ (/** @type {unknown} */ (null)),
  view: /** @type {View} */ (/** @type {unknown} */ (null)),
  /** Whether we know that the game is this child's. If not, it cannot be played or handed in. */
  isClaimed: false,
  message: /** @type {Message | null} */ (null),
  /** The cell under the cursor while the pupil picks one to shade. */
  shading: /** @type {number[] | null} */ (null),
  isKept: true,
  render() {},
};

let isBusy = false;

/** Change something in the child's own game at once, then show and keep the outcome. */
export function change(work = () => {}) {
  if (isBusy || !isStillTheirs()) return;
  session.message = null;
  work();
  show();
}

/**
 * As `change`, for work that asks the service.
 * @param {() => unknown} work
 */
export async function consult(work) {
  if (isStillTheirs()) await attend(work);
}

/**
 * Wait for the service, whoever's the game is. A second tap meanwhile does nothing.
 * @param {() => unknown} work
 */
export async function attend(work) {
  if (isBusy) return;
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
    show();
  }
}

/** @type {(text: string, tone: string) => void} */
export const tell = (text, tone) => {
  session.message = { text, tone };
};

/** @type {(route: string, game?: Game, player?: string, hand?: Hand) => Promise<any>} */
export const askAbout = (route, game = session.state.game, player = session.state.player, hand) =>
  ask(route, { assignment: setup.assignment, player, game, hand });

/**
 * Make a move. If the service finds it illegal, the pupil is told why and nothing changes.
 * @param {Partial<Game>} changes
 */
export const submit = (changes) =>
  propose({ game: { ...session.state.game, ...changes }, hand: {}, pose: newPose() });

/**
 * Go on from a changed state, if the service allows it. True if it does.
 * @param {Partial<State>} changes
 */
export async function propose(changes) {
  const state = { ...session.state, ...changes };
  /** @type {View} */
  const view = await askAbout("game", state.game, state.player, state.hand);
  if (view.legal) adopt(state, view);
  else tell(view.violations.map(({ message }) => message).join(" "), "trouble");
  return view.legal;
}

/**
 * Take up the saved game, if there is one that the service accepts.
 * @param {{isReload: boolean}} arrival
 */
export async function resume({ isReload }) {
  const saved = await lastGame();
  // Of a game whose hand makes no sense, only the hand is lost.
  for (const state of saved ? [saved, { ...saved, hand: {}, pose: newPose() }] : []) {
    const view = await askAbout("game", state.game, state.player, state.hand).catch(ifRefused);
    if (!view?.legal) continue;
    adopt(state, view);
    // A reload in the middle of a game is a slip. Anybody may reload a finished one.
    const wasInHand = isReload && view.stage !== "end" && !isLeftLying();
    session.isClaimed = true;
    if (!wasInHand) disown();
    return;
  }
  await startAfresh({ erasing: true });
}

/**
 * Unless `erasing`, the last game is kept until the new one's first move: "No" may be a slip.
 * @param {{erasing: boolean}} how
 */
export async function startAfresh({ erasing }) {
  const state = newState();
  adopt(state, await askAbout("game", state.game, state.player));
  session.isClaimed = true;
  if (!erasing) return;
  spares.drop(keeper.load());
  keeper.save(state);
}

export function claim() {
  session.isClaimed = true;
  session.state.touched = Date.now();
  change();
}

/** Stop trusting that the game is this child's. A reload remembers that. An LMS always knows. */
export function disown() {
  if (setup.player || !hasBegun(session.state)) return;
  session.isClaimed = false;
  session.shading = null;
  const saved = keeper.load();
  if (saved) keeper.save({ ...saved, touched: 0 });
}

/** Whether the game is still this child's. One that was left lying no longer is. */
export function isStillTheirs() {
  if (session.isClaimed && isLeftLying()) {
    disown();
    if (!session.isClaimed) session.render();
  }
  return session.isClaimed;
}

/** @param {State | null} state */
export const hasBegun = (state) => Boolean(state?.game.turns.length || state?.game.start?.length);

/** The score that the pupil has yet to look at, if any. */
export function unseenSum() {
  const { view, state, isClaimed } = session;
  const sum = view.sums[state.seen];
  return isClaimed && (view.own_sums || sum?.explanation) ? sum : undefined;
}

export const isPlacing = () => session.isClaimed && Boolean(session.view.cards) && !unseenSum();

const isLeftLying = () => !(Date.now() - session.state.touched < BREAK_MS);

/** The game that this browser keeps. Failing that, an LMS may know one from another device. */
async function lastGame() {
  const spare = await spares.load();
  if (spare && !keeper.load()) keeper.save(spare);
  const kept = keeper.load();
  const game = setup.delivery && !hasBegun(kept) && (await bestGame(setup.delivery));
  return game ? { ...newState(), game, seen: SUM_COUNT } : kept;
}

/** @returns {State} */
function newState() {
  const player = setup.player ?? randomText(20, "0123456789abcdef");
  const game = { turns: [], start: [], sums: [] };
  return { player, game, hand: {}, pose: newPose(), seen: 0, touched: Date.now() };
}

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
function ifRefused(error) {
  if (error.status !== 422) throw error;
}

function show() {
  const { state, isClaimed } = session;
  if (isClaimed) {
    state.touched = Date.now();
    if (hasBegun(state) || !hasBegun(keeper.load())) session.isKept = keeper.save(state);
    // A finished game ends with its tab, so that its code does not wait for the next child.
    if (session.view.stage === "end") spares.drop(state);
    else if (hasBegun(state)) spares.save(state);
  }
  session.render();
}
