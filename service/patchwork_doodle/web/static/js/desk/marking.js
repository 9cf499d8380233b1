// Asking the service to mark a lesson. No grade is kept: each is made afresh from the work.

import { request } from "../server.js";
import { facts } from "../teacher/choice.js";
import { askOnce } from "./assignments.js";
import { roundGrids } from "./board/labels.js";
import { lacksCards, pickedList, TURN_COUNT } from "./cards.js";
import { nameOn } from "./lessons.js";
import { list } from "./store.js";

/** @import { Shapes } from "./board/naming.js" */
/** @import { CardList, OverrideFields, Lesson, Sheet, Upload } from "./records.js" */
/**
 * @typedef {object} Row One pupil's work, marked.
 * @property {string} name
 * @property {string} written The name as the work gave it.
 * @property {string[]} keys What its match is stored under, surest first.
 * @property {string} person The same for all of one child's work, on the list or not.
 * @property {string | null} pupil Its owner on the class list.
 * @property {string} origin The id of its sheet, file or code. Empty if there is only an override.
 * @property {string} verdict
 * @property {number | null} total
 * @property {number | null} grade
 * @property {number | null} computed_grade Before her override.
 * @property {OverrideFields} override
 * @property {boolean} is_team
 * @property {(number | null)[]} parts
 * @property {boolean} unfinished Whether it stops early, and has no grade until she allows that.
 * @property {number} turn_count How many turns it covers.
 *
 * @typedef {{code: string, message: string, correction?: CardList | null}} Notice
 *
 * @typedef {object} Marked
 * @property {Row[]} rows
 * @property {Record<string, string>} problems Why a file could not be read, by its id.
 * @property {Notice[]} notices
 * @property {Notice[]} gradebook_notices
 * @property {string | null} cards_from The file whose cards were used, if not the lesson's.
 * @property {boolean} own_sums
 * @property {string} [report]
 */

/**
 * The lesson's rules and cards, as the service takes them.
 * @param {Lesson} lesson
 */
export const describeGame = (lesson) => ({
  assignment: lesson.choice,
  source: lesson.source,
  ...(lesson.source === "picked" ? pickedList(lesson) : {}),
  last_turn: lesson.lastTurn,
  ...(lesson.ownSums === null ? {} : { own_sums: lesson.ownSums }),
});

/**
 * The shapes that a pupil's patches may have, once the service has listed them. While cards are
 * still to be picked, any card of the deck may have come.
 * @type {(lesson: Lesson, leftAfter: number | null) => Shapes | undefined}
 */
export function shapesOf(lesson, leftAfter) {
  const game = describeGame(lacksCards(lesson) ? { ...lesson, source: "unknown" } : lesson);
  const last_turn = Math.min(lesson.lastTurn ?? TURN_COUNT, leftAfter ?? TURN_COUNT);
  const { answer } = askOnce("shapes", { lesson: { ...game, last_turn } });
  return /** @type {Shapes | undefined} */ (answer);
}

/**
 * All that a lesson's grades depend on.
 * @param {Lesson} lesson
 */
export function describe(lesson) {
  return {
    ...describeGame(lesson),
    prevails: lesson.prevails,
    pupils: list("pupil", lesson.parent).map(({ id, name, email, idNumber }) => ({
      id,
      name,
      email,
      id_number: idNumber,
    })),
    sheets: list("sheet", lesson.id).map(describeSheet),
    files: list("file", lesson.id).map(describeFile),
    codes: list("code", lesson.id).map(({ id, name, code, lastTurn }) => ({
      id,
      name,
      code,
      last_turn: lastTurn,
    })),
    overrides: list("override", lesson.id).map(({ about, name, grade, excused, comment }) => ({
      about,
      name,
      grade,
      excused,
      comment,
    })),
    matches: list("match", lesson.id).map(({ work, pupils }) => ({ work, pupils })),
  };
}

/** @param {Sheet["claims"]} claims */
export function claimedOf(claims) {
  const [empty_cells, total] = claims.slice(facts.round_count);
  return { round_scores: claims.slice(0, facts.round_count), empty_cells, total };
}

/** @param {Sheet} kept */
export function describeSheet(kept) {
  const { id, pupil, sheet, claims, lastTurn, doubts } = kept;
  const claimed = claimedOf(claims);
  const grids = roundGrids(sheet, Math.ceil((lastTurn ?? 0) / facts.turns_per_round));
  const drawn = grids ? { grids } : { sheet, doubts };
  const work = kept.absent ? { absent: true } : { ...drawn, claimed, last_turn: lastTurn };
  return { id, pupil, unnamed: !kept.name.trim(), submission: { id: nameOn(kept), ...work } };
}

/** @param {Upload & {id: string}} file */
export function describeFile({ id, content, pasted, correction, lastTurns = {} }) {
  const given = Object.entries(lastTurns).filter(([, turn]) => turn);
  const last_turns = given.map(([fingerprint, turn]) => ({ fingerprint, turn }));
  return { id, content, pasted, correction, last_turns };
}

/**
 * @param {object} lesson As `describe` gives it.
 * @param {object} options
 * @returns {Promise<Response>}
 */
export const send = (lesson, options) => request("lesson", { lesson, options });

/** @type {(lesson: object, options?: object) => Promise<Marked>} */
export const mark = async (lesson, options = { format: "rows" }) =>
  (await send(lesson, options)).json();

/**
 * The class list, and then anyone else whose work is here: each as a `person` and a name.
 * @type {(classId: string | null, rows: Row[]) => [string, string][]}
 */
export function peopleOf(classId, rows) {
  const people = new Map(list("pupil", classId).map(({ id, name }) => [id, name]));
  for (const { person, name } of rows) if (!people.has(person)) people.set(person, name);
  return [...people];
}

/** @type {(rows: Row[]) => Row | undefined} Of one child's hand-ins, the one that counts. */
export const bestOf = (rows) =>
  rows.toSorted((one, other) => (other.grade ?? -1) - (one.grade ?? -1))[0];
