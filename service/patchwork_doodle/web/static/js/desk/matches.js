// Whose each piece of work is. A match is stored by the pupil's id, so it outlives a change of name.

import { nameKeyOf } from "./collecting/short-names.js";
import { messageOf } from "./controls.js";
import { hasWork, lessonsOf, workOf } from "./lessons.js";
import { describe, mark } from "./marking.js";
import { isSame, matchId, newMatch, newOverride } from "./records.js";
import { announce, change, find, list, put, remove } from "./store.js";

/** @import { Row } from "./marking.js" */
/** @import { Lesson, Match, Override, Pupil } from "./records.js" */

/** @type {Map<string, string>} For each lesson, the work and pupils that it was last matched with. */
const matchedWith = new Map();
let isAsking = false;
let trouble = "";

/**
 * Stores the teacher's choice of whose work this is: a pupil's, a team's, or nobody's on the list.
 * @type {(lessonId: string, work: Pick<Row, "origin" | "keys">, pupils: string[]) => void}
 */
export function setOwners(lessonId, { origin, keys }, pupils) {
  const sheet = find("sheet", origin);
  if (sheet) change(sheet, { pupil: pupils[0] ?? null });
  for (const key of keys) put(newMatch(lessonId, key, sheet ? pupils.slice(1) : pupils));
}

/**
 * The stored owners of a piece of work. They may be newer than those in its marked row.
 * @type {(lesson: Lesson, work: Row) => string[]}
 */
export function ownersOf({ id, parent }, { origin, keys }) {
  const stored = find("match", matchId(id, keys[0]))?.pupils ?? [];
  const all = new Set([find("sheet", origin)?.pupil ?? "", ...stored]);
  return [...all].filter((pupil) => find("pupil", pupil)?.parent === parent);
}

/**
 * Stores the matches that the service has just found. It never replaces one that is stored.
 * @type {(lesson: Lesson, rows: Row[]) => void}
 */
export function storeMatches({ id, parent }, rows) {
  /** @param {string | null} pupil */
  const isListed = (pupil) => find("pupil", pupil)?.parent === parent;
  /** @param {Match | undefined} match */
  const stands = (match) => Boolean(match && (!match.pupils.length || match.pupils.some(isListed)));
  for (const { origin, keys, pupil } of rows) {
    if (!pupil || !origin || stands(find("match", matchId(id, keys[0])))) continue;
    const sheet = find("sheet", origin);
    const owners = rows.filter((row) => row.keys[0] === keys[0]).flatMap((row) => row.pupil ?? []);
    if (!sheet) {
      // `changed: 0` lets the teacher's own choice win when two copies of the class are merged.
      for (const key of keys) put({ ...newMatch(id, key, owners), changed: 0 }, stands);
    } else if (!isListed(sheet.pupil))
      change(sheet, (old) => (isListed(old.pupil) ? {} : { pupil }));
  }
}

/**
 * Stores the matches of every lesson of a class, one lesson at a time, drawing the page after each.
 * @type {(classId: string) => {isDone: boolean, trouble?: string}}
 */
export function matchAllWork(classId) {
  const pupils = list("pupil", classId).map(({ id }) => id);
  /** @param {Lesson} lesson */
  const stateOf = (lesson) => JSON.stringify([pupils, workOf(lesson).map(({ id }) => id)]);
  const due = lessonsOf(classId).find(
    (lesson) => pupils.length && hasWork(lesson) && matchedWith.get(lesson.id) !== stateOf(lesson),
  );
  if (due && !isAsking && !trouble) matchLesson(due, stateOf(due));
  return { isDone: !due, trouble: due && trouble };
}

