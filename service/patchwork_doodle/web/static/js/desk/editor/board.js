// The grid on which a sheet is traced. It draws a sheet, and reports strokes by pointer or keys.

import { fill, html, range, svg } from "../../dom.js";
import { fabricOf } from "../../fabrics.js";
import { drawPatch, holds, label, square } from "../../patches.js";
import { ARROWS, cellAt, clamp, isOnQuilt, layQuilt, pointOf, SIDE } from "../../quilt.js";
import { say } from "../../words.js";
import { cardOf, cellsWith, UNNUMBERED } from "./tracing.js";

/** @import { Game } from "./tracing.js" */

const CORNER = 0.42; // a stroke that only clips a cell, further than this from its middle, misses it
const SAMPLES_PER_CELL = 4;
const PLAIN_CLOTH = "#b9bdd0";

/**
 * Each listener gets the whole stroke so far.
 * @param {{onMove: (stroke: number[][]) => void, onEnd: (stroke: number[][]) => void}} listeners
 */
export function createBoard({ onMove, onEnd }) {
  const quilt = svg("svg", { class: "quilt", "aria-hidden": "true" });
  const spoken = html("span", { class: "unseen", role: "status" });
  const label = say("copying.grid");
  const attributes = { class: "copy-board", role: "application", tabindex: 0, "aria-label": label };
  /** @type {HTMLElement} */
  const element = html("div", attributes, quilt, spoken);
  const [patchLayer, doubtLayer, cursorLayer] = layQuilt(quilt, 3);
  /** @type {string[][]} */
  let shown = [];
  /** @type {number[][]} */
  let stroke = [];
  let [pointer, cursor] = [
    [0, 0],
    [0, 0],
  ];

  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button) return;
    pointer = pointOf(quilt, event);
    if (!isOnQuilt(pointer)) return;
    element.setPointerCapture(event.pointerId);
    element.focus({ preventScroll: true }); // and so put a tablet's keyboard away
    fill(cursorLayer);
    stroke = [cellAt(pointer)];
  });
  // A double click would rub out its own cell, or colour one under the button that opened the grid.
  element.addEventListener("mousedown", (event) => {
    if (event.detail > 1) stroke = [];
  });
  element.addEventListener("pointermove", (event) => {
    if (!stroke.length || !event.isPrimary) return;
    const before = stroke.length;
    // A quick stroke comes in few events; the browser still knows the points in between.
    const steps = event.getCoalescedEvents?.() ?? [];
    for (const step of steps.length ? steps : [event]) {
      const point = pointOf(quilt, step);
      for (const cell of between(pointer, point).filter(isInsideACell).map(cellAt)) {
        if (!holds(stroke, [cell[0], cell[1]])) stroke.push(cell);
      }
      pointer = point;
    }
    if (stroke.length > before) onMove(stroke);
  });
  element.addEventListener("lostpointercapture", () => {
    if (stroke.length) onEnd(stroke.splice(0));
  });
  element.addEventListener("keydown", (event) => {
    const way = Reflect.get(ARROWS, event.key);
    if (way) cursor = cursor.map((place, axis) => clamp(place + way[axis], 0, SIDE - 1));
    else if (event.key === " ") onEnd([cursor]);
    else return;
    event.preventDefault();
    fill(cursorLayer, square([cursor[0], cursor[1]], { class: "cursor" }));
    const [row, column] = cursor;
    const facts = { row: row + 1, column: column + 1, mark: shown[row][column] };
    spoken.textContent = say("copying.cursor", facts);
  });

  return {
    element,
    /** @type {(sheet: string[][], game: Game, doubted: number[][]) => void} */
    draw(sheet, game, doubted) {
      shown = sheet;
      fill(patchLayer, drawSheet(sheet, game));
      fill(
        doubtLayer,
        doubted.map(([row, column]) => square([row, column], { class: "doubted", rx: 6 })),
      );
    },
  };
}

/** @type {(sheet: string[][], game: Game) => unknown[]} */
function drawSheet(sheet, game) {
  return [...new Set(sheet.flat())].filter(Boolean).map((symbol) => {
    const cells = cellsWith(sheet, symbol);
    if (symbol === UNNUMBERED) return drawPatch(cells, PLAIN_CLOTH);
    const card = cardOf(symbol, game)?.name ?? `P${Number(symbol) || 24}`;
    const paint = fabricOf(symbol.endsWith("*") ? "shade" : card);
    return [
      drawPatch(cells, paint),
      cells.map(([row, column]) => label([row, column], symbol, "count")),
    ];
  });
}

/** @type {(from: number[], to: number[]) => number[][]} */
function between(from, to) {
  const count = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) * SAMPLES_PER_CELL);
  return range(count).map((step) =>
    from.map((start, axis) => start + ((to[axis] - start) * (step + 1)) / count),
  );
}

/** @param {number[]} point */
function isInsideACell(point) {
  return isOnQuilt(point) && Math.hypot(...point.map((place) => (place % 1) - 0.5)) < CORNER;
}
