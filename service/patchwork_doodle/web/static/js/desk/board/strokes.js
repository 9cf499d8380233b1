// What a stroke does to a sheet. It depends on no card, and judges nothing.

import { holds } from "../../patches.js";
import { isPlain, newLabel, patchAt, touches, written } from "./labels.js";

/**
 * @typedef {object} Outcome
 * @property {string[][]} sheet
 * @property {number[] | undefined} cell A cell of the patch that was changed, if any is left.
 */

/**
 * A drag makes its cells one patch, whatever they held before. But one that leads straight from a
 * patch on to white cells adds them to it. A tap rubs a cell out, or colours it.
 * @param {string[][]} sheet
 * @param {number[][]} stroke
 * @param {object} options
 * @param {string} options.pen If not empty, the label for all that is coloured.
 * @param {number[] | undefined} options.open A cell of the patch that a tap beside it joins.
 * @returns {Outcome}
 */
export function applyStroke(sheet, stroke, { pen, open }) {
  const [cell] = stroke;
  const found = sheet[cell[0]][cell[1]];
  const white = stroke.filter(([row, column]) => !sheet[row][column]);
  if (found && stroke.length === 1) {
    const left = patchAt(sheet, cell).cells.at(1);
    return { sheet: written(sheet, stroke, ""), cell: left };
  }
  if (pen) return { sheet: written(sheet, white, pen), cell };
  if (found && !isPlain(found)) {
    const { cells } = patchAt(sheet, cell);
    const isWithin = stroke.every(([row, column]) => holds(cells, [row, column]));
    if (isWithin && cells.length === stroke.length) return { sheet, cell };
    if (white.length === stroke.length - 1) return { sheet: joined(sheet, cell, white), cell };
  }
  if (open && stroke.length === 1 && touches(patchAt(sheet, open).cells, cell)) {
    return { sheet: joined(sheet, open, stroke), cell };
  }
  return { sheet: written(sheet, stroke, newLabel(sheet)), cell };
}

/**
 * The patch keeps its label, unless that would run it into another patch of the same colour.
 * @type {(sheet: string[][], cell: number[], more: number[][]) => string[][]}
 */
function joined(sheet, cell, more) {
  const { label, cells } = patchAt(sheet, cell);
  const [whole, kept] = [[...cells, ...more], written(sheet, more, label)];
  if (patchAt(kept, cell).cells.length <= whole.length) return kept;
  return written(sheet, whole, newLabel(sheet));
}
