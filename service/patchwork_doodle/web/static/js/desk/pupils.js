// Who has handed in what: the class list with each pupil's work, and names that are not on it.

import { button, byId, html, icon } from "../dom.js";
import { say } from "../words.js";
import { redraw, showOptions } from "./controls.js";
import { openNewSheet, openSheet } from "./copying.js";
import { lesson, nameOn } from "./lessons.js";
import { stamp } from "./records.js";
import { marked } from "./results.js";
import { add, change, find, list, remove } from "./store.js";

/** @import { Pupil, Sheet } from "./records.js" */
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
    const state = rows.some((row) => row.pupil === pupil.id) ? "filed" : "waiting";
    return [{ name: pupil.name, state, pupil: pupil.id }];
  });
  chips.push(...sheets.filter((sheet) => !ownerOf(sheet)).map(chipOf));
  redraw(byId("pupils"), chips, () => chips.map(drawChip));
  byId("no-list").hidden = pupils.length > 0;
  renderStrangers(pupils);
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

/**
 * The service never guesses whose work it is. She says so once, and can change her mind.
 * @param {Pupil[]} pupils
 */
function renderStrangers(pupils) {
  const { id } = lesson();
  const aliases = list("alias", id);
  const rows = (pupils.length && marked()?.rows) || [];
  const isOpen = rows.filter(
    ({ pupil, written }) => !pupil || aliases.some(({ name }) => name === written),
  );
  const names = [...new Set(isOpen.map(({ written }) => written))];
  const options = [["", say("strangers.nobody")], ...pupils.map((each) => [each.id, each.name])];
  /** @param {string} name */
  const drawStranger = (name) => {
    const select = html("select", {
      onchange: () => {
        const sheet = find("sheet", rows.find(({ written }) => written === name)?.origin ?? null);
        if (sheet) return change(sheet, { pupil: select.value || null });
        for (const old of list("alias", id)) if (old.name === name) remove(old);
        if (select.value) add({ ...stamp(id), kind: "alias", name, pupil: select.value });
      },
    });
    showOptions(select, options, aliases.find((alias) => alias.name === name)?.pupil ?? "");
    return html("label", {}, html("span", {}, name), select);
  };
  byId("strangers").hidden = !names.length;
  redraw(byId("stranger-list"), [id, names, options, aliases], () => names.map(drawStranger));
}
