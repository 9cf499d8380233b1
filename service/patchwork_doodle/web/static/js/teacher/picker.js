// Picking the cards that were drawn in class from pictures, and at the table the rolls too.

import { confirmed } from "../confirm.js";
import { button, byId, html, range, refill } from "../dom.js";
import { cardPicture } from "../patches.js";
import { say } from "../words.js";
import { facts } from "./choice.js";
import { desk, updateDesk } from "./desk.js";

const isTable = () => desk.choice.rules.mode === "table";

/** Each layout keeps picks of its own, since a list of cards means nothing as circles. */
const layout = () => (isTable() ? `circles of ${desk.choice.circle_size}` : "cards");

const picks = () => desk.picks[layout()] ?? [];

const keep = (list) => updateDesk({ picks: { ...desk.picks, [layout()]: list } });

export const cardNamed = (name) => facts.deck.find((card) => card.name === name);

/** The place to be picked again, if the teacher has tapped one. */
let correcting = null;

/** Every place to fill, in order: each round's cards, and then its rolls. */
function places() {
  const cardCount = isTable() ? desk.choice.circle_size : facts.turns_per_round;
  const all = range(facts.round_count).flatMap((round) => [
    ...range(cardCount).map((step) => ({ kind: "card", round, step })),
    ...range(isTable() ? facts.rolls_per_round[round] : 0).map((step) => ({
      kind: "roll",
      round,
      step,
    })),
  ]);
  return all.map((place, index) => ({ ...place, index, value: picks()[index] }));
}

function picked(kind, round) {
  const isWanted = (place) => place.kind === kind && (round === undefined || place.round === round);
  return places()
    .filter((place) => place.value && isWanted(place))
    .map(({ value }) => value);
}

export const pickedLists = () => ({ cards: picked("card"), rolls: picked("roll") });

/** The deal as a game record holds it, as far as it has been picked. */
export function pickedDeal() {
  if (!isTable()) return { cards: picked("card") };
  const circles = range(facts.round_count).map((round) => ({
    cards: picked("card", round),
    rolls: picked("roll", round),
  }));
  return { circles: circles.filter(({ cards }) => cards.length) };
}

export const isPickingDone = () => picks().length === places().length;

export function renderPicker() {
  const all = places();
  if (correcting >= picks().length) correcting = null;
  const current = all[correcting ?? picks().length];
  byId("picker-prompt").textContent = current ? ask(current) : say("picker.done");
  byId("picker-prompt").classList.toggle("good", !current);
  const values = current?.kind === "roll" ? facts.die_faces : facts.deck.map(({ name }) => name);
  refill(byId("picker-options"), current && values.map((value) => drawOption(value, current)));
  refill(
    byId("picked"),
    range(facts.round_count).map((round) =>
      html(
        "div",
        { class: "picked-round" },
        all.filter((place) => place.round === round).map((place) => drawPlace(place, current)),
      ),
    ),
  );
  byId("unpick").disabled = byId("unpick-all").disabled = !picks().length;
}

const turnOf = ({ round, step }) => round * facts.turns_per_round + step + 1;

function ask(place) {
  const key = place.kind === "roll" ? "picker.roll" : isTable() ? "picker.circle" : "picker.card";
  return say(key, { round: place.round + 1, place: place.step + 1, turn: turnOf(place) });
}

const face = (value) =>
  cardNamed(value)
    ? cardPicture(cardNamed(value))
    : html("b", { class: "pips" }, "●".repeat(value));

function drawOption(value, { index }) {
  const onclick = () => {
    correcting = null;
    keep(Object.assign([...picks()], { [index]: value }));
  };
  const isDrawn = cardNamed(value) && picks().includes(value);
  return button(
    { class: `small-card ${isDrawn ? "drawn" : ""}`, value, onclick },
    face(value),
    html("small", {}, value),
  );
}

function drawPlace(place, current) {
  const number = place.kind === "card" && isTable() ? place.step + 1 : turnOf(place);
  const attributes = {
    class: `small-card ${place.kind}-place`,
    disabled: !place.value,
    "aria-pressed": String(place === current),
    "aria-label": `${ask(place)} ${place.value ?? ""}`,
    onclick: () => {
      correcting = place.index;
      renderPicker();
    },
  };
  return button(
    attributes,
    place.value && face(place.value),
    html("span", { class: "badge" }, number),
  );
}

byId("unpick").addEventListener("click", () => keep(picks().slice(0, -1)));
byId("unpick-all").addEventListener("click", async () => (await confirmed("unpick")) && keep([]));
