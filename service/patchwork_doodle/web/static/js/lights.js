// Lighting up the part of a quilt that scores.

import { range, svg } from "./dom.js";
import { CELL, holds, label, moved, square } from "./patches.js";
import { ALL_CELLS } from "./quilt.js";

const block = (height, width) =>
  range(height).flatMap((row) => range(width).map((column) => [row, column]));

/** With numbers to count by: one on each cell of the square, and one on each further line. */
export function lightArea({ row, column, height, width }, around = ALL_CELLS) {
  const corner = [row, column];
  const side = Math.min(height, width);
  const middle = (side - 1) / 2;
  const lines = range(Math.abs(height - width)).map((line) =>
    height > width ? [side + line, middle] : [middle, side + line],
  );
  const frame = (rows, columns, className) =>
    square(corner, { width: columns * CELL, height: rows * CELL, rx: 3, class: className });
  return [
    dimAllBut(moved(block(height, width), corner), around),
    frame(side, side, "lit inner"),
    frame(height, width, "lit"),
    moved(block(side, side), corner).map((cell, index) => label(cell, index + 1, "count")),
    moved(lines, corner).map((cell) => label(cell, "+1", "count")),
  ];
}

/** Only a frame, so that the white cells inside can still be seen and tapped. */
export const frameArea = ({ row, column, height, width }) =>
  square([row, column], { width: width * CELL, height: height * CELL, rx: 3, class: "lit goal" });

export function dimAllBut(cells, around = ALL_CELLS) {
  const others = around.filter((cell) => !holds(cells, cell));
  return svg(
    "g",
    { class: "dim" },
    others.map((cell) => square(cell)),
  );
}
