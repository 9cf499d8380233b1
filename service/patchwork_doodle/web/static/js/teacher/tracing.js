// The grid on which a paper sheet is traced: each stroke writes one turn's number in its cells.

import { byId, fill } from "../dom.js";
import { fabricOf } from "../fabrics.js";
import { drawPatch, label, square } from "../patches.js";
import { ALL_CELLS, ARROWS, SIDE, cellAt, clamp, isOnQuilt, layQuilt, pointOf } from "../quilt.js";
import { say } from "../words.js";

const CORNER = 0.42; // a stroke that only clips a cell, further than this from its middle, misses it
const SAMPLES_PER_CELL = 4;

const board = byId("copy-board");
const quilt = byId("copy-quilt");
const [patchLayer, cursorLayer] = layQuilt(quilt, 2);

export const cellsMarked = (sheet, mark) =>
  ALL_CELLS.filter(([row, column]) => sheet[row][column] === mark);

/** Each turn is in its card's fabric, if that is known. */
export function drawSheet(sheet, cards) {
  const marks = [...new Set(sheet.flat())].filter(Boolean);
  const paint = (mark) =>
    fabricOf(mark.endsWith("*") ? "shade" : (cards[mark - 1]?.name ?? `P${Number(mark) || 24}`));
  fill(
    patchLayer,
    marks.map((mark) => {
      const cells = cellsMarked(sheet, mark);
      return [drawPatch(cells, paint(mark)), cells.map((cell) => label(cell, mark, "count"))];
    }),
  );
}

/** Report strokes, by pointer or by keys: `begin(cell)`, `reach(cell)` for each further one, `end()`. */
export function listenForStrokes({ begin, reach, end, markAt }) {
  let last = null;
  board.addEventListener("pointerdown", (event) => {
    const point = pointOf(quilt, event);
    if (!event.isPrimary || event.button || !isOnQuilt(point)) return;
    board.setPointerCapture(event.pointerId);
    board.focus({ preventScroll: true }); // and so put a tablet's keyboard away
    fill(cursorLayer);
    last = point;
    begin(cellAt(point));
  });
  board.addEventListener("pointermove", (event) => {
    if (!last || !event.isPrimary) return;
    // A quick stroke comes in few events; the browser still knows the points in between.
    const steps = event.getCoalescedEvents?.() ?? [];
    for (const point of (steps.length ? steps : [event]).map((step) => pointOf(quilt, step))) {
      between(last, point).filter(isInsideACell).map(cellAt).forEach(reach);
      last = point;
    }
  });
  board.addEventListener("lostpointercapture", () => {
    last = null;
    end();
  });

  let cursor = [0, 0];
  board.addEventListener("keydown", (event) => {
    const way = ARROWS[event.key];
    if (way) {
      cursor = cursor.map((place, axis) => clamp(place + way[axis], 0, SIDE - 1));
    } else if (event.key === " ") {
      begin(cursor);
      end({ isSingleCell: true });
    } else return;
    event.preventDefault();
    fill(cursorLayer, square(cursor, { class: "cursor" }));
    const facts = { row: cursor[0] + 1, column: cursor[1] + 1, mark: markAt(cursor) };
    byId("copy-cursor").textContent = say("copying.cursor", facts);
  });
}

function between(from, to) {
  const count = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) * SAMPLES_PER_CELL);
  return Array.from({ length: count }, (_, step) =>
    from.map((start, axis) => start + ((to[axis] - start) * (step + 1)) / count),
  );
}

function isInsideACell(point) {
  return isOnQuilt(point) && Math.hypot(...point.map((place) => (place % 1) - 0.5)) < CORNER;
}
