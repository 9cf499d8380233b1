// The cards that lie face up: a team's hand, or the circle with its die and pawn.

import { button, html, icon, range, svg } from "./dom.js";
import { cardPicture, cellsOf } from "./patches.js";
import { say } from "./words.js";

const CARD_RADIUS = 38; // in hundredths of the table's width
const PAWN_RADIUS = 21;
const HOP_MS = 300;
const CHOOSABLE = ["plain", "neighbour"];
const PIPS = {
  1: [[12, 12]],
  2: [
    [7, 17],
    [17, 7],
  ],
  3: [
    [6.5, 17.5],
    [12, 12],
    [17.5, 6.5],
  ],
};

const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * With `onChoose`, each card that may be drawn is a button. `moving` rolls the die.
 * A phone lays the circle out in a row, by each part's `order`.
 */
export function drawTable({ cards, pawn }, { chosen, onChoose, moving }) {
  const drawn = cards.map((card, place) => {
    const attributes = {
      class: `small-card ${card.use}`,
      "aria-label": describe(card),
      style: pawn ? { ...around(place, cards.length, CARD_RADIUS), order: 2 * place + 1 } : {},
    };
    const content = [
      cardPicture(card),
      card.seat && html("span", { class: "badge" }, card.seat),
    ];
    if (!onChoose || !CHOOSABLE.includes(card.use)) return html("div", { ...attributes, role: "img" }, content);
    const choice = { "aria-pressed": String(place === chosen), onclick: () => onChoose(place) };
    return button({ ...attributes, ...choice }, content);
  });
  if (!pawn) return html("div", { class: "hand" }, drawn);
  return html(
    "div",
    { class: `circle of-${cards.length}` },
    drawn,
    pawn.roll && drawDie(pawn.roll, moving),
    drawPawn(pawn.path, cards.length, moving),
  );
}

function describe(card) {
  const facts = { name: card.name, count: cellsOf(card.shape).length, seat: card.seat };
  const parts = [card.seat && "card.seat", "card.size", card.use !== "plain" && `card.${card.use}`];
  return parts
    .filter(Boolean)
    .map((key) => say(key, facts))
    .join(", ");
}

function around(place, count, radius) {
  const angle = (2 * Math.PI * place) / count;
  return { left: `${50 + radius * Math.sin(angle)}%`, top: `${50 - radius * Math.cos(angle)}%` };
}

function drawDie(roll, moving) {
  const die = svg(
    "svg",
    { class: "die", viewBox: "0 0 24 24", role: "img", "aria-label": say("die", { roll }) },
    svg("rect", { x: 1, y: 1, width: 22, height: 22, rx: 5 }),
    range(roll).map((pip) =>
      svg("circle", { cx: PIPS[roll][pip][0], cy: PIPS[roll][pip][1], r: 2.4 }),
    ),
  );
  if (moving && !isStill()) die.animate({ rotate: ["-360deg", "0deg"] }, { duration: HOP_MS });
  return die;
}

function drawPawn(path, count, moving) {
  // A round's pawn sets out from the gap before the first card.
  const stops = path.map((place) => around(place ?? -0.5, count, PAWN_RADIUS));
  const style = { ...stops.at(-1), order: 2 * path.at(-1) };
  const pawn = html("div", { class: "pawn", style }, icon("pawn"));
  if (moving && !isStill()) {
    const timing = { duration: HOP_MS * (stops.length - 1), delay: HOP_MS, fill: "backwards" };
    pawn.animate(
      stops.map((stop) => ({ ...stop, easing: "ease-in-out" })),
      timing,
    );
  }
  return pawn;
}
