// What a pupil can do in a turn.

import { confirmed } from "../confirm.js";
import { cellsOf, holds } from "../patches.js";
import { say } from "../words.js";
import { chooseCut } from "./cutting.js";
import { fitsSomewhere, flip, lieOf, moveTo, newDraft, previewCells, turnOf } from "./draft.js";
import { askAbout, change, consult, session, submit, tell } from "./session.js";

export const rotate = () => change(() => flip(session.state.draft, "turned"));

export const mirror = () => change(() => flip(session.state.draft, "mirrored"));

export const undo = () => change(() => (session.state.draft = newDraft(session.view.cards)));

export function chooseCard(place) {
  const { state, view } = session;
  change(() => (state.draft = { ...newDraft(view.cards, place), shade: state.draft.shade }));
}

/** Go on to the next neighbour, and after the last one back to the pawn's card. */
export function takeNeighbour() {
  const { state, view } = session;
  const places = ["plain", "neighbour"].flatMap((use) =>
    view.cards.flatMap((card, place) => (card.use === use ? [place] : [])),
  );
  chooseCard(places[(places.indexOf(state.draft.card) + 1) % places.length]);
}

export function sew() {
  const {
    state: { draft },
    view,
  } = session;
  if (!draft.at) return change(() => tell(say("prompt.place_first"), "trouble"));
  if (view.stage === "turn") return finishTurn({ passing: false });
  return consult(() => submit({ start: previewCells(draft) }, { startCard: view.cards[0].name }));
}

/** Whether the service found no room for the patch in hand, nor for any other card on offer. */
export const mustPass = () => session.view.must_pass && !fitsSomewhere(session.state.draft.lies);

export async function pass() {
  if (session.view.stage !== "turn") return;
  if (mustPass() || (await confirmed("pass"))) await finishTurn({ passing: true });
}

export async function cut() {
  const { state, view } = session;
  const card = view.cards[state.draft.card];
  const lies = await chooseCut(lieOf(state.draft).shape, card.name);
  const piece = { lies, lie: 0, at: null, cuts: state.draft.cuts + 1 };
  if (lies) change(() => Object.assign(state.draft, piece));
}

export function toggleShading() {
  change(() => (session.shading = session.shading ? null : [4, 4]));
}

/** The cell is only a preview until the turn, or the round's count, is confirmed. */
export function shade(cell) {
  const {
    state: { draft },
    view,
  } = session;
  change(() => {
    if (holds([...cellsOf(view.grid), ...draft.shade], cell)) {
      tell(say("prompt.shade_white"), "trouble");
    } else {
      draft.shade.push(cell);
      session.shading = null;
    }
  });
}

export function hint() {
  return consult(async () => {
    const { card, cuts, shade: cells, lies, at, reason } = await askAbout("hint");
    const draft = { ...newDraft(session.view.cards, card), cuts, shade: cells };
    if (at) moveTo(Object.assign(draft, { lies }), at);
    session.state.draft = draft;
    session.shading = null;
    tell(reason, "hint");
  });
}

function finishTurn(how) {
  const {
    state: { draft, game, cards },
    view,
  } = session;
  const card = view.cards[draft.card];
  const turns = [...game.turns, turnOf(draft, card, how)];
  return consult(() => submit({ turns }, { cards: [...cards, card.name] }));
}
