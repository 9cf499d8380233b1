// The cards that a lesson was played with: the page's own, or those picked from pictures.

import { range } from "../dom.js";
import { facts } from "../teacher/choice.js";

/** @import { Card } from "./assignments.js" */
/** @import { CardList, Lesson } from "./records.js" */
/**
 * @typedef {object} Place One thing to pick.
 * @property {"card" | "roll"} kind
 * @property {number} round
 * @property {number} step
 * @property {number} turn The first turn that needs it.
 * @property {number} index
 * @property {string | number | undefined} value
 */

/** @type {Card[]} */
export const deck = facts.deck;
/** @type {number} */
export const TURN_COUNT = facts.round_count * facts.turns_per_round;

/** @param {unknown} wanted */
export const cardNamed = (wanted) => deck.find(({ name }) => name === wanted);

/** @param {Lesson} lesson */
export const isTable = (lesson) => lesson.choice.rules.mode === "table";

/**
 * The key of the lesson's picks. A list of cards, and each size of circle, keep separate picks,
 * since one cannot be read as another.
 * @param {Lesson} lesson
 */
const layout = (lesson) => (isTable(lesson) ? `circles of ${lesson.choice.circle_size}` : "cards");

/** @param {Lesson} lesson */
export const picksOf = (lesson) => lesson.picks[layout(lesson)] ?? [];

/** @type {(lesson: Lesson, picks: (string | number)[]) => Pick<Lesson, "picks">} */
export const withPicks = (lesson, picks) => ({
  picks: { ...lesson.picks, [layout(lesson)]: picks },
});

/**
 * Every place to fill, in order: each round's cards, and then its rolls.
 * @type {(lesson: Lesson) => Place[]}
 */
export function placesOf(lesson) {
  const cardCount = isTable(lesson) ? lesson.choice.circle_size : facts.turns_per_round;
  /** @type {(kind: Place["kind"], round: number, count: number) => Omit<Place, "index" | "value">[]} */
  const some = (kind, round, count) =>
    range(count).map((step) => {
      const wait = kind === "card" && isTable(lesson) ? 0 : step;
      return { kind, round, step, turn: round * facts.turns_per_round + wait + 1 };
    });
  return range(facts.round_count)
    .flatMap((round) => [
      ...some("card", round, cardCount),
      ...some("roll", round, isTable(lesson) ? facts.rolls_per_round[round] : 0),
    ])
    .filter(({ turn }) => turn <= (lesson.lastTurn ?? TURN_COUNT))
    .map((place, index) => ({ ...place, index, value: picksOf(lesson)[index] }));
}

/** @param {Lesson} lesson */
export const lacksCards = (lesson) =>
  lesson.source === "picked" && placesOf(lesson).some(({ value }) => !value);

/** @type {(lesson: Lesson) => CardList} */
export function pickedList(lesson) {
  const values = placesOf(lesson).map(({ value }) => value);
  return {
    cards: values.filter((value) => typeof value === "string"),
    rolls: values.filter((value) => typeof value === "number"),
  };
}

/**
 * The changes that make this list the lesson's cards. A list that is too short ends the game early.
 * @type {(lesson: Lesson, list: CardList) => Partial<Lesson>}
 */
export function withList(lesson, { cards, rolls }) {
  const left = { card: [...cards], roll: [...rolls] };
  const places = placesOf({ ...lesson, lastTurn: null });
  const values = places.map(({ kind }) => left[kind].shift());
  const gap = places[values.indexOf(undefined)];
  const picks = values.slice(0, gap?.index).filter((value) => value !== undefined);
  const lastTurn = Math.min(gap ? gap.turn - 1 : TURN_COUNT, lesson.lastTurn ?? TURN_COUNT);
  return {
    ...withPicks(lesson, picks),
    source: "picked",
    lastTurn: lastTurn < TURN_COUNT ? lastTurn : null,
  };
}

/**
 * The options of a menu for choosing the last turn that was played.
 * @type {(whole: string, after: (turn: number) => string) => string[][]}
 */
export const lastTurnOptions = (whole, after) => [
  ["", whole],
  ...range(TURN_COUNT - 1).map((index) => [String(index + 1), after(index + 1)]),
];
