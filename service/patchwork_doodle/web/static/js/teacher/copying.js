// Copying a paper sheet in. The turn moves on by itself, so a sheet is eighteen strokes.

import { confirmed } from "../confirm.js";
import { button, byId, html, range, refill } from "../dom.js";
import { cardPicture, cellsOf } from "../patches.js";
import { SIDE } from "../quilt.js";
import { say } from "../words.js";
import { facts } from "./choice.js";
import { desk, updateDesk } from "./desk.js";
import { cellsMarked, drawSheet, listenForStrokes } from "./tracing.js";

const START = "S";

const dialog = byId("copying");
const claimFields = [...dialog.querySelectorAll("[name=claim]")];

/** `place` is the pupil's in the class, `cards` each turn's if known, `mark` the turn being traced. */
let place, cards, sheet, mark, isShading, isWaiting, undoable, stroke;

const turnMarks = () =>
  range(facts.round_count * facts.turns_per_round).map((index) => String(index + 1));
const allMarks = () => (desk.choice.start_patches ? [START, ...turnMarks()] : turnMarks());
const isBlank = () => !sheet.flat().some(Boolean);

/** Open a pupil's sheet, or a new one. */
export function copySheet(turnCards, pupilPlace = desk.pupils.length) {
  const pupil = desk.pupils[pupilPlace];
  [place, cards, undoable] = [pupilPlace, turnCards, []];
  sheet = structuredClone(pupil?.sheet) ?? range(SIDE).map(() => Array(SIDE).fill(""));
  byId("pupil").value = pupil?.name ?? "";
  byId("pupil").placeholder = say("copying.unnamed", { number: place + 1 });
  claimFields.forEach((field, index) => (field.value = pupil?.claims[index] ?? ""));
  byId("copy-shade").hidden = !desk.choice.rules.actions.includes("shade");
  if (!dialog.open) dialog.showModal();
  byId("pupil").focus();
  choose(allMarks().find((each) => !cellsMarked(sheet, each).length) ?? null);
}

/** Every change is kept at once, so that closing the sheet or the page loses nothing. */
function save() {
  const claims = claimFields.map((field) =>
    field.value && field.validity.valid ? field.valueAsNumber : null,
  );
  const pupil = { name: byId("pupil").value.trim(), sheet, claims };
  const pupils = [...desk.pupils];
  const isEmpty = isBlank() && !pupil.name && place >= pupils.length - 1;
  pupils.splice(place, 1, ...(isEmpty ? [] : [pupil]));
  updateDesk({ pupils });
}

function render() {
  drawSheet(sheet, cards);
  byId("copy-prompt").textContent = say(`copying.prompt.${promptKey()}`, { turn: mark });
  byId("copy-shade").ariaPressed = isShading;
  byId("copy-shade").disabled = !turnMarks().includes(mark);
  byId("copy-undo").disabled = !undoable.length;
  refill(byId("copy-turns"), allMarks().map(drawTurn));
}

function promptKey() {
  if (isShading) return "shading";
  if (isWaiting) return "short";
  if (!mark) return "finished";
  return mark === START ? "start" : "turn";
}

function drawTurn(each) {
  const card = cards[each - 1];
  const attributes = {
    class: `small-card ${cellsMarked(sheet, each).length ? "traced" : ""}`,
    "aria-pressed": String(each === mark),
    value: each,
    onclick: () => choose(each),
  };
  return button(
    attributes,
    card && cardPicture(card),
    html("span", { class: card ? "badge" : "" }, each),
  );
}

function choose(each) {
  [mark, isShading, isWaiting] = [each, false, false];
  render();
}

function nextMark() {
  const later = mark ? allMarks().slice(allMarks().indexOf(mark) + 1) : [];
  return later.find((each) => !cellsMarked(sheet, each).length) ?? null;
}

/** How many cells the turn in hand lacks, going by its card. NaN when the card is unknown. */
function shortfall() {
  const card = cards[mark - 1];
  return card ? cellsOf(card.shape).length - cellsMarked(sheet, mark).length : NaN;
}

/** A stroke begun on a numbered cell goes on with that number; a mere tap there rubs the cell out. */
function begin(cell) {
  undoable.push({ sheet: structuredClone(sheet), mark });
  const found = sheet[cell[0]][cell[1]];
  stroke = { first: cell, cells: [], mayBeNext: !found && isWaiting };
  if (found) [mark, isShading] = [found.replace("*", ""), false];
  else reach(cell);
}

function reach([row, column]) {
  if (!stroke || !mark || sheet[row][column] || (isShading && stroke.cells.length)) return;
  stroke.cells.push([row, column]);
  write([[row, column]], isShading ? `${mark}*` : mark);
  drawSheet(sheet, cards);
}

function end({ isSingleCell } = {}) {
  if (!stroke) return;
  isWaiting = false;
  if (!stroke.cells.length) write([stroke.first], "");
  else if (isShading) mark = cellsMarked(sheet, mark).length ? nextMark() : mark;
  else endPatch(isSingleCell);
  [stroke, isShading] = [null, false];
  save();
  render();
}

/** A short patch waits for its other cells. A stroke too long to be those is the next patch. */
function endPatch(isSingleCell) {
  if (stroke.mayBeNext && shortfall() < 0 && nextMark()) write(stroke.cells, (mark = nextMark()));
  isWaiting = shortfall() > 0;
  if (!isWaiting && (cards[mark - 1] || !isSingleCell)) mark = nextMark();
}

function write(cells, text) {
  for (const [row, column] of cells) sheet[row][column] = text;
}

listenForStrokes({ begin, reach, end, markAt: ([row, column]) => sheet[row][column] });
byId("copy-skip").addEventListener("click", () => choose(nextMark()));
byId("copy-shade").addEventListener("click", () => {
  isShading = !isShading;
  render();
});
byId("copy-undo").addEventListener("click", () => {
  const before = undoable.pop();
  sheet = before.sheet;
  save();
  choose(before.mark);
});
byId("copy-remove").addEventListener("click", async () => {
  if (!isBlank() && !(await confirmed("remove"))) return;
  updateDesk({ pupils: desk.pupils.filter((_, index) => index !== place) });
  dialog.close();
});
byId("copy-close").addEventListener("click", () => dialog.close());
byId("copy-form").addEventListener("input", save);
byId("copy-form").addEventListener("submit", (event) => {
  event.preventDefault();
  // Enter after typing the name means "now the grid", not "this pupil drew nothing".
  if (isBlank() && document.activeElement === byId("pupil")) byId("copy-board").focus();
  else copySheet(cards);
});
