// The strip above the quilt: a scrap for each turn, and a button with each round's score.

import { byId, fill, html, range } from "../dom.js";
import { fabricOf } from "../fabrics.js";
import { drawPatch, picture } from "../patches.js";
import { say } from "../words.js";
import { session, unseenSum } from "./session.js";

const ONE_CELL = [[0, 0]];

export function renderProgress() {
  byId("progress").hidden = !session.view;
  if (!session.view) return fill(byId("heading"), "Patchwork Doodle");
  const {
    state: { game },
    view,
  } = session;
  const cards = view.sewn.turns;
  const perRound = view.turns_per_round;
  const current = view.cards && !unseenSum() ? game.turns.length : null;
  const scrap = (index) => {
    const turn = game.turns[index];
    const stage = turn ? (turn.cells ? "sewn" : "passed") : index === current ? "current" : "ahead";
    const fabric = turn?.cells && picture(ONE_CELL, 1, drawPatch(ONE_CELL, fabricOf(cards[index])));
    return html("span", { class: `scrap ${stage}` }, fabric);
  };
  const rounds = range(view.round_count).map((round) => [
    range(perRound).map((step) => scrap(round * perRound + step)),
    html(
      "span",
      { class: `round-score ${view.sums[round] ? "" : "ahead"}` },
      view.sums[round]?.right,
    ),
  ]);
  fill(byId("progress"), rounds);

  const turn = game.turns.length + (current === null ? 0 : 1);
  const facts = { turn, turns: perRound * view.round_count, round: Math.ceil(turn / perRound) };
  const scores = view.sums.slice(0, view.round_count).map(({ right }) => right);
  byId("progress").ariaLabel = say("progress.scores", { scores: scores.join(", ") || 0 });
  byId("heading").textContent = say(headingKey(view, current), facts);
}

function headingKey(view, current) {
  if (view.stage === "start") return "progress.start";
  if (current !== null) return "progress.turn";
  const sum = unseenSum()?.item ?? view.item;
  return sum?.startsWith("round") ? "progress.round_over" : "progress.over";
}
