// The dialog for checking a photographed sheet: its patches outlined on its photo, and its doubts.
// One tap accepts it, and a drag on the photo mends a patch. Every change is kept at once.

import { byId, fill, html, svg } from "../../dom.js";
import { ALL_CELLS, SIDE } from "../../quilt.js";
import { say } from "../../words.js";
import { askAgain } from "../assignments.js";
import { createBoard } from "../board/board.js";
import { once, redraw, showOptions, showValue, tell } from "../controls.js";
import { openEditor } from "../copying.js";
import { stillDoubted } from "../editor/editor.js";
import { createSums, ITEMS } from "../editor/sums.js";
import { lesson } from "../lessons.js";
import { shapesOf } from "../marking.js";
import { scrollToResults } from "../results.js";
import { announce, change, find, list } from "../store.js";
import { withSettled } from "./doubts.js";
import { jpegFrom, shown } from "./pictures.js";
import { hasOwner, picturesOf, sheetsToCheck } from "./sheet-pictures.js";

/** @import { Doubt, Sheet } from "../records.js" */

const OVERLAP = 0.02; // of the picture of the sums, above and below one box's share

/** @type {HTMLDialogElement} */
const dialog = byId("review");
/** @type {Sheet} */
let inHand;
/** @type {Sheet[]} The sheets that come after this one. */
let toCome = [];
let wasUnnamed = false;
/** @type {Pick<Sheet, "sheet" | "doubts">[]} */
let history = [];
/** @type {ReturnType<typeof createBoard>} */
let board;
/** @type {ReturnType<typeof createSums>} */
let sums;

export const isReviewing = () => dialog.open;

/** @param {Sheet[]} sheets */
export function review([first, ...rest]) {
  if (!first) return;
  [inHand, toCome, wasUnnamed, history] = [first, rest, !hasOwner(first), []];
  board = createBoard({ onChange: mend });
  sums = createSums({ onClaim: correctSum, onLeave: () => byId("review-accept").focus() });
  fill(byId("review-board"), board.element);
  fill(byId("review-claims"), sums.element);
  byId("review-name").value = first.name;
  if (!dialog.open) dialog.showModal();
  askAgain(); // retries a failed request for the shapes, and draws the dialog
  byId("review-body").scrollTo(0, 0);
  const nameField = byId("review-pupil").hidden ? "review-name" : "review-pupil";
  byId(wasUnnamed ? nameField : "review-accept").focus();
}

/** @param {Partial<Sheet>} fields */
const save = (fields) => change(inHand, withSettled(inHand, fields));

/** @param {string[][]} sheet */
function mend(sheet) {
  history.push({ sheet: inHand.sheet, doubts: inHand.doubts });
  save({ sheet, doubts: stillDoubted(inHand, sheet) });
}

/** @type {(index: number, claim: number | null, item: string, typo: Doubt | null) => void} */
function correctSum(index, claim, item, typo) {
  const doubts = inHand.doubts.filter((doubt) => doubt.item !== item);
  save({ claims: inHand.claims.with(index, claim), doubts: typo ? [...doubts, typo] : doubts });
}

function accept() {
  if (byId("review-claims").querySelector("input:invalid")?.reportValidity() === false) return;
  if (inHand.doubts.length) save({ doubts: [] });
  goOn();
}

function goOn() {
  const left = toCome.flatMap(({ id }) => find("sheet", id) ?? []);
  if (left.length) return review(left);
  if (!sheetsToCheck(inHand.parent).length) scrollToResults();
  dialog.close();
}

export function renderReview() {
  if (!dialog.open) return;
  const kept = find("sheet", inHand.id);
  if (kept?.parent !== lesson().id) return dialog.close();
  inHand = kept;
  const { sheet, claims, doubts, lastTurn } = kept;
  const doubted = doubts.flatMap(({ cells }) => cells ?? []);
  // On a photo only the doubts are marked. Without one, the cards give each patch its fabric.
  const shapes = picturesOf(kept.id) ? undefined : shapesOf(lesson(), lastTurn);
  board.show({ sheet, shapes, doubted });
  sums.draw(
    claims,
    doubts.map(({ item }) => item),
  );
  const sentences = sentencesOn(doubts);
  redraw(byId("review-doubts"), sentences, () => sentences.map((text) => html("li", {}, text)));
  byId("review-sure").hidden = doubts.length > 0;
  byId("review-undo").disabled = !history.length;
  byId("review-left").textContent = toCome.length
    ? say("review.left", { count: toCome.length })
    : "";
  renderOwner();
  renderPictures();
}

