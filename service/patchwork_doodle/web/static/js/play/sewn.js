// The patches that a game has sewn, each in its card's fabric.

import { fabricOf } from "../fabrics.js";
import { drawPatch } from "../patches.js";

/** @import { Game, View } from "./types.js" */

/**
 * The game may be cut short, to show an earlier turn. With `isNewTurn` its last patch settles in.
 * @param {Pick<Game, "start" | "turns">} game
 * @param {View["sewn"]} cards
 */
export function drawSewn({ start, turns }, cards, isNewTurn = false) {
  const newest = isNewTurn && turns.at(-1);
  return [
    cards.start && drawPatch(start, fabricOf(cards.start)),
    turns.map((turn, index) => [
      turn.cells?.length
        ? drawPatch(turn.cells, fabricOf(cards.turns[index]), turn === newest ? "new" : "")
        : null,
      (turn.shade ?? []).map((cell) => drawPatch([cell], fabricOf("shade"))),
    ]),
  ];
}
