// What is on the quilt: the sewn patches, the preview, and the area that scores.

import { byId, fill, svg } from "../dom.js";
import { fabricOf } from "../fabrics.js";
import { dimAllBut, frameArea, lightArea } from "../lights.js";
import { CELL, cellsOf, drawPatch, holds, label, square } from "../patches.js";
import { ALL_CELLS, layQuilt } from "../quilt.js";
import { say } from "../words.js";
import { fitsHere, previewCells } from "./pose.js";
import { isPlacing, session, unseenSum } from "./session.js";
import { drawSewn } from "./sewn.js";

export const quilt = byId("quilt");

const [sewnLayer, previewLayer, lightLayer] = layQuilt(quilt, 3);
let drawnGame = null;
let litSum;

export function renderBoard() {
  const { state, view } = session;
  if (!view) return clearBoard();
  if (drawnGame !== state.game) redrawSewn(state.game, view);
  const goal = session.message?.area;
  fill(previewLayer, [goal && frameArea(goal), drawPreview()]);
  const sum = unseenSum();
  if (sum !== litSum) fill(lightLayer, sum && drawLight(sum, view.grid));
  litSum = sum;
}

function clearBoard() {
  for (const part of [sewnLayer, previewLayer, lightLayer, byId("quilt-rows")]) fill(part);
  drawnGame = litSum = null;
}

function redrawSewn(game, { sewn, grid }) {
  const isNewTurn = game.turns.length > drawnGame?.turns.length;
  fill(sewnLayer, drawSewn(game, sewn, isNewTurn));
  byId("quilt-rows").textContent = grid.map(describeRow).join(" ");
  drawnGame = game;
}

function describeRow(marks, index) {
  const columns = cellsOf(marks).map(([, column]) => column + 1);
  return columns.length ? say("quilt.row", { row: index + 1, columns: columns.join(", ") }) : "";
}

function drawPreview() {
  const {
    state: { hand, pose },
    view,
    shading,
  } = session;
  const cursor = shading && square(shading, { class: "cursor" });
  const shade = hand.shade ?? [];
  const shaded = shade.map((cell) => drawPatch([cell], fabricOf("shade"), "preview fits"));
  if (!pose.at || !isPlacing()) return [shaded, cursor];
  const cells = previewCells(session);
  const taken = [...cellsOf(view.grid), ...shade];
  return [
    shaded,
    drawPatch(
      cells,
      fabricOf(view.cards[view.card].name),
      `preview ${fitsHere(session) ? "fits" : "clashes"}`,
    ),
    fitsHere(session) ? drawPin(cells[0]) : cells.filter((cell) => holds(taken, cell)).map(drawCross),
    cursor,
  ];
}

function inCell([row, column], className, ...content) {
  const transform = `translate(${(column + 0.5) * CELL} ${(row + 0.5) * CELL})`;
  return svg("g", { class: className, transform }, content);
}

const drawCross = (cell) =>
  inCell(cell, "cross", svg("circle", { r: 12 }), svg("path", { d: "M-5 -5L5 5M5 -5L-5 5" }));

/** A preview is pinned on, not yet sewn. */
const drawPin = (cell) =>
  inCell(
    cell,
    "pin",
    svg("path", { d: "M-6 -6L10 10" }),
    svg("circle", { cx: -6, cy: -6, r: 5.5 }),
  );

function drawLight({ item, area }, grid) {
  if (item === "empty_cells") {
    const white = ALL_CELLS.filter(([row, column]) => grid[row][column] === ".");
    return [dimAllBut(white), white.map((cell, index) => label(cell, index + 1, "count"))];
  }
  return area && lightArea(area);
}
