// The turn that a pupil is trying out. Nothing here is a rule: the service says where a patch
// fits and what turning it gives, and judges the turn when it is confirmed.

import { cellsOf, extent, holds, moved } from "../patches.js";
import { SIDE, cellAt, clamp } from "../quilt.js";

const MIDDLE = [SIDE / 2, SIDE / 2];
const NUDGE = 1.2; // how far, in cells, a patch that was just turned may slip to where it fits

/**
 * `card` is a place among the cards on the table, `lies` are those of the card or of the piece cut
 * from it, `at` is the preview's top left, and `aim` is the point that it turns about.
 */
export function newDraft(cards = [], card = cards.findIndex(({ use }) => use === "plain")) {
  return { card, lies: cards[card]?.lies, lie: 0, cuts: 0, at: null, aim: null, shade: [] };
}

export const lieOf = (draft) => draft.lies[draft.lie];

export const previewCells = (draft) =>
  draft.at ? moved(cellsOf(lieOf(draft).shape), draft.at) : [];

export const fitsSomewhere = (lies) => lies.some(({ fits }) => cellsOf(fits).length);

export const fitsHere = (draft) => holds(spots(draft), draft.at);

export function moveTo(draft, at) {
  const size = extent(cellsOf(lieOf(draft).shape));
  draft.at = at.map((place, axis) => clamp(place, 0, SIDE - size[axis]));
  draft.aim = centre(previewCells(draft));
}

export function step(draft, [down, right]) {
  if (draft.at) moveTo(draft, [draft.at[0] + down, draft.at[1] + right]);
  else moveTo(draft, centredOn(draft, MIDDLE));
}

/** Put the patch under a finger: where it fits, if it can cover that cell and fit. */
export function dropOn(draft, point) {
  const shape = cellsOf(lieOf(draft).shape);
  const covering = spots(draft).filter((at) => holds(moved(shape, at), cellAt(point)));
  moveTo(draft, nearest(draft, covering, point) ?? centredOn(draft, point));
}

/** `how` is `turned` or `mirrored`. */
export function flip(draft, how) {
  draft.lie = lieOf(draft)[how];
  draft.flipped = how;
  if (!draft.at) return;
  const { aim } = draft;
  const close = spots(draft).filter((at) => distance(draft, at, aim) <= NUDGE);
  moveTo(draft, nearest(draft, close, aim) ?? centredOn(draft, aim));
  draft.aim = aim;
}

/** The turn as a game record holds it. A pass spends no action on the card. */
export function turnOf(draft, card, { passing }) {
  const actions = [
    ...(card.use === "neighbour" ? ["neighbour"] : []),
    ...Array(draft.cuts).fill("cut"),
  ];
  return {
    ...(passing ? {} : { cells: previewCells(draft), actions }),
    shade: draft.shade,
    player: card.seat,
  };
}

function spots(draft) {
  const { shape, fits } = lieOf(draft);
  const isClear = (at) => !draft.shade.some((cell) => holds(moved(cellsOf(shape), at), cell));
  return cellsOf(fits).filter(isClear);
}

function centre(cells) {
  return [0, 1].map(
    (axis) => cells.reduce((sum, cell) => sum + cell[axis] + 0.5, 0) / cells.length,
  );
}

function centredOn(draft, point) {
  return centre(cellsOf(lieOf(draft).shape)).map((offset, axis) =>
    Math.round(point[axis] - offset),
  );
}

function distance(draft, at, point) {
  const [row, column] = centre(moved(cellsOf(lieOf(draft).shape), at));
  return Math.hypot(row - point[0], column - point[1]);
}

function nearest(draft, places, point) {
  return [...places].sort((a, b) => distance(draft, a, point) - distance(draft, b, point))[0];
}
