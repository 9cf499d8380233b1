// Nothing on a photographed sheet counts against a child until the teacher has seen it.
//
// A corrected cell, or a change of cards, can raise such things or end them. So the service is
// asked again about each sheet that has changed, and she is asked whatever she has not yet settled.

import { ask } from "../../server.js";
import { language } from "../../words.js";
import { lacksCards } from "../cards.js";
import { describeGame, describeSheet } from "../marking.js";
import { isSame } from "../records.js";
import { marked } from "../results.js";
import { announce, change, find, list } from "../store.js";

/** @import { Doubt, Lesson, Sheet } from "../records.js" */

const AGAINST = ["faulty_patch", "wrong_sum", "missing_sum"];
const STROKE_MS = 500; // a patch that she is still mending is not worth a question
const RETRY_MS = 3000;

/** @type {Map<string, string>} For each sheet, the state that its doubts were last found for. */
const judged = new Map();
let timer = 0;
let isAsking = false;
/** @type {unknown} */
let failure = null;

/**
 * A sum is settled once for all. A patch is settled as it stands.
 * @type {(doubt: Doubt, sheet: string[][]) => string}
 */
const keyOf = ({ code, item, cells = [] }, sheet) =>
  item ??
  [code, ...cells.map(([row, column]) => `${row}${column}:${sheet[row][column]}`)].join(" ");

/**
 * The editor's changes, with a note of each doubt that she has answered without redrawing it.
 * @type {(before: Sheet, fields: Partial<Sheet>) => Partial<Sheet>}
 */
export function withSettled({ photo, doubts, sheet }, fields) {
  if (!photo || !fields.doubts || fields.sheet) return fields;
  const gone = doubts.filter((doubt) => !fields.doubts?.some((left) => isSame(left, doubt)));
  const subjects = gone.map((doubt) => keyOf(doubt, sheet));
  return { ...fields, photo: { ...photo, settled: [...new Set([...photo.settled, ...subjects])] } };
}

/** @param {Lesson} lesson */
function gameOf(lesson) {
  // As in the report, one sum on any sheet shows that the whole class was asked for them.
  const hasSums = list("sheet", lesson.id).some(
    ({ absent, claims }) => !absent && claims.some((claim) => claim !== null),
  );
  const wereAsked = hasSums || (list("file", lesson.id).length && marked()?.own_sums) || null;
  return { ...describeGame(lesson), own_sums: lesson.ownSums ?? wereAsked };
}

/** @type {(game: object, kept: Sheet) => string} */
const stateOf = (game, { sheet, claims, lastTurn, photo }) =>
  JSON.stringify([language(), game, sheet, claims, lastTurn, photo?.fingerprint, photo?.doubts]);

/** @param {Lesson} lesson */
function staleIn(lesson) {
  const game = gameOf(lesson);
  const sheets = lacksCards(lesson) ? [] : list("sheet", lesson.id);
  return sheets.filter(
    (each) => each.photo && !each.absent && judged.get(each.id) !== stateOf(game, each),
  );
}

/**
 * A report made meanwhile might count something that she has not seen.
 * @param {Lesson} lesson
 */
export const hasStaleDoubts = (lesson) => staleIn(lesson).length > 0;

/** Why they stay stale, if the service was asked and failed. */
export const doubtsFailure = () => failure;

/** @type {(lesson: Lesson, isEditing: boolean) => void} */
export function refreshDoubts(lesson, isEditing) {
  clearTimeout(timer);
  if (isAsking || !hasStaleDoubts(lesson)) return;
  timer = setTimeout(() => askAbout(lesson), failure ? RETRY_MS : isEditing ? STROKE_MS : 0);
}

/** @param {Lesson} lesson */
async function askAbout(lesson) {
  const [game, stale] = [gameOf(lesson), staleIn(lesson)];
  if (!stale.length) return;
  isAsking = true;
  try {
    const sheets = stale.map((each) => describeSheet({ ...each, doubts: [] }));
    const answer = await ask("photo-doubts", { lesson: { ...game, sheets } });
    for (const [place, asked] of stale.entries()) apply(asked, game, answer.doubts[place]);
    failure = null;
  } catch (error) {
    failure = error;
  }
  isAsking = false;
  announce();
}

/** @type {(asked: Sheet, game: object, against: Doubt[]) => void} */
function apply(asked, game, against) {
  const [kept, state] = [find("sheet", asked.id), stateOf(game, asked)];
  if (!kept || stateOf(game, kept) !== state) return;
  judged.set(kept.id, state);
  if (isSame(merged(kept, against), kept.doubts)) return;
  change(kept, (old) => (stateOf(game, old) === state ? { doubts: merged(old, against) } : {}));
}

/** @type {(kept: Sheet, against: Doubt[]) => Doubt[]} */
function merged({ doubts, sheet, photo }, against) {
  const open = against.filter((doubt) => !photo?.settled.includes(keyOf(doubt, sheet)));
  const unclear = doubts.filter(
    ({ code, item }) => !AGAINST.includes(code) && !open.some((each) => item && each.item === item),
  );
  const all = [...unclear, ...open];
  return [...all.filter(({ item }) => !item), ...all.filter(({ item }) => item)];
}
