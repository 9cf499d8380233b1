// The deal on a big screen, a turn at a time, with a stop to count after each round.

import { byId, fill, html } from "../dom.js";
import { cardPicture } from "../patches.js";
import { thisBrowser } from "../storage.js";
import { drawTable } from "../table.js";
import { say } from "../words.js";
import { facts } from "./choice.js";

const KEPT_LESSONS = 100;
const STEP_KEYS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

const dialog = byId("projector");
let assignment;
let slides;
let place;
let lessonId;

/** It opens where this lesson's game was left, even after the browser has been closed. */
export function project(shown, id) {
  [assignment, lessonId] = [shown, id];
  slides = makeSlides();
  const kept = progressOf(assignment.choice, id);
  place = kept && kept.place < slides.length - 1 ? kept.place : 0;
  dialog.showModal();
  move(0);
}

/** The last turn whose cards the projector showed for a lesson: 0 if it showed none. */
export const turnReached = (choice, id) => progressOf(choice, id)?.turn ?? 0;

/** What decides the slides. New weights, for one, do not start the game again. */
const dealOf = ({ seed, rules, circle_size, start_patches, own_deals }) =>
  JSON.stringify([seed, rules.mode, circle_size, start_patches, own_deals]);

function progressOf(choice, id) {
  const kept = thisBrowser.read("projected")?.[id];
  return kept?.deal === dealOf(choice) ? kept : null;
}

function keepProgress() {
  const { [lessonId]: _earlier, ...others } = thisBrowser.read("projected") ?? {};
  const progress = { deal: dealOf(assignment.choice), place, turn: slides[place].turn };
  const lessons = [...Object.entries(others), [lessonId, progress]];
  thisBrowser.write("projected", Object.fromEntries(lessons.slice(-KEPT_LESSONS)));
}

function move(by) {
  const wanted = place + by;
  if (!slides[wanted]) return;
  place = wanted;
  const { title, draw, trail = [] } = slides[place];
  byId("slide-title").textContent = title;
  fill(byId("slide"), draw());
  fill(
    byId("slide-trail"),
    trail.map((card) => html("span", { class: "small-card" }, cardPicture(card))),
  );
  // Not `disabled`, which would drop the focus, and with it the keys.
  byId("slide-back").ariaDisabled = place === 0;
  byId("slide-next").ariaDisabled = place === slides.length - 1;
  keepProgress();
}

function makeSlides() {
  const { rules, start_patches: hasStarts, own_deals: hasOwnDeals } = assignment.choice;
  const perRound = facts.turns_per_round;
  const starts = { title: say("projector.starts"), draw: drawStarts, turn: 0 };
  const turns = assignment.tables.flatMap((table, index) => {
    const [round, step] = [Math.floor(index / perRound) + 1, index % perRound];
    const hasTrail = rules.mode === "classroom" && !hasOwnDeals;
    const played = hasTrail ? assignment.tables.slice(index - step, index) : [];
    const turn = {
      title: say(rules.mode === "team" ? "projector.round" : "projector.turn", {
        round,
        turn: index + 1,
      }),
      turn: rules.mode === "team" ? round * perRound : index + 1,
      draw: () => (hasOwnDeals ? drawOwnDeals() : drawTurn(table, index)),
      trail: played.map(({ cards }) => cards[0]),
    };
    const count = {
      title: say("projector.count", { round }),
      turn: index + 1,
      draw: () => drawCount(round, rules),
    };
    return [
      ...(rules.mode !== "team" || step === 0 ? [turn] : []),
      ...(step === perRound - 1 ? [count] : []),
    ];
  });
  return hasStarts ? [starts, ...turns] : turns;
}

function drawTurn(table, index) {
  const playable = table.cards.filter(({ use }) => use === "plain");
  if (table.cards[0].seat) return drawTable(table, {});
  const large = playable.length === 1 && drawLarge(playable[0]);
  const turn = html("p", { class: "big-button", "aria-hidden": "true" }, index + 1);
  const choose = !large && html("p", { class: "slide-words" }, say("projector.choose"));
  return [turn, table.pawn && drawTable(table, { moving: true }), large, choose];
}

function drawLarge(card) {
  const name = html("b", {}, card.name);
  return html(
    "div",
    { class: "large-card", role: "img", "aria-label": card.name },
    name,
    cardPicture(card),
  );
}

const drawOwnDeals = () => html("p", { class: "panel slide-words" }, say("projector.own_deals"));

const drawStarts = () => html("div", { class: "starts" }, facts.start_deck.map(drawLarge));

function drawCount(round, { scoring }) {
  const sentences = [
    `projector.score.${scoring}`,
    round === facts.round_count && "projector.total",
  ];
  return html(
    "div",
    { class: "panel slide-words" },
    sentences.map((key) => key && html("p", {}, say(key))),
  );
}

byId("slide-back").addEventListener("click", () => move(-1));
byId("slide-next").addEventListener("click", () => move(1));
byId("close-projector").addEventListener("click", () => dialog.close());
dialog.addEventListener("keydown", ({ key }) => key in STEP_KEYS && move(STEP_KEYS[key]));
