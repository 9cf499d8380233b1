// @ts-check
// What a pupil can do in a turn. Whatever changes the hand is put to the service first.

import { confirmed } from "../confirm.js";
import { guardScreen } from "../guard.js";
import { say } from "../words.js";
import { chooseCut } from "./cutting.js";
import { flip, moveTo, newPose, orientationOf, previewCells } from "./pose.js";
import { askAbout, change, consult, propose, session, submit, tell } from "./session.js";

/** @import { Cell, Hand, Turn } from "./types.js" */

const ROOM_WITHOUT_CUTTING = ["here", "other_card", "neighbour", "other_piece"];

export const rotate = () => change(() => flip(session, "turned"));

export const mirror = () => change(() => flip(session, "mirrored"));

/** @param {Hand} hand */
const takeUp = (hand) => consult(() => propose({ hand, pose: newPose() }));

export async function undo() {
  session.focus = session.view.stage === "sum" ? "late-shade" : "board";
  await takeUp({});
  guardScreen();
}

/** @param {number} card */
export const chooseCard = (card) => takeUp({ card, shade: session.state.hand.shade });

/** Go on to the next neighbour, and after the last one back to the pawn's card. */
export async function takeNeighbour() {
  const { cards, card } = session.view;
  const places = ["plain", "neighbour"].flatMap((wanted) =>
    cards.flatMap(({ use }, place) => (use === wanted ? [place] : [])),
  );
  await chooseCard(places[(places.indexOf(card) + 1) % places.length]);
  guardScreen();
}

export function sew() {
  const { state, view } = session;
  if (!state.pose.at) return change(() => tell(say("prompt.place_first"), "trouble"));
  const cells = previewCells(session);
  if (view.stage === "start") return consult(() => submit({ start: cells }));
  return finishTurn({ cells, actions: view.actions });
}

/** Whether the page, or the hint on show, has just said that passing is fine. */
export const isPassAdvised = () =>
  Boolean(session.message?.passes) || !ROOM_WITHOUT_CUTTING.includes(session.view.room);

export async function pass() {
  if (session.view.stage !== "turn" || document.body.hasAttribute("aria-busy")) return;
  if (isPassAdvised() || (await confirmed("pass"))) await finishTurn({});
}

export async function cut() {
  const { state, view } = session;
  const piece = await chooseCut(orientationOf(session).shape, view.cards[view.card].name);
  if (piece) await takeUp({ ...state.hand, piece, cuts: (state.hand.cuts ?? 0) + 1 });
}

export function toggleShading() {
  change(() => {
    session.shading = session.shading ? null : [4, 4];
  });
  guardScreen();
}

/**
 * The cell is only a preview until the turn, or the round's count, is confirmed.
 * @param {Cell} cell
 */
export function shade(cell) {
  const { hand } = session.state;
  return consult(() => propose({ hand: { ...hand, shade: [...(hand.shade ?? []), cell] } }));
}

export function hint() {
  return consult(async () => {
    const { hand, shape, at, reason, area } = await askAbout("hint");
    await propose({ hand, pose: { ...newPose(), shape } });
    if (at) moveTo(session, at);
    session.message = { text: reason, tone: "hint", area, passes: !at };
    session.focus = at ? "board" : "pass"; // so that Enter takes the advice
    guardScreen();
  });
}

/** @param {Partial<Turn>} drawing A pass has none, and spends no action on the card. */
function finishTurn(drawing) {
  const { state, view } = session;
  const turn = { ...drawing, shade: state.hand.shade ?? [], player: view.cards[view.card].seat };
  return consult(() => submit({ turns: [...state.game.turns, turn] }));
}