/** @type {(lesson: Lesson, state: string) => Promise<void>} */
async function matchLesson(lesson, state) {
  isAsking = true;
  try {
    const work = describe(lesson);
    const { rows } = await mark(work, { format: "owners" });
    if (isSame(work, describe(lesson))) {
      storeMatches(lesson, rows);
      matchedWith.set(lesson.id, state);
    }
  } catch (error) {
    // A lesson that the service refuses has no matches to lose.
    if ([413, 422].includes(Object(error).status)) matchedWith.set(lesson.id, state);
    else trouble = messageOf(error);
  }
  isAsking = false;
  announce();
}

export function retryMatching() {
  trouble = "";
  announce();
}

/**
 * Stores a pupil's override under the keys of their work instead, so that it applies without them.
 * If they have no work of their own in the lesson, it keeps their name.
 * @type {(override: Override, name: string) => void}
 */
function detachOverride(override, name) {
  const [id, lessonId] = [override.about, String(override.parent)];
  const keys = [
    ...list("sheet", lessonId).flatMap((sheet) => (sheet.pupil === id ? sheet.id : [])),
    ...list("match", lessonId).flatMap(({ work, pupils }) => (isSame(pupils, [id]) ? work : [])),
  ];
  // A team's work stays with the other members, and must not bring them this pupil's grade.
  const isTeams = (/** @type {string} */ key) =>
    find("match", matchId(lessonId, key))?.pupils.some((each) => each !== id);
  const ownKeys = keys.filter((each) => !isTeams(each));
  for (const key of ownKeys) put(newOverride(lessonId, key, override));
  if (ownKeys.length) remove(override);
  else change(override, { name });
}

/**
 * The pupil of a class who is the same child as one of another class. Nobody, if either class has
 * two of that name.
 * @type {(classId: string | null, pupil: Pupil) => Pupil | undefined}
 */
function counterpartIn(classId, pupil) {
  const [here, there] = [classId, pupil.parent].map((each) =>
    list("pupil", each).filter((other) => nameKeyOf(other) === nameKeyOf(pupil)),
  );
  return here.length === 1 && there.length === 1 ? here[0] : undefined;
}

/**
 * For a lesson that has moved from another class, whose pupils have other ids. Each one's work,
 * team and override go to the pupil of that name in its new class.
 * @param {Lesson} lesson
 */
export function carryOverPupils({ id, parent }) {
  const mentioned = new Set([
    ...list("override", id).map(({ about }) => about),
    ...list("sheet", id).map(({ pupil }) => pupil),
    ...list("match", id).flatMap(({ pupils }) => pupils),
  ]);
  const outsiders = list("pupil").filter(
    (each) => each.parent !== parent && mentioned.has(each.id),
  );
  for (const pupil of outsiders) {
    const newId = counterpartIn(parent, pupil)?.id;
    for (const override of list("override", id).filter(({ about }) => about === pupil.id)) {
      if (newId) {
        put(newOverride(id, newId, override), () => true);
        remove(override);
      } else detachOverride(override, pupil.name);
    }
    for (const sheet of list("sheet", id).filter((each) => each.pupil === pupil.id)) {
      change(sheet, { pupil: newId ?? pupil.id, name: sheet.name.trim() || pupil.name });
    }
    for (const match of list("match", id).filter(({ pupils }) => pupils.includes(pupil.id))) {
      const pupils = match.pupils.with(match.pupils.indexOf(pupil.id), newId ?? pupil.id);
      change(match, { pupils });
    }
  }
}

/**
 * For a pupil who leaves the list. Their work keeps their name and grade, and does not pass to a
 * namesake.
 * @param {Pupil} pupil
 */
export function unmatch({ id, name }) {
  for (const override of list("override").filter(({ about }) => about === id)) {
    detachOverride(override, name);
  }
  for (const match of list("match").filter(({ pupils }) => pupils.includes(id))) {
    change(match, (old) => ({ pupils: old.pupils.filter((each) => each !== id) }));
  }
  for (const sheet of list("sheet").filter(({ pupil }) => pupil === id)) {
    change(sheet, { pupil: null, name });
    put(newMatch(String(sheet.parent), sheet.id, []), () => true);
  }
}
