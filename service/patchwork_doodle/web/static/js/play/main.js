// The play page. The service judges every move; this shows the game and passes on the taps.

import { confirmed } from "../confirm.js";
import { byId, fill } from "../dom.js";
import { guardScreen } from "../guard.js";
import { onLanguageChange, say } from "../words.js";
import { arrive, openFirstGame, openNewGame } from "./arrival.js";
import { renderBoard } from "./board.js";
import { renderEnding, requestResult, retryFailedResult } from "./ending.js";
import { listenToHandIn } from "./hand-in.js";
import { listen } from "./input.js";
import { renderNaming } from "./naming.js";
import { renderProgress } from "./progress.js";
import {
  attend,
  close,
  consult,
  followOtherTab,
  hasBegun,
  isPlayable,
  session,
  unseenSum,
} from "./session.js";
import { setup } from "./setup.js";
import { renderAnswer, renderAsking } from "./sums.js";
import { renderTurn } from "./turn.js";

/** @import { Game, Message } from "./types.js" */

/**
 * Each panel, how it is filled in, and what takes the keyboard's focus when it appears.
 * @type {Record<string, {render: () => string, focus: () => string}>}
 */
const PANELS = {
  naming: { render: renderNaming, focus: () => "name" },
  reviewing: { render: () => say("review.sewing"), focus: () => "reviewing" },
  placing: { render: renderTurn, focus: () => "board" },
  asking: { render: renderAsking, focus: () => (session.view.own_sums ? "answer" : "check") },
  answered: { render: () => renderAnswer(/** @type {any} */ (unseenSum())), focus: () => "next" },
  ending: { render: renderEnding, focus: () => "ending" },
};

/** @type {{panel?: string, game?: Game, seen?: number}} */
let shown = {};

function currentPanel() {
  const { view, isReview } = session;
  if (!view) return setup.hand_in ? "naming" : "";
  if (isReview && view.stage !== "end") return "reviewing";
  if (unseenSum()) return "answered";
  if (view.stage === "sum") return "asking";
  return view.stage === "end" ? "ending" : "placing";
}

session.render = () => {
  const { state, view, message, shading } = session;
  const panel = currentPanel();
  const focused = document.activeElement;
  for (const name of Object.keys(PANELS)) byId(name).hidden = name !== panel;
  if (view) {
    byId("game").dataset.mode = view.rules.mode;
    byId("game").classList.toggle("with-actions", view.rules.actions.length > 0);
    if (view.stage === "end") requestResult();
  } else {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  }
  renderButtons(panel);
  renderProgress();
  renderBoard();
  const usual = PANELS[panel]?.render() ?? "";
  prompt(message ?? { text: shading ? say("prompt.shade") : usual });
  if (!panel) return;

  const isNewScreen =
    shown.panel !== panel || shown.game !== state?.game || shown.seen !== state?.seen;
  if (isNewScreen) guardScreen();
  if (shading) showCursor(shading);
  else if (session.focus) focusOn(session.focus);
  else if (isNewScreen || focused?.matches(":disabled, [hidden]")) focusOn(PANELS[panel].focus());
  session.focus = null;
  shown = { panel, game: state?.game, seen: state?.seen };
};

/** @param {string} panel */
function renderButtons(panel) {
  const { state, message, isReview, isKept } = session;
  byId("reconnect").hidden = Boolean(panel) || message?.tone !== "trouble";
  byId("restart").hidden = setup.hand_in || isReview || !(state || message?.tone === "refused");
  byId("not-kept").hidden = isKept || !state;
  byId("leave").hidden = !(setup.hand_in && state) || panel === "ending";
  // Before her first move she has nothing to hand in, but she may have mistyped her name.
  fill(byId("leave").lastChild, say(hasBegun(state) ? "hand_in.button" : "name.next"));
  byId("player").textContent = state?.name ?? "";
}

/** @param {number[]} cell */
function showCursor([row, column]) {
  byId("position").textContent = say("quilt.cursor", { row: row + 1, column: column + 1 });
  focusOn("board");
}

/** @param {string} id */
const focusOn = (id) => byId(id).focus({ preventScroll: true });

/** @param {Message} message */
function prompt({ text, tone = "" }) {
  const element = byId("prompt");
  if (element.textContent !== text) element.textContent = text;
  element.className = `prompt ${tone}`;
}

async function restart() {
  const { state, view } = session;
  if (!state) return attend(openNewGame);
  const isDoneWith = view.stage === "end" && (!setup.delivery || state.receipt);
  if (hasBegun(state) && !isDoneWith && !(await confirmed("restart"))) return;
  await consult(async () => {
    await retryFailedResult();
    await openNewGame();
  });
}

listen();
if (setup.hand_in) listenToHandIn();
onLanguageChange(() => {
  if (currentPanel()) session.message = null;
  session.render();
});
byId("restart").addEventListener("click", restart);
byId("again").addEventListener("click", restart);
byId("reconnect").addEventListener("click", openFirstGame);
addEventListener("storage", followOtherTab);
// Back may restore the page from the browser's cache, with an earlier child's game or a stale one.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && setup.hand_in) close();
  else if (persisted) followOtherTab();
});
setInterval(isPlayable, 1000);
arrive();
