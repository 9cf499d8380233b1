// Filing a child's hand-in code in the lesson that it was played in.

import { ask } from "../server.js";
import { isSameGame } from "./assignments.js";
import { lesson, lessonsOf, unnamedClass } from "./lessons.js";
import { describe, mark } from "./marking.js";
import { storeMatches } from "./matches.js";
import { checksum, matchId, newLesson, stamp } from "./records.js";
import { add, change, find, put } from "./store.js";

/** @import { Choice, KeptCode, Lesson, Pupil } from "./records.js" */

/**
 * Files a hand-in code under the name that the child gave. The store and a lesson must be open.
 * It does not change which lesson is open.
 *
 * A game that the desk lacks gets a new lesson. Filing the same work again changes nothing.
 * Throws `ServiceError`, with a message fit to show, if the code is bad or the service is away.
 *
 * @param {{code: string, name: string}} work
 * @returns {Promise<{lesson: Lesson, pupil: Pupil | undefined, isNew: boolean}>} Once it is stored.
 *   There is no `pupil` if the name points to no single one on the list; step 3 then asks her.
 */
export async function fileWork({ code, name }) {
  /** @type {{code: string, choice: Choice}} */
  const game = await ask("game-of-code", { code });
  const signed = (name.trim() || "?").slice(0, 200);
  /** @type {(home: Lesson) => KeptCode} */
  const keptIn = (home) => ({
    ...stamp(home.id),
    id: `${home.id} code ${checksum(code)} ${checksum(signed)}`,
    kind: "code",
    name: signed,
    code,
    lastTurn: null,
  });

  // Two classes may have played one game. The open lesson is tried first, and then the latest.
  const homes = [lesson(), ...lessonsOf().toReversed()]
    .filter(({ choice }) => isSameGame(choice, game.choice))
    .filter((each, place, all) => all.findIndex(({ id }) => id === each.id) === place);
  const rowsIn = await Promise.all(homes.map((home) => ownersIn(home, keptIn(home))));
  // Prefer a lesson that has this hand-in already, and then one whose class has this pupil.
  const surest = [
    homes.findIndex((home) => find("code", keptIn(home).id)),
    rowsIn.findIndex((rows) => rows[0]?.pupil),
  ];
  const place = surest.find((at) => at >= 0) ?? 0;
  const home = homes[place] ?? addLessonFor(game);

  const kept = keptIn(home);
  const isNew = !find("code", kept.id);
  const stored = put(kept, () => true);
  if (home.source === "unknown") change(home, { source: "page" });
  storeMatches(home, rowsIn[place] ?? []);
  await stored;
  const [owner] = find("match", matchId(home.id, kept.id))?.pupils ?? [];
  return { lesson: home, pupil: find("pupil", owner), isNew };
}

/** @type {(home: Lesson, kept: KeptCode) => Promise<import("./marking.js").Row[]>} */
async function ownersIn(home, { id, name, code }) {
  const whole = describe(home);
  // She may have handed this game in before it was finished, and that hand-in may have an owner.
  const earlier = whole.codes.filter((each) => each.name === name && each.id !== id);
  const codes = [...earlier, { id, name, code }];
  const alone = { ...whole, sheets: [], files: [], overrides: [], codes };
  const { rows } = await mark(alone, { format: "owners" });
  return rows.filter(({ origin }) => origin === id);
}

/** @type {(game: {code: string, choice: Choice}) => Lesson} */
function addLessonFor({ code, choice }) {
  const known = lessonsOf().find((each) => isSameGame(each.choice, choice)); // made meanwhile
  if (known) return known;
  const group = unnamedClass();
  const made = { ...newLesson(group.id, choice), source: "page", given: code };
  add(group, made);
  return made;
}
