// What the desk keeps: version 2 of its format, which docs/architecture.md describes.

import { randomText } from "../dom.js";

export const VERSION = 2;

/**
 * @typedef {object} Choice An assignment, field by field, as the service takes it.
 * @property {string} seed
 * @property {{mode: string, scoring: string, actions: string[], cut: string}} rules
 * @property {{weights: Record<string, number>, bands?: {name: string, minimum: number}[]}} rubric
 * @property {number} circle_size
 * @property {boolean} own_deals
 * @property {boolean} own_sums
 * @property {boolean} hints
 * @property {boolean} start_patches
 *
 * @typedef {{cards: string[], rolls: number[]}} CardList
 * @typedef {{code: string, message: string, cells?: number[][], item?: string | null}} Doubt
 *
 * @typedef {object} Work What is on one paper sheet.
 * @property {string[][]} sheet
 * @property {(number | null)[]} claims
 * @property {number | null} lastTurn
 * @property {boolean} absent
 * @property {Doubt[]} doubts
 *
 * @typedef {object} Photo What the reader made of a sheet's photo. It holds no picture.
 * @property {string[][]} sheet
 * @property {(number | null)[]} claims
 * @property {Doubt[]} doubts
 * @property {string} fingerprint By which the same photo is known again.
 * @property {string | null} [pupilKey] From the QR code of a named sheet.
 * @property {boolean} [isBare] Whether it is a grid alone, with no boxes for sums.
 * @property {string[]} settled The doubts that the teacher has answered.
 *
 * @typedef {object} LessonFields
 * @property {string} date
 * @property {string} title
 * @property {Choice} choice
 * @property {string} [form] The pre-filled link of a form that the pupils hand in through.
 * @property {string | null} given The code that was last given out.
 * @property {string} source Which cards were played: `page`, `picked` or `unknown`.
 * @property {Record<string, (string | number)[]>} picks
 * @property {number | null} lastTurn The turn after which the whole game stopped.
 * @property {boolean | null} ownSums Whether sums count. Null until the teacher chooses.
 * @property {boolean} prevails Whether its cards and rules win over a file's.
 * @property {boolean} showGrades
 * @property {string} columnTitle
 * @property {number | null} columnMaximum
 *
 * @typedef {object} Stamp
 * @property {string} id
 * @property {string | null} parent
 * @property {number} created
 * @property {number} changed
 * @property {Record<string, number>} [changedAt] When each field last changed. `others` covers the rest.
 *
 * @typedef {Stamp & {kind: "class", name: string, pasted?: string}} Class `pasted` is the text
 *   of names that have not been added yet.
 * @typedef {{name: string, email: string, idNumber: string}} Person
 * @typedef {Stamp & {kind: "pupil"} & Person} Pupil
 * @typedef {Stamp & {kind: "lesson"} & LessonFields} Lesson
 * @typedef {Stamp & {kind: "sheet", pupil: string | null, name: string, photo?: Photo} & Work} Sheet
 * @typedef {{name: string, pasted: boolean, content: string, correction: CardList | null,
 *   lastTurns?: Record<string, number | null>}} Upload
 * @typedef {Stamp & {kind: "file"} & Upload} KeptFile
 * @typedef {Stamp & {kind: "code", name: string, code: string, lastTurn: number | null}} KeptCode
 * @typedef {Stamp & {kind: "match", work: string, pupils: string[]}} Match Whose the work with that
 *   key is. A sheet names its own `pupil`, and its match adds the rest of a team.
 * @typedef {{grade: number | null, excused: boolean, comment: string}} OverrideFields
 * @typedef {Stamp & {kind: "override", about: string, name?: string} & OverrideFields} Override
 *   It is about a pupil's id, or the key of work that is nobody's on the list. It has the `name` of
 *   a pupil with no work of their own, once they are no longer on the lesson's class list.
 *
 * @typedef {{class: Class, pupil: Pupil, lesson: Lesson, sheet: Sheet, file: KeptFile,
 *   code: KeptCode, match: Match, override: Override}} Kinds
 * @typedef {Kinds[keyof Kinds]} DeskRecord
 * @typedef {(old: DeskRecord | undefined) => DeskRecord | undefined} Edit
 */

const ID_LETTERS = "0123456789abcdefghijklmnopqrstuv";
let latest = 0;

