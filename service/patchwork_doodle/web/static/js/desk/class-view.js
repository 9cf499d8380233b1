// A class: its name, its list of pupils, and removing it.

import { confirmed } from "../confirm.js";
import { button, byId, html, icon } from "../dom.js";
import { say } from "../words.js";
import { action, once, redraw, showValue } from "./controls.js";
import { ownClass } from "./lessons.js";
import { matchAllWork, retryMatching, unmatch } from "./matches.js";
import { change, find, list, remove } from "./store.js";
import { view } from "./switcher.js";

/** @import { Pupil } from "./records.js" */

const FIELDS = /** @type {const} */ (["name", "email", "idNumber"]);

let shownId = "";

export function renderClass() {
  const group = ownClass();
  if (shownId !== group.id) byId("class-name").value = group.name;
  shownId = group.id;
  const pupils = list("pupil", group.id);
  showValue(byId("class-name"), group.name);
  byId("class-name").placeholder = say("class.example");
  byId("register").hidden = !pupils.length;
  // Work finds its pupil by name, so names are locked until all the class's matches are stored.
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

export function listenToClass() {
  byId("class-name").addEventListener("input", () =>
    change(ownClass(), { name: byId("class-name").value }),
  );
  // Closing the tab sends no `change`.
  document.addEventListener("visibilitychange", () =>
    byId("register").querySelector("input:focus")?.dispatchEvent(new Event("change")),
  );
  byId("forget").addEventListener("click", async () => {
    const group = ownClass();
    if (await confirmed("forget")) remove(group);
  });
}
