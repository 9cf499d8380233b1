// The grid on which the teacher copies a sheet, by dragging over each patch in any order. Each
// patch shows at once which card it is.
//
// It knows nothing of lessons, storage or the page around it. Its styles are in editor.css.

import { fill, html, svg } from "../../dom.js";
import { colourOf, fabricOf } from "../../fabrics.js";
import { drawPatch, holds, label, square } from "../../patches.js";
import { layQuilt } from "../../quilt.js";
import { say } from "../../words.js";
import { listenToKeys, listenToPointer } from "./gestures.js";
import { isPlain, patchesOf, ROUND_LABELS } from "./labels.js";
import { namePatches } from "./naming.js";
import { applyStroke } from "./strokes.js";

/** @import { NamedPatch, Shapes } from "./naming.js" */
/**
 * @typedef {object} View What the board is to show.
 * @property {string[][]} sheet
 * @property {Shapes} [shapes] Without them it works as well, but names no patch.
 * @property {number[][]} [doubted] Cells to mark out.
 * @property {string} [pen] One label for all that she colours. Without it, each patch gets one.
 *
 * @typedef {object} Drawing The patches that are on the board now, even in the middle of a drag.
 * @property {NamedPatch[]} patches
 * @property {NamedPatch | undefined} inHand The patch that was touched last.
 * @property {boolean} isOpen Whether a tap beside that patch would join it.
 */

const PLAIN_CLOTH = "#b9bdd0";
const COLOUR = /^#([0-9a-f]{3}){1,2}$/i;
const WRITTEN = /^(\d{1,2}\*?|\*|S)$/; // what a child may have written in each cell
const FAULTS = ["none", "again"];

/**
 * @param {object} listeners
 * @param {(sheet: string[][]) => void} listeners.onChange A stroke has changed the sheet.
 * @param {(drawing: Drawing) => void} [listeners.onDraw]
 */
export function createBoard({ onChange, onDraw }) {
  const quilt = svg("svg", { class: "quilt", "aria-hidden": "true" });
  const spoken = html("span", { class: "unseen", role: "status" });
  const attributes = { role: "application", tabindex: 0, "aria-label": say("copying.grid") };
  /** @type {HTMLElement} */
  const element = html("div", { class: "copy-board", ...attributes }, quilt, spoken);
  const [patchLayer, markLayer, cursorLayer] = layQuilt(quilt, 3);
  /** @type {View} */
  let view = { sheet: [] };
  /** @type {number[][]} The stroke under way. */
  let stroke = [];
  /** @type {{cell?: number[], wasTapped?: boolean}} A cell of the patch in hand. */
  let hand = {};

  /** @type {(sheet: string[][], held: typeof hand) => Drawing} */
  function drawingOf(sheet, { cell, wasTapped }) {
    const patches = namePatches(patchesOf(sheet), view.shapes);
    const inHand = cell && patches.find(({ cells }) => holds(cells, [cell[0], cell[1]]));
    const mayGrow = inHand && !isPlain(inHand.label) && (wasTapped || inHand.kind === "none");
    return { patches, inHand, isOpen: Boolean(mayGrow) };
  }

  /** @param {number[][]} cells */
  function outcomeOf(cells) {
    const open = drawingOf(view.sheet, hand).isOpen ? hand.cell : undefined;
    return applyStroke(view.sheet, cells, { pen: view.pen ?? "", open });
  }

  function draw() {
    const preview = stroke.length ? outcomeOf(stroke) : undefined;
    const drawing = drawingOf(preview?.sheet ?? view.sheet, preview ?? hand);
    const { patches, inHand, isOpen } = drawing;
    fill(
      patchLayer,
      patches.map((patch) => drawPatch(patch.cells, paintOf(patch))),
    );
    fill(
      markLayer,
      inHand && (isOpen || preview) && drawPatch(inHand.cells, "none", "in-hand"),
      patches.map(drawMarks),
      view.doubted?.map(([row, column]) => square([row, column], { class: "doubted", rx: 6 })),
    );
    onDraw?.(drawing);
  }

  /** Finishes the patch in hand, so that the next tap starts a new one. */
  function putDown() {
    hand = {};
    draw();
  }

  /** @type {import("./gestures.js").Listeners} */
  const listeners = {
    onMove(cells) {
      stroke = cells;
      draw();
    },
    onEnd(cells) {
      const { sheet, cell } = outcomeOf(cells);
      const hasChanged = String(sheet) !== String(view.sheet);
      [view, stroke, hand] = [{ ...view, sheet }, [], { cell, wasTapped: cells.length === 1 }];
      draw();
      if (hasChanged) onChange(sheet);
    },
    onCursor(cell) {
      fill(cursorLayer, cell && square([cell[0], cell[1]], { class: "cursor" }));
      if (!cell) return;
      const { inHand } = drawingOf(view.sheet, { cell });
      const mark = inHand ? describePatch(inHand) : say("copying.white");
      spoken.textContent = say("copying.cursor", { row: cell[0] + 1, column: cell[1] + 1, mark });
    },
  };
  listenToPointer(element, quilt, listeners);
  listenToKeys(element, listeners);
  element.addEventListener("keydown", (event) => event.key === "Enter" && putDown());

  return {
    element,
    putDown,
    /** @param {View} latest */
    show(latest) {
      if (String(latest.sheet) !== String(view.sheet) || latest.pen !== view.pen) hand = {};
      view = latest;
      draw();
    },
  };
}

/** @param {NamedPatch} patch */
export const isFaulty = ({ kind }) => FAULTS.includes(kind);

/**
 * A sentence that says which card the patch is, or what is wrong with it.
 * @param {NamedPatch} patch
 */
export function describePatch({ kind, numbers, cells }) {
  const isVague = ["card", "piece"].includes(kind) && (!numbers.length || numbers.length > 3);
  const number = numbers.join(` ${say("patch.or")} `);
  return say(`patch.${isVague ? `some_${kind}` : kind}`, { number, count: cells.length });
}

/**
 * Its own colour if its label is one, and else its card's fabric.
 * @param {NamedPatch} patch
 */
function paintOf({ label: text, kind, card }) {
  if (COLOUR.test(text)) return text;
  if (ROUND_LABELS.includes(text)) return colourOf(ROUND_LABELS.indexOf(text) + 1);
  if (kind === "shade") return fabricOf("shade");
  if (card) return fabricOf(card.name);
  return kind === "plain" || FAULTS.includes(kind) ? PLAIN_CLOTH : fabricOf("P24");
}

/**
 * What the child wrote in each cell, or else which card it is.
 * @param {NamedPatch} patch
 */
function drawMarks(patch) {
  const { label: text, cells, kind, card } = patch;
  const round = ROUND_LABELS.indexOf(text) + 1;
  const inEach = round || (WRITTEN.test(text) && text);
  const signs = { none: "?", again: "×2", start: "S", shade: "*", piece: "✂" };
  const sign = Reflect.get(signs, kind) ?? card?.number;
  return svg(
    "g",
    { "data-kind": kind },
    isFaulty(patch) && drawPatch(cells, "none", "faulty"),
    inEach
      ? cells.map(([row, column]) => label([row, column], inEach, "count"))
      : sign && label([cells[0][0], cells[0][1]], sign, "count"),
  );
}
