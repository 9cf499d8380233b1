// Work that stops before the last turn has no grade until the teacher says that it may stop there.

import { byId, html } from "../dom.js";
import { say } from "../words.js";
import { isRoundGrids } from "./board/labels.js";
import { action, redraw } from "./controls.js";
import { marked } from "./results.js";
import { change, find } from "./store.js";

/** @import { Row } from "./marking.js" */

export function renderUnfinished() {
  const rows = (marked()?.rows ?? []).filter((row) => row.unfinished || allowedTurnOf(row));
  const waiting = rows.filter((row) => !allowedTurnOf(row));
  const allowAll = () => {
    for (const row of waiting) allow(row, row.turn_count);
  };
  byId("unfinished").hidden = !rows.length;
  redraw(byId("unfinished-list"), [rows, rows.map(allowedTurnOf)], () => [
    rows.map(drawRow),
    waiting.length > 1 && action("unfinished.all", allowAll, ""),
  ]);
}

/** @param {Row} row */
function drawRow(row) {
  const allowed = allowedTurnOf(row);
  const onchange = () => allow(row, allowed ? null : row.turn_count);
  const turns = say("unfinished.turns", { turn: allowed ?? row.turn_count });
  return html(
    "label",
    { class: "option" },
    html("input", { type: "checkbox", checked: Boolean(allowed), onchange }),
    html("span", { class: "option-text" }, html("b", {}, row.name), " ", html("small", {}, turns)),
  );
}

/**
 * The turn at which the teacher has let this work stop, if any. A copied sheet needs her permission
 * only if it is a grid for each round.
 * @param {Row} row
 */
function allowedTurnOf({ origin, keys: [fingerprint] }) {
  const code = find("code", origin);
  if (code) return code.lastTurn;
  const sheet = find("sheet", origin);
  if (sheet) return !sheet.absent && isRoundGrids(sheet.sheet) ? sheet.lastTurn : null;
  return find("file", origin)?.lastTurns?.[fingerprint] ?? null;
}

/** @type {(row: Row, lastTurn: number | null) => void} */
function allow({ origin, keys: [fingerprint] }, lastTurn) {
  const [single, file] = [find("sheet", origin) ?? find("code", origin), find("file", origin)];
  if (single) change(single, { lastTurn });
  if (file) change(file, (old) => ({ lastTurns: { ...old.lastTurns, [fingerprint]: lastTurn } }));
}
