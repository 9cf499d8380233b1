// @ts-check
// The panel of a turn: the cards, the buttons, and what to do next.

import { byId, fill, refill } from "../dom.js";
import { cardPicture, cellsOf } from "../patches.js";
import { drawTable } from "../table.js";
import { language, say } from "../words.js";
import * as moves from "./moves.js";
import { fitsHere, orientationOf, previewCells } from "./pose.js";
import { session } from "./session.js";
import { setup } from "./setup.js";

/** @import { Game } from "./types.js" */

const ACTIONS = ["cut", "shade", "neighbour"];
const BUTTONS = {
  rotate: moves.rotate,
  mirror: moves.mirror,
  sew: moves.sew,
  pass: moves.pass,
  undo: moves.undo,
  hint: moves.hint,
  cut: moves.cut,
  shade: moves.toggleShading,
  neighbour: moves.takeNeighbour,
};
for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);

/** @type {{game?: Game, table?: string, patch?: string, shape?: string}} */
let shown = {};

/** Show the turn, and return the words that prompt the pupil. */
export function renderTurn() {
  const { view } = session;
  renderCards();
  renderActions();
  byId("pass").hidden = view.stage === "start";
  byId("pass").classList.toggle("primary", moves.isPassAdvised());
  byId("sew").classList.toggle("primary", fitsHere(session));
  byId("position").textContent = describePreview();
  return say(promptKey(), { roll: view.pawn?.roll, seat: view.cards[view.card].seat });
}

function promptKey() {
  const { state, view } = session;
  if (view.room !== "here") return `prompt.${view.room}`;
  if (state.pose.at) return fitsHere(session) ? "prompt.fits" : "prompt.clashes";
  if (view.stage === "start") return "prompt.start";
  if (view.actions.includes("cut")) return "prompt.piece";
  if (view.actions.includes("neighbour")) return "prompt.took_neighbour";
  if (view.pawn) return view.pawn.roll ? "prompt.rolled" : "prompt.last_turn";
  if (view.rules.mode === "team") return "prompt.seat";
  if (state.game.turns.length) return "prompt.place";
  return view.rules.scoring === "square" ? "prompt.aim_square" : "prompt.aim_rectangle";
}

/** The patch in words, row by row, for a pupil who cannot see it. */
function describePreview() {
  const cells = previewCells(session);
  const rows = [...new Set(cells.map(([row]) => row))];
  const columns = rows.map((wanted) =>
    cells.flatMap(([row, column]) => (row === wanted ? [column + 1] : [])).join(", "),
  );
  return rows.length ? say("quilt.position", { row: rows[0] + 1, shape: columns.join("; ") }) : "";
}

/** Only what has changed is drawn again, since each picture comes in with a movement. */
function renderCards() {
  const { state, view } = session;
  const { name } = view.cards[view.card];
  const { shape } = orientationOf(session);
  const isNewTurn = shown.game !== state.game;
  const table = JSON.stringify([view.cards, view.card, language()]);
  const patch = `${name} ${view.orientations[0].shape}`;
  if (isNewTurn || shown.table !== table) {
    const options = { chosen: view.card, onChoose: moves.chooseCard, moving: isNewTurn };
    refill(byId("table"), view.cards.length > 1 && drawTable(/** @type {any} */ (view), options));
  }
  const isNewPatch = isNewTurn || shown.patch !== patch;
  if (isNewPatch || shown.shape !== shape) {
    const drawn = cardPicture({ name, shape });
    drawn.classList.add((!isNewPatch && state.pose.flipped) || "dealt");
    fill(byId("card"), drawn);
  }
  byId("card").setAttribute("aria-label", say("card.size", { name, count: cellsOf(shape).length }));
  shown = { game: state.game, table, patch, shape };
}

function renderActions() {
  const { state, view, shading } = session;
  for (const action of ACTIONS) {
    const element = byId(action);
    element.hidden = !(action in view.uses_left);
    element.disabled = !view.may[action];
    element.querySelector(".badge").textContent = view.uses_left[action];
  }
  byId("shade").setAttribute("aria-pressed", Boolean(shading));
  byId("neighbour").setAttribute("aria-pressed", view.actions.includes("neighbour"));
  byId("hint").hidden = !setup.hints;
  byId("hint").disabled = view.stage !== "turn";
  byId("undo").hidden = !(view.actions.length || state.hand.shade?.length);
}
