// The teacher's last word on a child: her own grade, an excuse, or a comment.

import { button, byId, html } from "../dom.js";
import { say } from "../words.js";
import { redraw, showValue } from "./controls.js";
import { lesson } from "./lessons.js";
import { bestOf, peopleOf } from "./marking.js";
import { showOwners } from "./owners.js";
import { newOverride } from "./records.js";
import { marked } from "./results.js";
import { announce, change, find, list, put } from "./store.js";

/** @import { Row } from "./marking.js" */
/** @import { LastWord, Override } from "./records.js" */

const NO_WORD = { grade: null, excused: false, comment: "" };

/** @type {HTMLDialogElement} */
const dialog = byId("override");
/** @type {HTMLInputElement} */
const excused = byId("override").querySelector("[name=excused]");
/**
 * `all` are the records to write, and `first` is her word as it was when the dialog opened.
 * @type {{name: string, rows: Row[], all: Override[], first: Override}}
 */
let child;

export const isOverriding = () => dialog.open;

export function renderOverrides() {
  const rows = marked()?.rows ?? [];
  const people = peopleOf(lesson().parent, rows);
  redraw(byId("grades"), [lesson().id, people, rows], () =>
    people.map(([person, name]) =>
      drawChip(
        person,
        name,
        rows.filter((row) => row.person === person),
      ),
    ),
  );
  if (dialog.open) renderDialog();
}

/** @type {(person: string, name: string, rows: Row[]) => HTMLElement} */
function drawChip(person, name, rows) {
  const best = bestOf(rows);
  const word = best?.override ?? NO_WORD;
  const isHers = word.excused || word.grade !== null;
  const grade = word.excused ? say("override.excused") : (best?.grade ?? "–");
  const chip = button(
    {
      class: `chip ${best ? "" : "waiting"} ${isHers || word.comment ? "own" : ""}`,
      onclick: () => open(person, name, rows),
    },
    html("span", {}, name),
    " ",
    html("b", {}, grade, isHers && "*"),
    word.comment && html("small", {}, ` ${say("override.commented")}`),
  );
  return html("li", {}, chip);
}

/** @type {(person: string, name: string, rows: Row[]) => void} */
function open(person, name, rows) {
  const { id } = lesson();
  // Off the list it goes under each key of the work, so that it outlives a corrected file.
  const keys = find("pupil", person) ? [person] : new Set(rows.flatMap((row) => row.keys));
  const all = [...keys].map((key) => newOverride(id, key, rows[0]?.override ?? NO_WORD));
  child = { name, rows, all, first: find("override", all[0].id) ?? all[0] };
  byId("override-grade").value = child.first.grade ?? "";
  byId("override-comment").value = child.first.comment;
  dialog.showModal();
  renderDialog();
}

function renderDialog() {
  const { name, rows, first } = child;
  if (first.parent !== lesson().id) return dialog.close();
  const word = find("override", first.id) ?? first;
  const grades = rows.flatMap(({ computed_grade }) => computed_grade ?? []);
  byId("override-name").textContent = name;
  byId("override-computed").textContent = grades.length
    ? say("override.computed", { grade: Math.max(...grades) })
    : say("override.none_computed");
  const [grade, comment] = [byId("override-grade"), byId("override-comment")];
  if (grade.validity.valid) showValue(grade, word.grade);
  if (comment.value.trim() !== word.comment) comment.value = word.comment;
  excused.checked = grade.disabled = word.excused;
  const work = rows.filter(({ origin }) => origin);
  byId("override-whose").hidden = !work.length || !list("pupil", lesson().parent).length;
  showOwners(byId("override-owners"), work, true);
}

/** @param {Partial<LastWord>} fields */
function save(fields) {
  for (const each of child.all) {
    if (!find("override", each.id)) put({ ...each, ...fields }, () => true);
    change(each, fields);
  }
}

export function listenToOverrides() {
  const [grade, comment] = [byId("override-grade"), byId("override-comment")];
  grade.addEventListener("input", () => {
    // On the way to 150 she typed 15, which must not stay.
    if (!grade.validity.valid) save({ grade: child.first.grade });
    else save({ grade: grade.value ? grade.valueAsNumber : null });
  });
  grade.addEventListener("wheel", () => grade.blur(), { passive: true });
  comment.addEventListener("input", () => save({ comment: comment.value.trim() }));
  excused.addEventListener("change", () => save({ excused: excused.checked }));
  dialog.addEventListener("cancel", (event) => grade.reportValidity() || event.preventDefault());
  dialog.addEventListener("close", announce);
}
