// A class: its name, its list of pupils, and removing it.

import { confirmed } from "../confirm.js";
import { button, byId, html, icon } from "../dom.js";
import { facts } from "../teacher/choice.js";
import { say } from "../words.js";
import { action, once, redraw, showValue, tell } from "./controls.js";
import { ownClass } from "./lessons.js";
import { matchAllWork, retryMatching, unmatch } from "./matches.js";
import { readNames } from "./names.js";
import { stamp } from "./records.js";
import { add, change, find, list, remove } from "./store.js";
import { view } from "./switcher.js";

/** @import { Person, Pupil } from "./records.js" */

const FIELDS = /** @type {const} */ (["name", "email", "idNumber"]);

let shownId = "";

export function renderClass() {
  const group = ownClass();
  if (shownId !== group.id) {
    byId("names").value = "";
    byId("class-name").value = group.name;
    tell(byId("names-status"));
  }
  shownId = group.id;
  const pupils = list("pupil", group.id);
  showValue(byId("class-name"), group.name);
  byId("class-name").placeholder = say("class.example");
  byId("names").placeholder = say("names.example");
  byId("register").hidden = !pupils.length;
  // A name may change only once all the work that it points to has been matched.
  const { isDone, trouble } = view() === "class" ? matchAllWork(group.id) : { isDone: false };
  redraw(byId("register-trouble"), trouble, () =>
    trouble
      ? [
          html("p", {}, say("names.unmatched", { reason: trouble })),
          action("try_again", retryMatching, ""),
        ]
      : [],
  );
  const rows = byId("register-rows");
  const ids = pupils.map(({ id }) => id);
  redraw(rows, ids, () => pupils.map(drawPupil));
  for (const [place, pupil] of pupils.entries()) {
    const inputs = rows.children[place].querySelectorAll("input");
    for (const [index, field] of FIELDS.entries()) {
      showValue(inputs[index], pupil[field]);
      inputs[index].readOnly = !isDone;
    }
    /** @type {HTMLButtonElement} */ (rows.children[place].lastChild).disabled = !isDone;
  }
}

/** @type {(pupil: Pupil, place: number) => HTMLElement} */
function drawPupil(pupil, place) {
  const number = place + 1;
  const inputs = FIELDS.map((field) => {
    const input = html("input", {
      maxlength: 200,
      autocomplete: "off",
      placeholder: say(`names.${field}`),
      "aria-label": `${say(`names.${field}`)} ${number}`,
      // Not at each key: a name half typed could be another child's, and claim their work.
      onchange: () => change(pupil, { [field]: input.value.trim() }),
    });
    return input;
  });
  const label = say("names.remove", { number });
  const onclick = once(() => removePupil(pupil.id));
  const cross = button({ class: "button quiet", "aria-label": label, onclick }, icon("close"));
  return html("li", {}, inputs, cross);
}

/** @param {string} id */
async function removePupil(id) {
  const pupil = find("pupil", id);
  if (!pupil || !(await confirmed("unlist"))) return;
  unmatch(pupil);
  remove(pupil);
}

/**
 * A name that is already on the list gains its email or id, so pasting twice does no harm.
 * @param {Person[]} people
 */
function addNames(people) {
  const classId = ownClass().id;
  const unclaimed = new Set(list("pupil", classId));
  /** @type {Pupil[]} */
  const added = [];
  for (const person of people) {
    const known = [...unclaimed].find((pupil) => isSamePerson(pupil, person));
    if (!known) added.push({ ...stamp(classId), kind: "pupil", ...person });
    else {
      unclaimed.delete(known);
      const { email, idNumber } = person;
      change(known, (old) => ({ email: email || old.email, idNumber: idNumber || old.idNumber }));
    }
  }
  add(...added);
  return added.length;
}

/** @type {(one: Person, other: Person) => boolean} */
function isSamePerson(one, other) {
  const shared = FIELDS.findLast((field) => one[field] && other[field]) ?? "name";
  return one[shared].toLowerCase() === other[shared].toLowerCase();
}

function takeNames() {
  const people = readNames(byId("names").value);
  if (people.length + list("pupil", ownClass().id).length > facts.max_pupils) {
    return tell(byId("names-status"), say("names.too_many", { most: facts.max_pupils }), "trouble");
  }
  if (!people.length) return;
  byId("names").value = "";
  tell(byId("names-status"), say("names.added", { count: addNames(people) }), "good");
}

export function listenToClass() {
  byId("class-name").addEventListener("input", () =>
    change(ownClass(), { name: byId("class-name").value }),
  );
  // Closing the tab sends no `change`.
  document.addEventListener("visibilitychange", () =>
    byId("register").querySelector("input:focus")?.dispatchEvent(new Event("change")),
  );
  byId("add-names").addEventListener("click", takeNames);
  // Names that were pasted but not yet added would be lost by going on.
  /** @param {Event} event */
  const beforeGoingOn = ({ target }) =>
    /** @type {Element} */ (target).closest("a, .switcher, #save-class") && takeNames();
  byId("desk").addEventListener("click", beforeGoingOn, { capture: true });
  byId("forget").addEventListener("click", async () => {
    const group = ownClass();
    if (await confirmed("forget")) remove(group);
  });
}
