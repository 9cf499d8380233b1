// The photo beside its reading, in the dialog where sheets are copied in.

import { byId, html, svg } from "../../dom.js";
import { holds } from "../../patches.js";
import { SIDE } from "../../quilt.js";
import { numeral, say } from "../../words.js";
import { redraw } from "../controls.js";
import { ITEMS } from "../editor/sums.js";
import { list } from "../store.js";
import { shown } from "./pictures.js";
import { picturesOf } from "./sorting.js";

/** @import { Doubt, Sheet } from "../records.js" */

const RIM = 0.3; // of a cell, round a doubt's own
const OVERLAP = 0.02; // of the picture of the sums, above and below one box's share

/** @param {Sheet} sheet */
const needsALook = ({ photo, absent, doubts, pupil, name }) =>
  Boolean(photo) && !absent && (doubts.length > 0 || !(pupil || name.trim()));

/** @param {string | null} lessonId */
export const sheetsToCheck = (lessonId) => list("sheet", lessonId).filter(needsALook);

/**
 * Those that she has passed over do not come round again.
 * @param {Sheet} sheet
 */
export const checkedAfter = ({ parent, created }) =>
  sheetsToCheck(parent).filter((other) => other.created > created);

/** @param {Sheet} sheet */
export function renderBeside(sheet) {
  const pictures = picturesOf(sheet.id);
  const state = [sheet.id, pictures?.grid.size, Boolean(sheet.photo)];
  byId("copying").classList.toggle("with-photo", Boolean(pictures));
  redraw(
    byId("copy-name"),
    state,
    () => pictures?.name && shown(pictures.name, say("photos.name")),
  );
  redraw(byId("copy-photo"), state, () => {
    if (!pictures) return sheet.photo && html("p", { class: "help" }, say("photos.gone"));
    return [
      html("div", { class: "photo-grid" }, shown(pictures.grid, say("photos.grid")), html("div")),
      pictures.sums && drawSums(pictures.sums),
    ];
  });
  const marks = byId("copy-photo").querySelector(".photo-grid > div");
  const doubted = sheet.doubts.flatMap(({ cells }) => cells ?? []);
  if (marks) redraw(marks, doubted, () => outlines(doubted, [0, 0, SIDE, SIDE]));
}

/** @param {Blob} picture */
const drawSums = (picture) =>
  html(
    "div",
    { class: "photo-sums", role: "img", "aria-label": say("photos.sums") },
    ITEMS.map((item) => html("div", {}, boxOf(picture, item), say(`sums.${item}`))),
  );

/** @type {(sums: Blob, item: string) => HTMLCanvasElement} */
function boxOf(sums, item) {
  const share = 1 / ITEMS.length;
  return shown(sums, "", [0, ITEMS.indexOf(item) * share - OVERLAP, 1, share + 2 * OVERLAP]);
}

/**
 * The part of the photo that a doubt is about, and what was read there.
 * @type {(doubt: Doubt, sheet: Sheet) => HTMLElement | null}
 */
export function closeUp({ cells = [], item }, { id, sheet, claims }) {
  const pictures = picturesOf(id);
  if (item && pictures?.sums) {
    const read = html("b", {}, numeral(claims[ITEMS.indexOf(item)] ?? "—"));
    return pair(html("div", { class: "sum" }, boxOf(pictures.sums, item)), read);
  }
  if (!cells.length || !pictures) return null;
  const [[top, height], [left, width]] = [0, 1].map((axis) => {
    const places = cells.map((cell) => cell[axis]);
    const from = Math.max(0, Math.min(...places) - RIM);
    return [from, Math.min(SIDE, Math.max(...places) + 1 + RIM) - from];
  });
  const box = [left, top, width, height];
  const style = { width: `${width * 2.4}rem`, aspectRatio: `${width} / ${height}` };
  const part = box.map((length) => length / SIDE);
  const symbols = sheet.flatMap((row, y) =>
    row.map((symbol, x) =>
      svg("text", { x: x + 0.5, y: y + 0.68, class: holds(cells, [y, x]) ? "" : "other" }, symbol),
    ),
  );
  return pair(
    html("div", { style }, shown(pictures.grid, "", part), outlines(cells, box)),
    html("div", { style }, outlines(cells, box, symbols)),
  );
}

/** @type {(photo: Element, read: Element) => HTMLElement} */
const pair = (photo, read) =>
  html("div", { class: "close-up", "aria-hidden": "true" }, photo, html("span", {}, "→"), read);

/** @type {(cells: number[][], box: number[], more?: unknown) => SVGElement} */
const outlines = (cells, box, more) =>
  svg(
    "svg",
    { viewBox: box.join(" "), "aria-hidden": "true" },
    cells.map(([y, x]) => svg("rect", { x, y, width: 1, height: 1, rx: 0.1 })),
    more,
  );
