// Chooses the lesson to open as the page loads. A link to an unknown game gets a new lesson, so
// no address overwrites one.

import { embedded } from "../dom.js";
import { thisBrowser } from "../storage.js";
import { isSameGame } from "./assignments.js";
import { addLesson, lessonsOf, unnamedClass } from "./lessons.js";
import { checksum, newClass, newLesson, newSheet } from "./records.js";
import { add, find, isKept } from "./store.js";

/** @import { Choice, Lesson } from "./records.js" */

const UNVERSIONED_KEY = "patchwork-doodle/teacher";

export async function lessonOnArrival() {
  const migrated = await migrate();
  const named = find("lesson", new URLSearchParams(location.search).get("lesson"));
  return named ?? linkedLesson() ?? migrated ?? anyLesson();
}

export const anyLesson = () =>
  find("lesson", thisBrowser.read("lesson")) ?? lessonsOf().at(-1) ?? addLesson(unnamedClass());

function linkedLesson() {
  /** @type {{code: string, choice: Choice} | null} */
  const linked = embedded("linked");
  if (!linked) return undefined;
  const known = lessonsOf().find(({ choice }) => isSameGame(choice, linked.choice));
  if (known) return known;
  const group = unnamedClass();
  const made = { ...newLesson(group.id, linked.choice), source: "page", given: linked.code };
  add(group, made);
  return made;
}

/** The first release kept one unversioned desk. It becomes a lesson. */
async function migrate() {
  const old = thisBrowser.read("teacher");
  if (!old?.choice) return undefined;
  // Two tabs may migrate at once. Fixed ids make their records the same, and `changed: 0` lets any
  // later edit win.
  const id = `first-${checksum(JSON.stringify(old))}`;
  const group = { ...newClass(), id: `${id}-class`, changed: 0 };
  /** @type {Lesson} */
  const made = {
    ...newLesson(group.id, old.choice),
    id,
    changed: 0,
    given: old.given,
    source: old.source,
    picks: old.picks,
  };
  /** @type {{name: string, sheet: string[][], claims: (number | null)[]}[]} */
  const pupils = old.pupils;
  const sheets = pupils.map((pupil, place) =>
    newSheet(id, { ...pupil, id: `${id}-${place}`, changed: 0 }),
  );
  await add(group, made, ...sheets);
  if (isKept()) localStorage.removeItem(UNVERSIONED_KEY);
  return made;
}
