// Strokes over a quilt's cells, from a mouse, a finger or the keyboard.

import { range } from "../../dom.js";
import { holds } from "../../patches.js";
import { ARROWS, cellAt, clamp, isOnQuilt, pointOf, SIDE } from "../../quilt.js";

/**
 * @typedef {object} Listeners A stroke is its cells, each once, in the order of first touch.
 * @property {(stroke: number[][]) => void} onMove The stroke so far; empty if it was called off.
 * @property {(stroke: number[][]) => void} onEnd
 * @property {(cell: number[] | null) => void} onCursor Null when a pointer takes over from the keys.
 */

const CORNER = 0.42; // a stroke that only clips a cell, further than this from its middle, misses it
const SAMPLES_PER_CELL = 4;

/** @type {(element: HTMLElement, quilt: SVGElement, listeners: Listeners) => void} */
export function listenToPointer(element, quilt, { onMove, onEnd, onCursor }) {
  /** @type {number[][]} */
  let stroke = [];
  let pointer = [0, 0];

  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button) return;
    pointer = pointOf(quilt, event);
    if (!isOnQuilt(pointer)) return;
    element.setPointerCapture(event.pointerId);
    element.focus({ preventScroll: true }); // this also closes a tablet's keyboard
    onCursor(null);
    stroke = [cellAt(pointer)];
  });
  // Ignore a double click's second press. It would rub out the cell just coloured, or colour the
  // cell that has appeared under the button that opened the grid.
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
      stroke = extended(stroke, between(pointer, point).filter(isInsideACell).map(cellAt));
      pointer = point;
    }
    if (stroke.length > before) onMove(stroke);
  });
  element.addEventListener("pointercancel", () => {
    stroke = [];
    onMove(stroke);
  });
  element.addEventListener("lostpointercapture", () => {
    if (stroke.length) onEnd(stroke.splice(0));
  });
}

/**
 * Arrows move the cursor, and drag while Shift is held. Space taps.
 * @type {(element: HTMLElement, listeners: Listeners) => void}
 */
export function listenToKeys(element, { onMove, onEnd, onCursor }) {
  /** @type {number[][]} */
  let stroke = [];
  let cursor = [0, 0];

  function finish() {
    const cells = stroke.splice(0);
    if (cells.length > 1) onEnd(cells);
    else if (cells.length) onMove([]);
  }

  element.addEventListener("keydown", (event) => {
    const way = Reflect.get(ARROWS, event.key);
    if (!way && event.key !== " ") return;
    event.preventDefault();
    const from = cursor;
    if (way) cursor = cursor.map((place, axis) => clamp(place + way[axis], 0, SIDE - 1));
    if (way && event.shiftKey) {
      stroke = extended(stroke, [from, cursor]);
      if (stroke.length > 1) onMove(stroke);
    } else if (!way && !event.repeat && !stroke.length) onEnd([cursor]);
    onCursor(cursor);
  });
  element.addEventListener("keyup", (event) => event.key === "Shift" && finish());
  element.addEventListener("blur", finish);
}

/** @type {(stroke: number[][], cells: number[][]) => number[][]} */
function extended(stroke, cells) {
  const all = [...stroke];
  for (const [row, column] of cells) if (!holds(all, [row, column])) all.push([row, column]);
  return all;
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
