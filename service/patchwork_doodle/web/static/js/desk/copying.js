// The dialog for copying paper sheets by hand: the editor and the name. It saves each change.

import { confirmed } from "../confirm.js";
import { byId, fill } from "../dom.js";
import { say } from "../words.js";
import { askAgain } from "./assignments.js";
import { once, showOptions, showValue, tell } from "./controls.js";
import { createEditor } from "./editor/editor.js";
import { lesson, ownClass } from "./lessons.js";
import { shapesOf } from "./marking.js";
import { withSettled } from "./photos/doubts.js";
import { review } from "./photos/review.js";
import { blankWork, isSame, newSheet } from "./records.js";
import { add, announce, change, find, list, remove } from "./store.js";

/** @import { Sheet } from "./records.js" */

/** @type {HTMLDialogElement} */
const dialog = byId("copying");
/** @type {Sheet} The sheet in hand. It is not stored until something is written on it. */
let inHand;
/** @type {ReturnType<typeof createEditor>} */
let editor;

export const isCopying = () => dialog.open;

/** @param {Sheet} sheet */
export function openSheet(sheet) {
  if (!sheet.absent && (sheet.photo || sheet.doubts.length)) review([sheet]);
  else openEditor(sheet);
}

/** @param {Sheet} sheet */
export function openEditor(sheet) {
  inHand = sheet;
  editor = createEditor(sheet, {
    onChange: (fields) => save(withSettled(inHand, fields)),
    onFinish: () => byId(inHand.photo ? "copy-close" : "copy-next").focus(),
  });
  fill(byId("copy-board"), editor.board);
  fill(byId("copy-panel"), editor.panel);
  byId("pupil").value = sheet.name;
  if (!dialog.open) dialog.showModal();
  askAgain(); // retries a failed request for the shapes, and draws the dialog
  dialog.scrollTo(0, 0);
  byId(byId("listed").hidden ? "pupil" : "listed").focus({ preventScroll: true });
}

/** @param {string | null} pupil */
export const openNewSheet = (pupil = null) =>
  openSheet(newSheet(lesson().id, { pupil, name: find("pupil", pupil)?.name ?? "" }));

/** @param {Partial<Sheet>} fields */
function save(fields) {
  inHand = { ...inHand, ...fields };
  if (find("sheet", inHand.id)) change(inHand, fields);
  else if (!isBlank(inHand)) add(inHand);
  else renderCopying();
}

/** @param {Sheet} work */
function isBlank({ sheet, claims, lastTurn, absent, doubts }) {
  return isSame({ sheet, claims, lastTurn, absent, doubts }, blankWork());
}

export function renderCopying() {
  if (!dialog.open) return;
  if (inHand.parent !== lesson().id) return dialog.close();
  inHand = find("sheet", inHand.id) ?? inHand;
  editor.show(inHand, shapesOf(lesson(), inHand.lastTurn));
  const others = list("sheet", lesson().id).filter(({ id }) => id !== inHand.id);
  const pupils = list("pupil", ownClass().id);
  const names = pupils.map(({ id, name }) => {
    const isCopied = others.some(({ pupil }) => pupil === id);
    return [id, isCopied ? `${name} ✓` : name];
  });
  const listed = pupils.find(({ id }) => id === inHand.pupil);
  showOptions(byId("listed"), [["", say("copying.whose")], ...names], listed?.id ?? "");
  byId("listed").hidden = !pupils.length;
  byId("pupil").hidden = Boolean(listed);
  byId("pupil").placeholder = say(pupils.length ? "copying.unlisted" : "copying.name");
  showValue(byId("pupil"), inHand.name);
  const isTaken = listed && others.some(({ pupil }) => pupil === listed.id);
  tell(byId("copy-taken"), isTaken ? say("photos.taken", { name: listed.name }) : "", "trouble");
  byId("copy-next").hidden = Boolean(inHand.photo);
}

/** A blank sheet would be graded as a game in which every turn was passed. */
function removeIfBlank() {
  const kept = find("sheet", inHand.id);
  if (kept && isBlank(kept)) remove(kept);
}

/** @param {KeyboardEvent} event */
function goToGrid(event) {
  if (event.key !== "Enter") return;
  event.preventDefault();
  editor.board.focus();
}

export function listenToCopying() {
  byId("copy-sheet").addEventListener("click", () => openNewSheet());
  byId("listed").addEventListener("change", () => {
    const pupil = find("pupil", byId("listed").value);
    save({ pupil: pupil?.id ?? null, name: pupil?.name ?? "" });
  });
  byId("pupil").addEventListener("input", () => save({ pupil: null, name: byId("pupil").value }));
  byId("pupil").addEventListener("keydown", goToGrid);
  byId("copy-next").addEventListener(
    "click",
    once(() => {
      removeIfBlank();
      openNewSheet();
    }),
  );
  byId("copy-remove").addEventListener("click", async () => {
    const doomed = inHand;
    if (!isBlank(doomed) && !(await confirmed("remove"))) return;
    dialog.close();
    remove(doomed);
  });
  byId("copy-close").addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => {
    removeIfBlank();
    announce();
  });
}
