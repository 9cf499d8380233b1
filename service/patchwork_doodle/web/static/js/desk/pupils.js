// Who has handed in what: the class list with each pupil's work.

import { button, byId, html, icon } from "../dom.js";
import { say } from "../words.js";
import { redraw } from "./controls.js";
import { openNewSheet, openSheet } from "./copying.js";
import { lesson, nameOn } from "./lessons.js";
import { marked } from "./results.js";
import { change, find, list } from "./store.js";

/** @import { Row } from "./marking.js" */
/** @import { Sheet } from "./records.js" */
/** @typedef {{name: string, state: string, sheet?: string, pupil?: string}} Chip */

export function renderPupils() {
  const { id, parent } = lesson();
  const [pupils, sheets, rows] = [list("pupil", parent), list("sheet", id), marked()?.rows ?? []];
  /** @param {Sheet} sheet */
  const ownerOf = (sheet) =>
    pupils.find((pupil) => pupil.id === sheet.pupil)?.id ??
    rows.find(({ origin }) => origin === sheet.id)?.pupil;
  /** @type {Chip[]} */
  const chips = pupils.flatMap((pupil) => {
    const own = sheets.filter((sheet) => ownerOf(sheet) === pupil.id);
    if (own.length) return own.map((sheet) => ({ ...chipOf(sheet), pupil: pupil.id }));
    const state = stateOf(rows.filter((row) => row.origin && row.pupil === pupil.id));
    return [{ name: pupil.name, state, pupil: pupil.id }];
  });
  chips.push(...sheets.filter((sheet) => !ownerOf(sheet)).map(chipOf));
  redraw(byId("pupils"), chips, () => chips.map(drawChip));
  byId("no-list").hidden = pupils.length > 0;
}

/** @param {Row[]} handIns One pupil's, from files. */
function stateOf(handIns) {
  const verdicts = handIns.map(({ verdict }) => verdict);
  if (verdicts.some((verdict) => verdict !== "absent" && verdict !== "unreadable")) return "filed";
  return verdicts.includes("unreadable") ? "unreadable" : (verdicts[0] ?? "waiting");
}

/** @type {(sheet: Sheet) => Chip} */
function chipOf(sheet) {
  const state = sheet.absent ? "absent" : sheet.doubts.length ? "doubted" : "copied";
  return { name: nameOn(sheet), state, sheet: sheet.id };
}

/** @param {Chip} chip */
function drawChip({ name, state, sheet, pupil }) {
  const onclick = () => {
    const kept = find("sheet", sheet ?? null);
    if (kept && pupil && kept.pupil !== pupil) change(kept, { pupil });
    if (kept) openSheet(kept);
    else openNewSheet(pupil);
  };
  const isDone = state === "copied" || state === "filed";
  const isPlain = isDone || state === "waiting";
  const word = html("small", { class: isPlain ? "unseen" : "" }, say(`pupils.${state}`));
  const content = [isDone && icon("check"), html("span", {}, name), word];
  return html("li", {}, button({ class: `chip ${state}`, onclick }, content));
}
