// Nothing on a photographed sheet counts against a child until the teacher has seen it.
//
// So a faulty patch, or a wrong or missing sum, is a doubt until she settles it. Correcting a cell
// or changing the cards can add or remove such doubts. They are then stale, and the service is
// asked for them again.

import { ask } from "../../server.js";
import { language } from "../../words.js";
import { lacksCards } from "../cards.js";
import { messageOf } from "../controls.js";
import { hasSums } from "../lessons.js";
import { describeFile, describeGame, describeSheet } from "../marking.js";
import { isSame } from "../records.js";
import { announce, change, find, list } from "../store.js";

/** @import { Doubt, Lesson, Sheet } from "../records.js" */

const AGAINST = ["faulty_patch", "wrong_sum", "missing_sum"];
const STROKE_MS = 500; // a pause, so as not to ask about a patch that she is still correcting
const RETRY_MS = 3000;

/** @type {Map<string, string>} For each sheet, the state that its doubts were last found for. */
const judged = new Map();
/** @type {Map<string, unknown>} For each lesson, why its last request failed. */
const failures = new Map();
let timer = 0;
let isAsking = false;

/**
 * The key under which a doubt is settled. A sum stays settled; a patch only until its cells change.
 * @type {(doubt: Doubt, sheet: string[][]) => string}
 */
const keyOf = ({ code, item, cells = [] }, sheet) =>
  item ??
  [code, ...cells.map(([row, column]) => `${row}${column}:${sheet[row][column]}`)].join(" ");

/**
 * Her changes to a sheet, plus the keys of the doubts that she has settled without redrawing.
 * @type {(before: Sheet, fields: Partial<Sheet>) => Partial<Sheet>}
 */
export function withSettled({ photo, doubts, sheet }, fields) {
  if (!photo || !fields.doubts || fields.sheet) return fields;
  const gone = doubts.filter((doubt) => !fields.doubts?.some((left) => isSame(left, doubt)));
  const subjects = gone.map((doubt) => keyOf(doubt, sheet));
  return { ...fields, photo: { ...photo, settled: [...new Set([...photo.settled, ...subjects])] } };
}

/**
 * What a sheet's doubts depend on, besides itself. Unless she has said whether sums count, the
 * service looks for one in the class's work. The files are sent only if no sheet has one.
 * @param {Lesson} lesson
 */
function gameOf(lesson) {
  const isSettled = lesson.ownSums !== null || hasSums(lesson);
  const files = isSettled ? [] : list("file", lesson.id);
  return { played: describeGame(lesson), isSettled, files: files.map(describeFile) };
}

/** @typedef {ReturnType<typeof gameOf>} Game */

/**
 * A text that changes whenever a sheet's doubts must be asked for again. It includes the doubts, so
 * that one which vanishes unsettled comes back. It leaves out their messages, or two tabs in
 * different languages would keep undoing each other.
 * @type {(game: Game, kept: Sheet) => string}
 */
const stateOf = ({ files, ...game }, { sheet, claims, lastTurn, doubts }) =>
  JSON.stringify([
    [language(), game, files.map(({ id }) => id)],
    [sheet, claims, lastTurn, doubts.map(({ code, cells, item }) => [code, cells, item])],
  ]);

/** @type {(lesson: Lesson, among?: Sheet[]) => Sheet[]} */
function staleIn(lesson, among = list("sheet", lesson.id)) {
  const game = gameOf(lesson);
  const sheets = lacksCards(lesson) ? [] : among;
  return sheets.filter(
    (each) => each.photo && !each.absent && judged.get(each.id) !== stateOf(game, each),
  );
}

/**
 * While this is true nothing is graded, since a grade might count a fault that she has not seen.
 * @type {(lesson: Lesson, among?: Sheet[]) => boolean}
 */
export const hasStaleDoubts = (lesson, among) => staleIn(lesson, among).length > 0;

/**
 * The error to show if the doubts are stale because the service failed, or else "".
 * @param {Lesson} lesson
 */
export const doubtsTrouble = (lesson) =>
  failures.has(lesson.id) && hasStaleDoubts(lesson) ? messageOf(failures.get(lesson.id)) : "";

/**
 * Asks again for the stale doubts of the lessons on show, one lesson at a time.
 * @type {(lessons: Lesson[], isEditing: boolean) => void}
 */
export function refreshDoubts(lessons, isEditing) {
  clearTimeout(timer);
  const stale = isAsking ? [] : lessons.filter((each) => hasStaleDoubts(each));
  const untried = stale.find(({ id }) => !failures.has(id));
  if (untried) timer = setTimeout(() => askAbout([untried]), isEditing ? STROKE_MS : 0);
  else if (stale.length) timer = setTimeout(() => askAbout(stale), RETRY_MS);
}

/** @param {Lesson[]} lessons */
async function askAbout(lessons) {
  isAsking = true;
  for (const lesson of lessons) {
    try {
      await judge(lesson);
      failures.delete(lesson.id);
    } catch (error) {
      failures.set(lesson.id, error);
    }
  }
  isAsking = false;
  announce();
}

/** @param {Lesson} lesson */
async function judge(lesson) {
  const [game, stale] = [gameOf(lesson), staleIn(lesson)];
  if (!stale.length) return;
  const others = list("sheet", lesson.id).filter((each) => !stale.includes(each));
  const sheets = [...stale, ...others].map((each) => describeSheet({ ...each, doubts: [] }));
  const whole = { ...game.played, files: game.files, sheets };
  const answer = await ask("photo-doubts", { lesson: whole, count: stale.length });
  for (const [place, asked] of stale.entries()) apply(asked, game, answer.doubts[place]);
}

/** @type {(asked: Sheet, game: Game, against: Doubt[]) => void} */
function apply(asked, game, against) {
  const [kept, state] = [find("sheet", asked.id), stateOf(game, asked)];
  if (!kept || stateOf(game, kept) !== state) return;
  const doubts = merged(kept, against);
  judged.set(kept.id, stateOf(game, { ...kept, doubts }));
  if (isSame(doubts, kept.doubts)) return;
  change(kept, (old) => (stateOf(game, old) === state ? { doubts: merged(old, against) } : {}));
}

/** @type {(kept: Sheet, against: Doubt[]) => Doubt[]} */
function merged({ doubts, sheet, photo }, against) {
  const open = against
    .filter((doubt) => !photo?.settled.includes(keyOf(doubt, sheet)))
    .filter(({ code }) => code !== "missing_sum" || !photo?.isBare);
  const unclear = doubts.filter(
    ({ code, item }) => !AGAINST.includes(code) && !open.some((each) => item && each.item === item),
  );
  const all = [...unclear, ...open];
  return [...all.filter(({ item }) => !item), ...all.filter(({ item }) => item)];
}
