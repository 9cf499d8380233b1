// The game in hand: what the pupil has done (`state`), and what the service makes of it (`view`).

import { embedded, randomText } from "../dom.js";
import { ServiceError, ask } from "../server.js";
import { newDraft } from "./draft.js";
import { gameKeeper } from "./saved.js";

export const setup = embedded("setup");

const keeper = gameKeeper(setup);

export const session = {
  state: null,
  view: null,
  /** What to tell the pupil in place of the usual prompt: `{text, tone}`. */
  message: null,
  /** The cell under the cursor while the pupil picks one to shade. */
  shading: null,
  isKept: true,
  render() {},
};

let isBusy = false;

/** Change something at once, then show and keep the outcome. */
export function change(work = () => {}) {
  if (isBusy) return;
  session.message = null;
  work();
  show();
}

/** As `change`, for work that asks the service. A second tap meanwhile does nothing. */
export async function consult(work) {
  if (isBusy) return;
  isBusy = true;
  document.body.ariaBusy = "true";
  session.message = null;
  try {
    await work();
  } catch (error) {
    if (!(error instanceof ServiceError)) throw error;
    tell(error.message, "trouble");
  } finally {
    isBusy = false;
    document.body.ariaBusy = null;
    show();
  }
}

export function tell(text, tone) {
  session.message = { text, tone };
}

export function askAbout(route, game = session.state.game, player = session.state.player) {
  return ask(route, { assignment: setup.assignment, player, game });
}

/** Make a move. If the service finds it illegal, the pupil is told why and nothing changes. */
export async function submit(gameChanges, stateChanges = {}) {
  const game = { ...session.state.game, ...gameChanges };
  const view = await askAbout("game", game);
  if (!view.legal) {
    tell(view.violations.map(({ message }) => message).join(" "), "trouble");
    return;
  }
  adopt({ ...session.state, ...stateChanges, game, draft: newDraft(view.cards) }, view);
  await countUnasked();
}

/** Take up the saved game, if there is one that the service accepts. */
export async function resume() {
  const saved = keeper.load();
  const view = saved?.game && (await askAbout("game", saved.game, saved.player).catch(ifRefused));
  if (!view?.legal) return startAfresh();
  adopt(saved, view);
  return countUnasked();
}

export async function startAfresh() {
  const player = setup.player ?? randomText(20, "0123456789abcdef");
  const game = { turns: [], start: [], sums: [] };
  const view = await askAbout("game", game, player);
  // `cards` names each turn's card, for its fabric. `seen` counts the scores already looked at.
  adopt({ player, game, cards: [], startCard: null, seen: 0, draft: newDraft(view.cards) }, view);
}

/** The score that the pupil has yet to look at, if any. */
export function unseenSum() {
  const { view, state } = session;
  const sum = view.sums[state.seen];
  return view.own_sums || sum?.explanation ? sum : undefined;
}

export function mayStillShade() {
  const { view } = session;
  return (
    view.uses_left.shade > 0 && view.item.startsWith("round") && view.grid.join().includes(".")
  );
}

export const isPlacing = () => Boolean(session.view?.cards) && !unseenSum();

/** Move past a sum when there is nothing to ask the pupil about it. */
async function countUnasked() {
  const { view, state } = session;
  if (view.stage === "sum" && !view.own_sums && !mayStillShade()) {
    await submit({ sums: [...state.game.sums, null] });
  }
}

function adopt(state, view) {
  Object.assign(session, { state, view, shading: null });
}

function ifRefused(error) {
  if (error.status !== 422) throw error;
}

function show() {
  if (session.state) {
    session.state.touched = Date.now();
    session.isKept = keeper.save(session.state);
  }
  session.render();
}