/**
 * The doubts' sentences, without repeats. Unclear sums share one, since their boxes are marked.
 * @param {Doubt[]} doubts
 */
function sentencesOn(doubts) {
  const sentences = doubts.map(({ code, item, message }) =>
    item && code !== "wrong_sum" && code !== "not_a_number" ? say("review.sums") : message,
  );
  return [...new Set(sentences)];
}

function renderOwner() {
  const pupils = list("pupil", lesson().parent);
  const others = list("sheet", inHand.parent).filter(({ id }) => id !== inHand.id);
  /** @param {{id: string}} pupil */
  const hasAnother = ({ id }) => others.some(({ pupil }) => pupil === id);
  const names = pupils.map((each) => [each.id, hasAnother(each) ? `${each.name} ✓` : each.name]);
  const listed = pupils.find(({ id }) => id === inHand.pupil);
  showOptions(byId("review-pupil"), [["", say("copying.whose")], ...names], listed?.id ?? "");
  byId("review-pupil").hidden = !pupils.length;
  byId("review-name").hidden = Boolean(listed);
  byId("review-name").placeholder = say(pupils.length ? "copying.unlisted" : "copying.name");
  showValue(byId("review-name"), inHand.name);
  const warning = listed && hasAnother(listed) ? say("photos.taken", { name: listed.name }) : "";
  tell(byId("review-taken"), warning, "trouble");
}

function renderPictures() {
  const pictures = picturesOf(inHand.id);
  const state = [inHand.id, pictures?.grid.length, wasUnnamed];
  dialog.classList.toggle("with-photo", Boolean(pictures));
  byId("review-gone").hidden = Boolean(pictures) || !inHand.photo;
  redraw(
    byId("review-photo"),
    state,
    () => pictures && shown(jpegFrom(pictures.grid), say("photos.grid")),
  );
  redraw(byId("review-signature"), state, () =>
    wasUnnamed && pictures?.name ? shown(jpegFrom(pictures.name), say("photos.name")) : [],
  );
  redraw(byId("review-boxes"), state, () =>
    pictures?.sums ? boxesOf(jpegFrom(pictures.sums)) : [],
  );
  redraw(byId("review-white"), inHand.sheet, () => drawWhiteCells(inHand.sheet));
}

/**
 * Between outlines, a white cell would look like a pale patch. So each has a cross.
 * @param {string[][]} sheet
 */
function drawWhiteCells(sheet) {
  const white = ALL_CELLS.filter(([row, column]) => !sheet[row][column]);
  const d = white.map(([y, x]) => `M${x + 0.4} ${y + 0.4}l.2 .2m0 -.2l-.2 .2`).join("");
  return svg("svg", { viewBox: `0 0 ${SIDE} ${SIDE}`, "aria-hidden": "true" }, svg("path", { d }));
}

/** @param {Blob} picture The five boxes, one above the other. */
function boxesOf(picture) {
  const share = 1 / ITEMS.length;
  return ITEMS.map((item, place) =>
    shown(picture, say(`sums.${item}`), [0, place * share - OVERLAP, 1, share + 2 * OVERLAP]),
  );
}

function edit() {
  dialog.close();
  openEditor(inHand);
}

export function listenToReview() {
  byId("review-accept").addEventListener("click", once(accept));
  // A key that is held down would accept sheets that she has not seen.
  byId("review-accept").addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.repeat) event.preventDefault();
  });
  byId("review-later").addEventListener("click", once(goOn));
  byId("review-edit").addEventListener("click", once(edit));
  byId("review-undo").addEventListener("click", () => save(history.pop() ?? {}));
  byId("review-close").addEventListener("click", () => dialog.close());
  byId("review-pupil").addEventListener("change", () => {
    const pupil = find("pupil", byId("review-pupil").value);
    save({ pupil: pupil?.id ?? null, name: pupil?.name ?? "" });
  });
  byId("review-name").addEventListener("input", () =>
    save({ pupil: null, name: byId("review-name").value }),
  );
  dialog.addEventListener("close", announce);
}
