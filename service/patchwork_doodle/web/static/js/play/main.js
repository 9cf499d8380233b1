// The play page. The service judges every move; this shows the game and passes on the taps.

import { confirmed } from "../confirm.js";
import { byId } from "../dom.js";
import { onLanguageChange, say } from "../words.js";
import { renderBoard } from "./board.js";
import { renderEnding } from "./ending.js";
import { listen } from "./input.js";
import { renderProgress } from "./progress.js";
import { change, consult, resume, session, setup, startAfresh, unseenSum } from "./session.js";
import { renderAnswer, renderAsking } from "./sums.js";
import { renderTurn } from "./turn.js";

const BREAK_MS = 10 * 60 * 1000; // after which the tablet may have changed hands

/** Each panel, how it is filled in, and what takes the keyboard's focus when it appears. */
const PANELS = {
  placing: { render: renderTurn, focus: () => "board" },
  asking: { render: renderAsking, focus: () => (session.view.own_sums ? "answer" : "check") },
  answered: { render: () => renderAnswer(unseenSum()), focus: () => "next" },
  ending: { render: renderEnding, focus: () => "ending" },
};

let shown = {};

function currentPanel() {
  if (unseenSum()) return "answered";
  return { sum: "asking", end: "ending" }[session.view.stage] ?? "placing";
}

session.render = () => {
  const { view, message, shading } = session;
  byId("reconnect").hidden = Boolean(view);
  if (!view) return prompt(message);
  const panel = currentPanel();
  for (const name of Object.keys(PANELS)) byId(name).hidden = name !== panel;
  byId("game").dataset.mode = view.rules.mode;
  byId("game").classList.toggle("with-actions", view.rules.actions.length > 0);
  byId("not-kept").hidden = session.isKept;
  renderProgress();
  renderBoard();
  const usual = PANELS[panel].render();
  prompt(message ?? { text: shading ? say("prompt.shade") : usual });
  if (shading) {
    const [row, column] = shading.map((place) => place + 1);
    byId("position").textContent = say("quilt.cursor", { row, column });
  }
  if (shown.panel !== panel || shown.view !== view || hasLostFocus()) {
    byId(PANELS[panel].focus()).focus({ preventScroll: true });
  }
  shown = { panel, view };
};

/** Whether the button that the keyboard was on has just gone out of use. */
const hasLostFocus = () => document.activeElement.matches(":disabled, [hidden]");

function prompt({ text, tone = "" }) {
  const element = byId("prompt");
  if (element.textContent !== text) element.textContent = text;
  element.className = `prompt ${tone}`;
}

const hasBegun = () => session.state?.game.turns.length > 0;

async function restart() {
  const isSafe =
    session.view?.stage === "end" && !setup.hand_in && (!setup.delivery || session.state.receipt);
  if (!hasBegun() || isSafe || (await confirmed("restart"))) await consult(startAfresh);
}

/** Without an LMS, only the child can say whether a game that was left lying is theirs. */
const wasLeft = () => !setup.player && hasBegun() && Date.now() - session.state.touched > BREAK_MS;

async function askWhose() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (await confirmed("whose")) await startAfresh();
}

async function begin() {
  await resume();
  if (wasLeft()) await askWhose();
}

listen();
onLanguageChange(() => session.view && change());
byId("restart").addEventListener("click", restart);
byId("again").addEventListener("click", restart);
byId("reconnect").addEventListener("click", () => consult(begin));
setInterval(() => wasLeft() && consult(askWhose), 1000);
consult(begin);
