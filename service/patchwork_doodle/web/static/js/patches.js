// Drawing a patch: fabric, a padded look for each cell, a hem, and stitches inside it.

import { svg } from "./dom.js";
import { fabricOf } from "./fabrics.js";

export const CELL = 40;

const STITCH_INSET = 5;
const SIDES = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];

/** The cells marked `#` in a shape's text, or in a list of rows. */
export function cellsOf(drawing) {
  const rows = Array.isArray(drawing) ? drawing : drawing.split("/");
  return rows.flatMap((marks, row) =>
    [...marks].flatMap((mark, column) => (mark === "#" ? [[row, column]] : [])),
  );
}

export const holds = (cells, [row, column]) => cells.some(([r, c]) => r === row && c === column);

export const moved = (cells, [down, right]) => cells.map(([r, c]) => [r + down, c + right]);

/** Height and width, counted from row and column 0. */
export const extent = (cells) =>
  [0, 1].map((axis) => Math.max(...cells.map((cell) => cell[axis])) + 1);

export function square([row, column], attributes) {
  return svg("rect", { x: column * CELL, y: row * CELL, width: CELL, height: CELL, ...attributes });
}

export function label([row, column], text, className) {
  const at = { x: (column + 0.5) * CELL, y: (row + 0.5) * CELL };
  return svg("text", { ...at, class: className, dy: "0.35em", "text-anchor": "middle" }, text);
}

export function drawPatch(cells, paint, className = "") {
  const area = cells.map(([r, c]) => `M${c * CELL} ${r * CELL}h${CELL}v${CELL}h${-CELL}z`).join("");
  return svg(
    "g",
    { class: `patch ${className}` },
    svg("path", { d: area, fill: paint }),
    cells.map((cell) => square(cell, { class: "padding" })),
    svg("path", { d: outline(cells, STITCH_INSET), class: "stitches" }),
    svg("path", { d: outline(cells, 0), class: "hem" }),
  );
}

/** A square picture with the cells in its middle, and room for at least `span` of them a side. */
export function picture(cells, span, ...content) {
  const [height, width] = extent(cells);
  const side = Math.max(span, height, width) + 0.3;
  const box = [(width - side) / 2, (height - side) / 2, side, side].map((length) => length * CELL);
  return svg("svg", { viewBox: box.join(" "), class: "picture", "aria-hidden": "true" }, content);
}

export function cardPicture({ name, shape }, span = 4) {
  const cells = cellsOf(shape);
  return picture(cells, span, drawPatch(cells, fabricOf(name)));
}

/** The edges around the cells, moved inwards by `inset`. */
function outline(cells, inset) {
  const edge = ([row, column], [down, right]) => {
    if (holds(cells, [row + down, column + right])) return "";
    const ends = [1, -1].map((way) => {
      const [alongRow, alongColumn] = [right * way, down * way];
      const goesOn = holds(cells, [row + alongRow, column + alongColumn]);
      const turnsIn = goesOn && holds(cells, [row + alongRow + down, column + alongColumn + right]);
      const reach = CELL / 2 + (turnsIn ? inset : goesOn ? 0 : -inset);
      const out = CELL / 2 - inset;
      const x = (column + 0.5) * CELL + right * out + alongColumn * reach;
      return `${x} ${(row + 0.5) * CELL + down * out + alongRow * reach}`;
    });
    return `M${ends.join("L")}`;
  };
  return cells.flatMap((cell) => SIDES.map((side) => edge(cell, side))).join("");
}
