// @ts-check
// The play page. The service judges every move; this shows the game and passes on the taps.

import { confirmed } from "../confirm.js";
import { byId } from "../dom.js";
import { guardScreen } from "../guard.js";
import { onLanguageChange, say } from "../words.js";
import { renderBoard } from "./board.js";
import { clearEnding, renderEnding } from "./ending.js";
import { listen } from "./input.js";
import { renderProgress } from "./progress.js";
import {
  attend,
  claim,
  consult,
  disown,
  hasBegun,
  isStillTheirs,
  resume,
  session,
  setup,
  startAfresh,
  unseenSum,
} from "./session.js";
import { renderAnswer, renderAsking } from "./sums.js";
import { renderTurn } from "./turn.js";

/** @import { Game, Message } from "./types.js" */

/** Each panel, how it is filled in, and what takes the keyboard's focus when it appears. */
const PANELS = {
  whose: { render: renderWhose, focus: () => "whose" },
  placing: { render: renderTurn, focus: () => "board" },
  asking: { render: renderAsking, focus: () => (session.view.own_sums ? "answer" : "check") },
  answered: { render: () => renderAnswer(/** @type {any} */ (unseenSum())), focus: () => "next" },
  ending: { render: renderEnding, focus: () => "ending" },
};

/** @type {{panel?: string, game?: Game, seen?: number}} */
let shown = {};

function currentPanel() {
  if (!session.isClaimed) return "whose";
  if (unseenSum()) return "answered";
  if (session.view.stage === "sum") return "asking";
  return session.view.stage === "end" ? "ending" : "placing";
}

session.render = () => {
  const { state, view, message, shading } = session;
  byId("reconnect").hidden = Boolean(view) || message?.tone !== "trouble";
  if (!view) return prompt(message ?? { text: "" });
  const panel = currentPanel();
  for (const name of Object.keys(PANELS)) byId(name).hidden = name !== panel;
  byId("game").dataset.mode = view.rules.mode;
  byId("game").classList.toggle("with-actions", view.rules.actions.length > 0);
  byId("restart").hidden = !session.isClaimed;
  byId("not-kept").hidden = session.isKept;
  renderProgress();
  renderBoard();
  const usual = PANELS[panel].render();
  prompt(message ?? { text: shading ? say("prompt.shade") : usual });

  const isNewScreen =
    shown.panel !== panel || shown.game !== state.game || shown.seen !== state.seen;
  if (isNewScreen) guardScreen({ everywhere: panel === "whose" });
  if (shading) showCursor(shading);
  else if (isNewScreen || hasLostFocus()) focusOn(PANELS[panel].focus());
  shown = { panel, game: state.game, seen: state.seen };
};

function renderWhose() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  clearEnding();
  return say(session.view.stage === "end" ? "whose.finished" : "whose.sewing");
}

/** @param {number[]} cell */
function showCursor([row, column]) {
  byId("position").textContent = say("quilt.cursor", { row: row + 1, column: column + 1 });
  focusOn("board");
}

/** @param {string} id */
const focusOn = (id) => byId(id).focus({ preventScroll: true });

/** Whether the button that the keyboard was on has just gone out of use. */
const hasLostFocus = () => document.activeElement?.matches(":disabled, [hidden]");

/** @param {Message} message */
function prompt({ text, tone = "" }) {
  const element = byId("prompt");
  if (element.textContent !== text) element.textContent = text;
  element.className = `prompt ${tone}`;
}

async function restart() {
  const { state, view } = session;
  const isDoneWith = view.stage === "end" && !setup.hand_in && (!setup.delivery || state.receipt);
  if (!hasBegun(state) || isDoneWith || (await confirmed("restart"))) {
    await consult(() => startAfresh({ erasing: hasBegun(state) }));
  }
}

const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
const begin = () => attend(() => resume({ isReload: arrival?.type === "reload" }));

listen();
onLanguageChange(() => {
  session.message = session.view ? null : session.message;
  session.render();
});
byId("restart").addEventListener("click", restart);
byId("again").addEventListener("click", restart);
byId("reconnect").addEventListener("click", begin);
byId("mine").addEventListener("click", claim);
byId("not-mine").addEventListener("click", () => attend(() => startAfresh({ erasing: false })));
// Back may revive the page as an earlier child left it, and not as the game is now kept.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted || setup.player) return;
  disown();
  session.render();
  attend(() => resume({ isReload: false }));
});
setInterval(isStillTheirs, 1000);
begin();
