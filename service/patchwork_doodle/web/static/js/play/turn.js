// The panel of a turn: the cards, the buttons, and what to do next.

import { byId, fill, refill } from "../dom.js";
import { cardPicture, cellsOf } from "../patches.js";
import { drawTable } from "../table.js";
import { language, say } from "../words.js";
import { fitsHere, fitsSomewhere, lieOf } from "./draft.js";
import * as moves from "./moves.js";
import { session, setup } from "./session.js";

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

let shown = {};

/** Show the turn, and return the words that prompt the pupil. */
export function renderTurn() {
  const {
    state: { draft },
    view,
  } = session;
  const card = view.cards[draft.card];
  renderCards(view, draft, card);
  renderActions(view, draft, card);
  byId("pass").hidden = view.stage === "start";
  byId("pass").classList.toggle("primary", moves.mustPass());
  byId("sew").classList.toggle("primary", Boolean(draft.at) && fitsHere(draft));
  const place = draft.at && { row: draft.at[0] + 1, column: draft.at[1] + 1 };
  byId("position").textContent = place
    ? say("quilt.position", { ...place, shape: describe(draft) })
    : "";
  return say(promptKey(view, draft), { roll: view.pawn?.roll, seat: card.seat });
}

const mayCut = (view, draft) => view.uses_left.cut > draft.cuts && lieOf(draft).shape !== "#";

function promptKey(view, draft) {
  if (moves.mustPass()) return mayCut(view, draft) ? "prompt.stuck_cut" : "prompt.stuck";
  if (!fitsSomewhere(draft.lies)) return "prompt.stuck_choose";
  if (draft.at) return fitsHere(draft) ? "prompt.fits" : "prompt.clashes";
  if (view.stage === "start") return "prompt.start";
  if (draft.cuts) return "prompt.piece";
  if (view.cards[draft.card].use === "neighbour") return "prompt.neighbour";
  if (view.pawn) return view.pawn.roll ? "prompt.rolled" : "prompt.last_turn";
  if (view.rules.mode === "team") return "prompt.seat";
  if (session.state.game.turns.length) return "prompt.place";
  return view.rules.scoring === "square" ? "prompt.aim_square" : "prompt.aim_rectangle";
}

/** The patch in words, row by row, for a pupil who cannot see it. */
function describe(draft) {
  const columns = (marks) =>
    cellsOf(marks)
      .map(([, column]) => column + draft.at[1] + 1)
      .join(", ");
  return lieOf(draft).shape.split("/").map(columns).join("; ");
}

function renderCards(view, draft, card) {
  const { shape } = lieOf(draft);
  const isNew = shown.view !== view;
  if (isNew || shown.card !== card || shown.language !== language()) {
    const options = { chosen: draft.card, onChoose: moves.chooseCard, moving: isNew };
    refill(byId("table"), view.cards.length > 1 && drawTable(view, options));
  }
  if (shown.card !== card || shown.shape !== shape) {
    const drawn = cardPicture({ name: card.name, shape });
    drawn.classList.add(entrance(card, draft));
    fill(byId("card"), drawn);
  }
  byId("card").ariaLabel = say("card.size", { name: card.name, count: cellsOf(shape).length });
  shown = { view, card, shape, lies: draft.lies, language: language() };
}

/** How the card's picture comes in, so that the pupil sees what a button did to it. */
function entrance(card, draft) {
  return shown.card === card && shown.lies === draft.lies ? draft.flipped : "dealt";
}

function renderActions(view, draft, card) {
  const isTurn = view.stage === "turn";
  const pending = {
    cut: draft.cuts,
    shade: draft.shade.length,
    neighbour: Number(card.use === "neighbour"),
  };
  const usable = {
    cut: mayCut(view, draft),
    shade: view.uses_left.shade > draft.shade.length,
    neighbour: view.cards.some(({ use }) => use === "neighbour"),
  };
  for (const [action, count] of Object.entries(pending)) {
    const element = byId(action);
    element.hidden = !(action in view.uses_left);
    element.disabled = !isTurn || !usable[action];
    element.querySelector(".badge").textContent = view.uses_left[action] - count;
  }
  byId("shade").ariaPressed = Boolean(session.shading);
  byId("neighbour").ariaPressed = card.use === "neighbour";
  byId("hint").hidden = !setup.hints;
  byId("hint").disabled = !isTurn;
  byId("undo").hidden = !Object.values(pending).some(Boolean);
}
