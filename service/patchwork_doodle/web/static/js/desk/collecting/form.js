// The teacher's Google or Microsoft form, which the pupils' link then opens when they hand in.

import { byId } from "../../dom.js";
import { ask } from "../../server.js";
import { say } from "../../words.js";
import { messageOf, tell } from "../controls.js";
import { lesson } from "../lessons.js";
import { change } from "../store.js";

const field = byId("form-link");
let shown = "";

/** A link that was refused stays in the field, beside the reason. */
export function renderForm() {
  const { id, form = "" } = lesson();
  if (shown === `${id} ${form}`) return;
  shown = `${id} ${form}`;
  field.value = form;
  byId("by-form").open ||= Boolean(form);
  tell(byId("form-status"), form && say("form.taken"), "good");
}

async function takeForm() {
  const [owner, link] = [lesson(), field.value.trim()];
  const problem = link && (await ask("form", { link }).then((it) => it.problem, messageOf));
  if (field.value.trim() !== link) return;
  if (problem) return tell(byId("form-status"), problem, "trouble");
  shown = "";
  change(owner, { form: link });
}

export function listenToForm() {
  field.addEventListener("input", takeForm);
  // The field is inside the rules' form, which must not take this for a change of rules.
  field.addEventListener("change", (/** @type {Event} */ event) => event.stopPropagation());
}