/** The time, but never the same twice, so that records keep the order in which they were made. */
export function now() {
  latest = Math.max(latest + 1, Date.now());
  return latest;
}

/** @param {string | null} parent */
export function stamp(parent) {
  return { id: randomText(12, ID_LETTERS), parent, created: now(), changed: latest };
}

/** Today where the teacher is, as `2026-03-09`. */
function today() {
  const date = new Date();
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @returns {Class} */
export const newClass = () => ({ ...stamp(null), kind: "class", name: "" });

/** @type {(classId: string, choice: Choice) => Lesson} */
export const newLesson = (classId, choice) => ({
  ...stamp(classId),
  kind: "lesson",
  date: today(),
  title: "",
  choice,
  given: null,
  source: "unknown",
  picks: {},
  lastTurn: null,
  ownSums: null,
  prevails: false,
  showGrades: false,
  columnTitle: "",
  columnMaximum: null,
});

/** @returns {Work} */
export const blankWork = () => ({
  sheet: Array.from({ length: 9 }, () => Array(9).fill("")),
  claims: Array(5).fill(null),
  lastTurn: null,
  absent: false,
  doubts: [],
});

/** @type {(lessonId: string, fields: Partial<Sheet>) => Sheet} */
export const newSheet = (lessonId, fields) => ({
  ...stamp(lessonId),
  kind: "sheet",
  pupil: null,
  name: "",
  ...blankWork(),
  ...fields,
});

/**
 * Its id comes from the work, so two tabs that store a match store the same record.
 * @type {(lessonId: string, work: string, pupils: string[]) => Match}
 */
export const newMatch = (lessonId, work, pupils) => ({
  ...stamp(lessonId),
  id: matchId(lessonId, work),
  kind: "match",
  work,
  pupils,
});

/** @type {(lessonId: string, work: string) => string} */
export const matchId = (lessonId, work) => `${lessonId} match ${work}`;

/** @type {(lessonId: string, about: string, fields: OverrideFields) => Override} */
export const newOverride = (lessonId, about, { grade, excused, comment }) => ({
  ...stamp(lessonId),
  id: `${lessonId} override ${about}`,
  kind: "override",
  about,
  grade,
  excused,
  comment,
});

/** @type {(record: DeskRecord, field: string) => number} */
const timeOf = ({ changed, changedAt }, field) =>
  changedAt?.[field] ?? changedAt?.others ?? changed;

/** @type {(old: DeskRecord, fields: object, changed: number) => DeskRecord} */
export function withFields(old, fields, changed) {
  const differing = Object.entries(fields).filter(
    ([name, value]) => !isSame(value, Reflect.get(old, name)),
  );
  if (!differing.length) return old;
  const times = Object.fromEntries(differing.map(([name]) => [name, changed]));
  const changedAt = { others: old.changed, ...old.changedAt, ...times };
  return { ...old, ...Object.fromEntries(differing), changed, changedAt };
}

/**
 * Two copies of a record as one. Each field comes from the copy in which it changed last.
 * @type {(old: DeskRecord, other: DeskRecord) => DeskRecord}
 */
export function merged(old, other) {
  let result = old;
  for (const [name, value] of Object.entries(other)) {
    const isNewer =
      !["created", "changed", "changedAt"].includes(name) &&
      timeOf(other, name) > timeOf(old, name);
    if (isNewer) result = withFields(result, { [name]: value }, timeOf(other, name));
  }
  return result === old ? old : { ...result, changed: Math.max(old.changed, other.changed) };
}

/**
 * Records of any earlier version, in today's format. Version 1 called a match an alias.
 * @type {(records: DeskRecord[]) => DeskRecord[]}
 */
export function upgraded(records) {
  const all = records.map((record) => {
    if (String(record.kind) !== "alias") return record;
    const { parent, name, pupil, created, changed } = Object(record);
    return { ...newMatch(parent, name, [pupil]), created, changed };
  });
  const latest = new Map(
    all.toSorted((one, other) => one.changed - other.changed).map((each) => [each.id, each]),
  );
  return all.filter((each) => latest.get(each.id) === each);
}

/** @type {(one: unknown, other: unknown) => boolean} */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {string} text */
export function checksum(text) {
  let sum = 0;
  for (const byte of new TextEncoder().encode(text)) sum = (Math.imul(sum, 31) + byte) >>> 0;
  return sum.toString(36);
}
