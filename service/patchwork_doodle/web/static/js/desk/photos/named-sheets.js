// Prints a sheet for each pupil on the list. A key in its QR code matches its photo to the pupil.

import { byId, html } from "../../dom.js";
import { redraw } from "../controls.js";
import { lesson } from "../lessons.js";
import { list } from "../store.js";

/**
 * The FNV-1a hash of the pupil's id, in base 36. Keys are on paper, so this may never change.
 * @param {{id: string}} pupil
 */
function keyOf({ id }) {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(id)) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(36).toUpperCase();
}

/** @type {(classId: string | null, key: string | null | undefined) => import("../records.js").Pupil | undefined} */
export function pupilWithKey(classId, key) {
  const found = list("pupil", classId).filter((pupil) => keyOf(pupil) === key);
  return found.length === 1 ? found[0] : undefined;
}

/** The names go in a POST form, so that they never appear in a URL. */
export function renderNamedSheets() {
  const { parent, choice } = lesson();
  const fields = list("pupil", parent).map((pupil) => ({ name: keyOf(pupil), value: pupil.name }));
  byId("print-named").hidden = !fields.length || choice.rules.mode === "team";
  byId("named-sheets").action = byId("print-sheets").href;
  redraw(byId("named-sheets"), fields, () =>
    fields.map((field) => html("input", { type: "hidden", ...field })),
  );
}
