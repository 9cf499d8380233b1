// Fingers, mouse and keys on the quilt.

import { byId } from "../dom.js";
import { holds } from "../patches.js";
import { ARROWS, SIDE, cellAt, clamp, isOnQuilt, pointOf } from "../quilt.js";
import { quilt } from "./board.js";
import { dropOn, moveTo, previewCells, step } from "./pose.js";
import { mirror, pass, rotate, sew, shade, toggleShading } from "./moves.js";
import { change, isPlacing, session } from "./session.js";

const SHORTCUTS = { r: rotate, m: mirror, p: pass };
const DRAG_START = 0.3; // in cells: a tap may wobble this much

const board = byId("board");

/** `from` is where the pointer took hold, and `at` where the preview was then. */
let grip = null;

export function listen() {
  for (const [element, take] of [
    [board, takeOnQuilt],
    [byId("card"), takeCard],
  ]) {
    element.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary || event.button) return;
      element.setPointerCapture(event.pointerId);
      board.classList.remove("by-keys");
      take(pointOf(quilt, event));
    });
    element.addEventListener(
      "pointermove",
      (event) => event.isPrimary && drag(pointOf(quilt, event)),
    );
    element.addEventListener("lostpointercapture", release);
  }
  // On a click, not a touch: a question that opened under the finger would be answered by it.
  board.addEventListener("click", (event) => {
    const point = pointOf(quilt, event);
    if (session.shading && isOnQuilt(point)) shade(cellAt(point));
  });
  byId("game").addEventListener("keydown", press);
}

function takeOnQuilt(point) {
  if (!isOnQuilt(point) || session.shading || !isPlacing()) return;
  const isOnPreview = holds(previewCells(session), cellAt(point));
  if (!isOnPreview) change(() => dropOn(session, point));
  grip = { from: point, at: session.state.pose.at, isTap: isOnPreview };
}

function takeCard() {
  if (isPlacing() && !session.shading) grip = {};
}

function drag(point) {
  if (!grip || !isPlacing()) return;
  if (!grip.at) {
    if (isOnQuilt(point)) change(() => dropOn(session, point));
    return;
  }
  const travel = point.map((place, axis) => place - grip.from[axis]);
  if (Math.hypot(...travel) > DRAG_START) grip.isTap = false;
  const at = grip.at.map((place, axis) => place + Math.round(travel[axis]));
  if (String(at) !== String(session.state.pose.at)) change(() => moveTo(session, at));
}

function release() {
  const { isTap, from } = grip ?? {};
  grip = null;
  if (isTap && isPlacing()) change(() => dropOn(session, from));
}

function press(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || !session.view) return;
  const action = session.shading ? shadingKey(event) : isPlacing() && placingKey(event);
  if (!action) return;
  event.preventDefault();
  if (event.key in ARROWS) board.focus();
  board.classList.add("by-keys");
  if (event.key in ARROWS || !event.repeat) action();
}

const confirms = ({ key, target }) => target === board && (key === "Enter" || key === " ");

function placingKey(event) {
  if (event.key in ARROWS) return () => change(() => step(session, ARROWS[event.key]));
  return confirms(event) ? sew : SHORTCUTS[event.key.toLowerCase()];
}

function shadingKey(event) {
  if (event.key === "Escape") return toggleShading;
  if (confirms(event)) return () => shade(session.shading);
  const way = ARROWS[event.key];
  const stepped = () => session.shading.map((place, axis) => clamp(place + way[axis], 0, SIDE - 1));
  return way && (() => change(() => (session.shading = stepped())));
}
