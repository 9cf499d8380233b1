// Classes and lessons: which one this tab has open, what they are called, and making new ones.

import { thisBrowser } from "../storage.js";
import { facts, newSeed } from "../teacher/choice.js";
import { language, say } from "../words.js";
import { isSameGame } from "./assignments.js";
import { isSame, newClass, newLesson } from "./records.js";
import { add, announce, change, family, find, list, remove } from "./store.js";

/** @import { Choice, Class, Lesson, Sheet } from "./records.js" */

/** @type {Lesson} The open lesson as it was last seen, in case another tab removes it. */
let opened;

export const lesson = () => find("lesson", opened.id) ?? opened;

export const ownClass = () => find("class", lesson().parent) ?? newClass();

/** @param {Partial<Lesson> | ((old: Lesson) => Partial<Lesson>)} fields */
export const changeLesson = (fields) => change(lesson(), fields);

/** @param {Lesson} wanted */
export function openLesson(wanted) {
  opened = wanted;
  thisBrowser.write("lesson", wanted.id);
  announce();
}

/**
 * Earliest first.
 * @param {string | null} [classId] By default, those of every class.
 */
export const lessonsOf = (classId) =>
  list("lesson", classId).sort((one, other) => one.date.localeCompare(other.date));

export const classes = () =>
  list("class").sort((one, other) =>
    className(one).localeCompare(className(other), language(), { numeric: true }),
  );

/**
 * Adds a lesson with the rules of the class's last one, and new cards.
 * @param {Class} group
 */
export function addLesson(group) {
  const last = lessonsOf(group.id).at(-1)?.choice ?? facts.new_choice;
  const made = newLesson(group.id, { ...last, seed: newSeed() });
  add(group, made);
  return made;
}

/** @param {Class} group */
export const latestLesson = (group) => lessonsOf(group.id).at(-1) ?? addLesson(group);

/** Where a lesson goes when nobody has said whose it is. */
export const unnamedClass = () =>
  list("class").find(({ id, name }) => !name && !list("pupil", id).length) ?? newClass();

/**
 * Removes a class that the page made by itself, if the teacher has never used it.
 * @param {Class} group
 */
export function removeIfUnused(group) {
  const isUntouched = family(group).every(
    ({ kind, created, changed }) => created === changed && (kind === "class" || kind === "lesson"),
  );
  // A lesson whose link was given out counts as used, unless another class has the same game.
  const others = list("lesson").filter(({ parent }) => parent !== group.id);
  /** @type {(own: Lesson, other: Lesson) => boolean} */
  const hasSameGame = ({ given, choice }, other) =>
    given === other.given ||
    (isSameGame(choice, other.choice) && isSame(rubricOf(choice), rubricOf(other.choice)));
  const holdsGame = list("lesson", group.id).some(
    (own) => own.given && !others.some((other) => hasSameGame(own, other)),
  );
  if (isUntouched && !holdsGame) remove(group);
}

/** @param {Choice} choice */
const rubricOf = ({ rubric }) => [Object.entries(rubric.weights).sort(), rubric.bands ?? []];

/** @param {Class} group */
export const className = (group) => group.name.trim() || say("class.unnamed");

/**
 * @param {Lesson} dated
 * @param {Intl.DateTimeFormatOptions} style
 */
export const dateOf = (dated, style = { dateStyle: "medium" }) =>
  new Date(`${dated.date}T12:00`).toLocaleDateString(language() === "en" ? "en-GB" : "it", style);

/**
 * A lesson's title. Without one, the second and later lessons of a day get a number.
 * @param {Lesson} named
 */
export function titleOf(named) {
  const sameDay = lessonsOf(named.parent).filter(({ date }) => date === named.date);
  const number = sameDay.findIndex(({ id }) => id === named.id) + 1;
  return named.title.trim() || (number > 1 ? say("lesson.number", { number }) : "");
}

/** @param {Lesson} named */
export const lessonName = (named) => [dateOf(named), titleOf(named)].filter(Boolean).join(" · ");

/**
 * The heading of a lesson's printouts.
 * @param {Lesson} named
 */
export function captionOf(named) {
  const parts = [find("class", named.parent)?.name.trim(), lessonName(named)];
  return [...parts.filter(Boolean).join(" · ")].slice(0, 80).join("");
}

/** @param {Sheet} sheet */
export function nameOn(sheet) {
  const number = list("sheet", sheet.parent).findIndex(({ id }) => id === sheet.id) + 1;
  const name = find("pupil", sheet.pupil)?.name.trim() || sheet.name.trim();
  return name || say("copying.unnamed", { number });
}

/** @param {Lesson} worked */
export const workOf = ({ id }) => [...list("sheet", id), ...list("file", id), ...list("code", id)];

/** @param {Lesson} worked */
export const hasWork = (worked) => workOf(worked).length > 0;

/** @param {Lesson} worked */
export const hasSums = ({ id }) =>
  list("sheet", id).some(({ absent, claims }) => !absent && claims.some((claim) => claim !== null));
