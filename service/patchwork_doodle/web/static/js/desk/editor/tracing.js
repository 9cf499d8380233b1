// What a stroke on the grid means. The turn moves on by itself, so a sheet is eighteen strokes.
//
// It only guesses which number the teacher meant, and shows the guess. It judges nothing.

import { cellsOf, holds } from "../../patches.js";
import { ALL_CELLS } from "../../quilt.js";
import { isSame } from "../records.js";

/** @import { Card } from "../assignments.js" */
/**
 * @typedef {object} Game
 * @property {string[]} turns The symbols to trace, in order: `S` if there are start patches, `1`…
 * @property {(Card | undefined)[]} cards Each turn's card, where it is known.
 * @property {boolean} hasStars
 *
 * @typedef {object} Tracing
 * @property {string[][]} sheet
 * @property {"patch" | "star" | "unnumbered"} tool
 * @property {string | null} turn The turn that a new patch is given.
 * @property {string | null} open A patch that may still take cells, being short or just rubbed.
 * @property {string} last The turn last dealt with, which a starred cell is given.
 */

export const START = "S";
export const UNNUMBERED = "x";

/** @type {(sheet: string[][], symbol: string | null) => number[][]} */
export const cellsWith = (sheet, symbol) =>
  ALL_CELLS.filter(([row, column]) => sheet[row][column] === symbol);

/**
 * As much of the game as a pupil played before leaving.
 * @type {(game: Game, lastTurn: number | null) => Game}
 */
export const upTo = (game, lastTurn) => ({
  ...game,
  turns: game.turns.filter((turn) => !lastTurn || turn === START || Number(turn) <= lastTurn),
});

/** @type {(sheet: string[][], game: Game) => Tracing} */
export function startTracing(sheet, game) {
  const last = game.turns.findLast((turn) => cellsWith(sheet, turn).length) ?? null;
  return {
    sheet,
    tool: "patch",
    turn: turnAfter(sheet, last, game),
    open: null,
    last: last ?? "1",
  };
}

/** @type {(state: Tracing, turn: string) => Tracing} */
export function choose(state, turn) {
  if (state.tool === "star") return { ...state, last: turn };
  return { ...state, tool: "patch", turn, open: null, last: turn };
}

/** @type {(state: Tracing, game: Game) => Tracing} */
export function pass(state, game) {
  const turn = turnAfter(state.sheet, state.turn, game);
  return { ...state, tool: "patch", turn, open: null, last: state.turn ?? state.last };
}

/**
 * One that starts on a coloured cell adds to that patch, and a mere tap there rubs the cell out.
 * @type {(state: Tracing, stroke: number[][], game: Game) => Tracing}
 */
export function applyStroke(state, stroke, game) {
  const { sheet, tool } = state;
  const found = sheet[stroke[0][0]][stroke[0][1]];
  const cells = stroke.filter(([row, column]) => !sheet[row][column]);
  if (found && stroke.length === 1) return rubOut(state, stroke[0], found, game);
  if (!cells.length || found.endsWith("*")) return state;
  if (found === UNNUMBERED || (!found && tool === "unnumbered")) {
    return { ...state, sheet: written(sheet, cells, UNNUMBERED) };
  }
  if (!found && tool === "star") {
    const turn = state.last === START ? "1" : state.last;
    return { ...state, tool: "patch", sheet: written(sheet, cells.slice(0, 1), `${turn}*`) };
  }
  const symbol = found || (goesOn(state, cells, game) ? state.open : state.turn);
  if (!symbol) return state;
  const after = written(sheet, cells, symbol);
  const size = sizeOf(cardOf(symbol, game));
  const isShort = size ? cellsWith(after, symbol).length < size : cells.length === 1;
  return {
    ...state,
    sheet: after,
    turn: symbol === state.turn ? turnAfter(after, symbol, game) : state.turn,
    open: isShort ? symbol : null,
    last: symbol,
  };
}

/** @type {(state: Tracing, cell: number[], symbol: string, game: Game) => Tracing} */
function rubOut(state, cell, symbol, game) {
  const sheet = written(state.sheet, [cell], "");
  if (!game.turns.includes(symbol)) return { ...state, sheet };
  if (!cellsWith(sheet, symbol).length) return { ...state, sheet, turn: symbol, open: null };
  const isWhole = cellsWith(sheet, symbol).length === sizeOf(cardOf(symbol, game));
  return { ...state, sheet, open: isWhole ? null : symbol, last: symbol };
}

/**
 * Whether the cells are more of the open patch. They must touch it, and not be the next card.
 * @type {(state: Tracing, cells: number[][], game: Game) => boolean}
 */
function goesOn({ sheet, open, turn }, cells, game) {
  const patch = cellsWith(sheet, open);
  const touches = cells.some(([row, column]) =>
    patch.some(([r, c]) => Math.abs(r - row) + Math.abs(c - column) === 1),
  );
  if (!touches) return false;
  const card = cardOf(open, game);
  if (!card) return cells.length === 1 || !turn;
  if (looksLike([...patch, ...cells], card) || !turn) return true;
  return patch.length + cells.length <= sizeOf(card) && !looksLike(cells, cardOf(turn, game));
}

/** @type {(cells: number[][], card: Card | undefined) => boolean} */
function looksLike(cells, card) {
  const [top, left] = [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis])));
  const shape = cells.map(([row, column]) => [row - top, column - left]);
  /** @param {string} way */
  const matches = (way) => isSame(cellsOf(way), shape.toSorted());
  return cells.length === sizeOf(card) && Boolean(card?.ways.some(matches));
}

/** @type {(turn: string | null, game: Game) => Card | undefined} */
export const cardOf = (turn, game) => game.cards[Number(turn) - 1];

/** @type {(card: Card | undefined) => number} */
const sizeOf = (card) => (card ? cellsOf(card.shape).length : 0);

/** @type {(sheet: string[][], turn: string | null, game: Game) => string | null} */
function turnAfter(sheet, turn, { turns }) {
  const later = turns.slice(turn === null ? 0 : turns.indexOf(turn) + 1);
  return later.find((each) => !cellsWith(sheet, each).length) ?? null;
}

/** @type {(sheet: string[][], cells: number[][], symbol: string) => string[][]} */
const written = (sheet, cells, symbol) =>
  sheet.map((symbols, row) =>
    symbols.map((old, column) => (holds(cells, [row, column]) ? symbol : old)),
  );
