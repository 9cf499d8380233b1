// The teacher's override for one child: her own grade, an excuse, or a comment.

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
/** @import { OverrideFields, Override } from "./records.js" */

const NO_OVERRIDE = { grade: null, excused: false, comment: "" };

/** @type {HTMLDialogElement} */
const dialog = byId("override");
/** @type {HTMLInputElement} */
const excused = byId("override").querySelector("[name=excused]");
/**
 * `all` are the records to write, and `first` is the override as it was when the dialog opened.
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
  const override = best?.override ?? NO_OVERRIDE;
  const isHers = override.excused || override.grade !== null;
  const grade = override.excused ? say("override.excused") : (best?.grade ?? "–");
  const chip = button(
    {
      class: `chip ${best ? "" : "waiting"} ${isHers || override.comment ? "own" : ""}`,
      onclick: () => open(person, name, rows),
    },
    html("span", {}, name),
    " ",
    html("b", {}, grade, isHers && "*"),
    override.comment && html("small", {}, ` ${say("override.commented")}`),
  );
  return html("li", {}, chip);
}

/** @type {(person: string, name: string, rows: Row[]) => void} */
function open(person, name, rows) {
  const { id } = lesson();
  // For a child who is not on the list, the override is stored under every key of the work, so
  // that it still applies after the file is corrected.
  const keys = find("pupil", person) ? [person] : new Set(rows.flatMap((row) => row.keys));
  const all = [...keys].map((key) => newOverride(id, key, rows[0]?.override ?? NO_OVERRIDE));
  child = { name, rows, all, first: find("override", all[0].id) ?? all[0] };
  byId("override-grade").value = child.first.grade ?? "";
  byId("override-comment").value = child.first.comment;
  dialog.showModal();
  renderDialog();
}

function renderDialog() {
  const { name, rows, first } = child;
  if (first.parent !== lesson().id) return dialog.close();
  const override = find("override", first.id) ?? first;
  const grades = rows.flatMap(({ computed_grade }) => computed_grade ?? []);
  byId("override-name").textContent = name;
  byId("override-computed").textContent = grades.length
    ? say("override.computed", { grade: Math.max(...grades) })
    : say("override.none_computed");
  const [grade, comment] = [byId("override-grade"), byId("override-comment")];
  if (grade.validity.valid) showValue(grade, override.grade);
  // Italian grades are usually out of ten.
  const own = override.grade ?? 0;
  byId("override-scale").textContent =
    own > 0 && own <= 10 ? say("override.out_of_ten", { grade: own, scaled: own * 10 }) : "";
  if (comment.value.trim() !== override.comment) comment.value = override.comment;
  excused.checked = grade.disabled = override.excused;
  const work = rows.filter(({ origin }) => origin);
  byId("override-whose").hidden = !work.length || !list("pupil", lesson().parent).length;
  showOwners(byId("override-owners"), work, true);
}

/** @param {Partial<OverrideFields>} fields */
function save(fields) {
  for (const each of child.all) {
    if (!find("override", each.id)) put({ ...each, ...fields }, () => true);
    change(each, fields);
  }
}

export function listenToOverrides() {
  const [grade, comment] = [byId("override-grade"), byId("override-comment")];
  grade.addEventListener("input", () => {
    // Typing 150 first saves 15. So an invalid grade puts back the one that was there before.
    if (!grade.validity.valid) save({ grade: child.first.grade });
    else save({ grade: grade.value ? grade.valueAsNumber : null });
  });
  grade.addEventListener("wheel", () => grade.blur(), { passive: true });
  comment.addEventListener("input", () => save({ comment: comment.value.trim() }));
  excused.addEventListener("change", () => save({ excused: excused.checked }));
  dialog.addEventListener("cancel", (event) => grade.reportValidity() || event.preventDefault());
  dialog.addEventListener("close", announce);
}
