// Adding pupils: she pastes a list, and sees who was found in it before they are added.

import { byId, html } from "../dom.js";
import { ask } from "../server.js";
import { facts } from "../teacher/choice.js";
import { say } from "../words.js";
import { nameKeyOf } from "./collecting/short-names.js";
import { messageOf, once, redraw, tell } from "./controls.js";
import { lessonsOf, ownClass } from "./lessons.js";
import { carryOverPupils } from "./matches.js";
import { stamp } from "./records.js";
import { add, announce, change, list } from "./store.js";

/** @import { Person, Pupil } from "./records.js" */
/** @typedef {{name: string, email: string, id_number: string, is_pupil: boolean}} Line */

const PAUSE_MS = 250;

/** @type {{text: string, lines: Line[]}} The last text that the service read. */
let read = { text: "", lines: [] };
let wanted = "";
let shownId = "";
let timer = 0;

export function renderNewNames() {
  const { id, pasted = "" } = ownClass();
  if (shownId !== id) tell(byId("names-status"));
  shownId = id;
  if (byId("names").value !== pasted) byId("names").value = pasted;
  byId("names").placeholder = say("names.example");
  const text = pasted.trim() && pasted;
  if (text !== wanted) {
    wanted = text;
    clearTimeout(timer);
    if (text) timer = setTimeout(() => readNames(text), PAUSE_MS);
  }
  const lines = text && read.text === text ? read.lines : [];
  redraw(byId("found-names"), [text, lines], () => lines.map(drawLine));
  byId("found").hidden = byId("add-names").hidden = !lines.length;
  byId("class-done").hidden = Boolean(text);
}

/** @param {string} text */
async function readNames(text) {
  try {
    const { lines } = await ask("class-list", { text });
    if (text !== wanted) return;
    read = { text, lines };
    tell(byId("names-status"), lines.length ? "" : say("names.none_found"));
  } catch (error) {
    tell(byId("names-status"), messageOf(error), "trouble");
  }
  announce();
}

/** @param {Line} line */
function drawLine(line) {
  const onchange = () => {
    line.is_pupil = tick.checked;
  };
  const tick = html("input", { type: "checkbox", checked: line.is_pupil, onchange });
  const rest = html("small", {}, [line.email, line.id_number].filter(Boolean).join(" · "));
  const text = html("span", { class: "option-text" }, html("b", {}, line.name), " ", rest);
  return html("label", { class: "option" }, tick, text);
}

/** A name that is already on the list gains its email or id, so pasting twice does no harm. */
function addNames() {
  const group = ownClass();
  const listed = list("pupil", group.id);
  const unclaimed = new Set(listed);
  /** @type {Pupil[]} */
  const added = [];
  /** @type {[Pupil, Person][]} */
  const known = [];
  for (const { name, email, id_number: idNumber } of read.lines.filter((each) => each.is_pupil)) {
    const person = { name, email, idNumber };
    const alike = [...unclaimed].filter((pupil) => isSamePerson(pupil, person));
    const same = alike.find((pupil) => pupil.name === name) ?? alike[0];
    if (same && unclaimed.delete(same)) known.push([same, person]);
    else added.push({ ...stamp(group.id), kind: "pupil", ...person });
  }
  if (listed.length + added.length > facts.max_pupils) {
    return tell(byId("names-status"), say("names.too_many", { most: facts.max_pupils }), "trouble");
  }
  for (const [pupil, { email, idNumber }] of known) {
    change(pupil, (old) => ({ email: email || old.email, idNumber: idNumber || old.idNumber }));
  }
  add(...added);
  // A lesson may have moved here before the class had its list.
  for (const lesson of lessonsOf(group.id)) carryOverPupils(lesson);
  change(group, { pasted: "" });
  tell(byId("names-status"), say("names.added", { count: added.length }), "good");
  byId("class-done").focus();
}

/** @type {(one: Person, other: Person) => boolean} */
function isSamePerson(one, other) {
  /** @param {keyof Person} field */
  const agree = (field) => one[field].toLowerCase() === other[field].toLowerCase();
  if (one.idNumber && other.idNumber) return agree("idNumber");
  // Siblings may share an email. So different emails mean different pupils, but not the reverse.
  return nameKeyOf(one) === nameKeyOf(other) && (agree("email") || !one.email || !other.email);
}

export function listenToNewNames() {
  byId("names").addEventListener("input", () =>
    change(ownClass(), { pasted: byId("names").value }),
  );
  byId("add-names").addEventListener("click", once(addNames));
}
