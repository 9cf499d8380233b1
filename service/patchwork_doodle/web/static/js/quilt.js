// The grid as a quilt: white cells inside a border of coloured triangles.

import { fill, range, svg } from "./dom.js";
import { colourOf } from "./fabrics.js";
import { CELL, square } from "./patches.js";

export const SIDE = 9;
export const ALL_CELLS = range(SIDE * SIDE).map((index) => [
  Math.floor(index / SIDE),
  index % SIDE,
]);

const LENGTH = SIDE * CELL;
const BORDER = 20;

/** Draw an empty quilt in an `svg` element, and return so many layers to draw on, lowest first. */
export function layQuilt(element, layerCount) {
  const whole = { x: -BORDER, y: -BORDER, width: LENGTH + 2 * BORDER, height: LENGTH + 2 * BORDER };
  const layers = range(layerCount).map(() => svg("g"));
  element.setAttribute("viewBox", Object.values(whole).join(" "));
  fill(
    element,
    svg("rect", { ...whole, rx: 10, class: "binding" }),
    range(4).map(drawBorder),
    ALL_CELLS.map((cell) => square(cell, { class: "white-cell" })),
    svg("rect", { width: LENGTH, height: LENGTH, class: "hem" }),
    layers,
  );
  return layers;
}

/** Where a pointer is, in cells from the top left, with fractions. */
export function pointOf(element, { clientX, clientY }) {
  const point = new DOMPoint(clientX, clientY).matrixTransform(element.getScreenCTM().inverse());
  return [point.y / CELL, point.x / CELL];
}

export const isOnQuilt = (point) => point.every((place) => place >= 0 && place < SIDE);

export const cellAt = (point) => point.map(Math.floor);

export const clamp = (value, lowest, highest) => Math.min(Math.max(value, lowest), highest);

/** The step, in rows and columns, that an arrow key asks for. */
export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

function drawBorder(side) {
  const width = CELL / 2;
  const triangles = range(SIDE * 2).map((index) =>
    svg("path", {
      d: `M${index * width} ${3 - BORDER}h${width}l${-width / 2} ${BORDER - 5}z`,
      fill: colourOf((side * SIDE * 2 + index) % 8),
    }),
  );
  const corner = { cx: -BORDER / 2, cy: -BORDER / 2 };
  return svg(
    "g",
    { transform: `rotate(${side * 90} ${LENGTH / 2} ${LENGTH / 2})` },
    triangles,
    svg("circle", { ...corner, r: 6.5, fill: colourOf(1) }),
    [-2, 2].map((shift) =>
      svg("circle", { ...corner, cx: corner.cx + shift, r: 1.1, class: "binding" }),
    ),
  );
}
