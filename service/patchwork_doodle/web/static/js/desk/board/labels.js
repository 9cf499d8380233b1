// A sheet is 9×9 labels. Cells that touch and share a label are a patch.

import { range } from "../../dom.js";
import { holds } from "../../patches.js";
import { ALL_CELLS } from "../../quilt.js";

/** @typedef {{label: string, cells: number[][]}} Patch */

/** The label of a coloured cell whose patch is unknown, as when only the final grid is copied. */
export const UNLABELLED = "x";
/** The cells that each round added, where there is a grid for each round. */
export const ROUND_LABELS = ["round 1", "round 2", "round 3"];

// Not numbers, which would be taken for turns; nor `s` and `x`, which have meanings of their own.
const LETTERS = [..."abcdefghijklmnopqrtuvwyz"];
const NEW_LABELS = range(4).flatMap((more) => LETTERS.map((letter) => letter.repeat(more + 1)));

/**
 * Whether a label says only that cells are coloured, and not which patch they belong to.
 * @param {string} label
 */
export const isPlain = (label) => label === UNLABELLED || ROUND_LABELS.includes(label);

/** @type {(cells: number[][], cell: number[]) => boolean} */
export const touches = (cells, [row, column]) =>
  cells.some(([r, c]) => Math.abs(r - row) + Math.abs(c - column) === 1);

/** @type {(sheet: string[][], cell: number[]) => Patch} */
export function patchAt(sheet, cell) {
  const label = sheet[cell[0]][cell[1]];
  const alike = ALL_CELLS.filter(([row, column]) => sheet[row][column] === label);
  const cells = [cell];
  for (const reached of cells) {
    const beside = alike.filter((other) => touches([reached], other));
    cells.push(...beside.filter(([row, column]) => !holds(cells, [row, column])));
  }
  return { label, cells };
}

/** @param {string[][]} sheet */
export function patchesOf(sheet) {
  /** @type {Patch[]} */
  const patches = [];
  for (const [row, column] of ALL_CELLS) {
    const isNew = sheet[row][column] && !patches.some(({ cells }) => holds(cells, [row, column]));
    if (isNew) patches.push(patchAt(sheet, [row, column]));
  }
  return patches;
}

/** @type {(sheet: string[][], cells: number[][], label: string) => string[][]} */
export const written = (sheet, cells, label) =>
  sheet.map((labels, row) =>
    labels.map((old, column) => (holds(cells, [row, column]) ? label : old)),
  );

/**
 * A label that the sheet does not use. There are more labels than cells, so one is always free.
 * @param {string[][]} sheet
 */
export function newLabel(sheet) {
  const used = new Set(sheet.flat());
  return NEW_LABELS.filter((label) => !used.has(label))[0];
}

/** @param {string[][]} sheet */
export function isRoundGrids(sheet) {
  const labels = sheet.flat().filter(Boolean);
  return labels.length > 0 && labels.every((label) => ROUND_LABELS.includes(label));
}

/**
 * The grid after each round, if the sheet holds nothing else. It ends with the last round that
 * added a cell, unless more are known to have been played.
 * @type {(sheet: string[][], roundsPlayed: number) => string[][] | null}
 */
export function roundGrids(sheet, roundsPlayed) {
  /** @param {string} label */
  const roundOf = (label) => ROUND_LABELS.indexOf(label) + 1;
  if (!isRoundGrids(sheet)) return null;
  return range(Math.max(roundsPlayed, ...sheet.flat().map(roundOf))).map((before) =>
    sheet.map((labels) =>
      labels.map((label) => (label && roundOf(label) <= before + 1 ? "#" : ".")).join(""),
    ),
  );
}
