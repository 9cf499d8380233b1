// Asking the teacher whose a piece of work is: one pupil's, or a team's.

import { byId, html } from "../dom.js";
import { numeral, say } from "../words.js";
import { redraw, showOptions } from "./controls.js";
import { lesson } from "./lessons.js";
import { ownersOf, setOwners } from "./matches.js";
import { matchId } from "./records.js";
import { marked } from "./results.js";
import { find, list } from "./store.js";

/** @import { Row } from "./marking.js" */

/** @type {Set<string>} Work that she was asked about. It stays in view once she has answered. */
const asked = new Set();

export function renderOwners() {
  const { id, parent } = lesson();
  const rows = (list("pupil", parent).length && marked()?.rows) || [];
  const work = rows.filter(
    (row, place) => row.origin && rows.findIndex(({ keys }) => keys[0] === row.keys[0]) === place,
  );
  for (const { pupil, keys } of work) if (!pupil) asked.add(matchId(id, keys[0]));
  const teams = work.filter(({ is_team }) => is_team);
  const strangers = work.filter(
    (row) => !row.is_team && (asked.has(matchId(id, row.keys[0])) || sharesName(row)),
  );
  byId("teams").hidden = !teams.length;
  byId("strangers").hidden = !strangers.length;
  showOwners(byId("team-list"), teams, true);
  showOwners(byId("stranger-list"), strangers, false);
}

/**
 * Draws each piece of work, with a list to choose each of its owners from.
 * @type {(element: Element, work: Row[], mayAdd: boolean) => void}
 */
export function showOwners(element, work, mayAdd) {
  const current = lesson();
  const names = list("pupil", current.parent).map(({ id, name }, place, all) => {
    const hasNamesake = all.some((other) => other.id !== id && other.name === name);
    return [id, hasNamesake ? `${name} (${place + 1})` : name];
  });
  const state = work.map((row) => [row.keys, titleOf(row), row.total, ownersOf(current, row)]);
  redraw(element, [current.id, names, state], () =>
    work.map((row) => drawWork(row, names, mayAdd)),
  );
}

/** @type {(row: Row, names: string[][], mayAdd: boolean) => HTMLElement} */
function drawWork(row, names, mayAdd) {
  const owners = ownersOf(lesson(), row);
  const places = mayAdd || !owners.length ? [...owners, ""] : owners;
  const selects = places.map((owner, place) => {
    const onchange = () =>
      setOwners(lesson().id, row, places.with(place, select.value).filter(Boolean));
    const label = say("teams.member", { work: titleOf(row), number: place + 1 });
    const select = html("select", { onchange, "aria-label": label });
    const isOnly = owners.length === (owner ? 1 : 0);
    const none = isOnly ? "strangers.nobody" : owner ? "teams.remove" : "teams.add";
    const free = names.filter(([id]) => id === owner || !owners.includes(id));
    showOptions(select, [["", say(none)], ...free], owner);
    return select;
  });
  const total = row.total === null ? "" : `${say("sums.total")} ${numeral(row.total)}`;
  const title = html("span", {}, titleOf(row), " ", html("small", { class: "help" }, total));
  return html("div", {}, title, selects);
}

/**
 * The name that is on the work itself.
 * @param {Row} row
 */
const titleOf = ({ origin, written }) => find("sheet", origin)?.name.trim() || written;

/** @param {Row} row */
const sharesName = ({ keys, origin }) => keys.length === 1 && keys[0] !== origin;
