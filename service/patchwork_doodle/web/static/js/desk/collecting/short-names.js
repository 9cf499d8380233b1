// Which pupils a child's own short name may stand for: "Ada", "Ada B." or "AB".

/** @import { Pupil } from "../records.js" */

const MOST_INITIALS = 3;

/** @type {(name: string) => string[]} */
const wordsOf = (name) =>
  name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[\p{L}\d]+/gu) ?? [];

/** @param {{name: string}} pupil The surname may come first or last. */
export const nameKeyOf = ({ name }) => wordsOf(name).sort().join(" ");

/**
 * Whether each part begins a different one of the words.
 * @type {(parts: string[], words: string[]) => boolean}
 */
const begins = ([part, ...rest], words) =>
  part === undefined ||
  words.some(
    (word, place) =>
      word.startsWith(part) &&
      begins(
        rest,
        words.filter((_, other) => other !== place),
      ),
  );

/**
 * The pupil whom a short name stands for. Nobody, if it could also begin another pupil's name.
 * @type {(name: string, pupils: Pupil[]) => Pupil | undefined}
 */
export function onlyPupilCalled(name, pupils) {
  const typed = wordsOf(name);
  const letters = [...typed.join("")];
  const initials = letters.length > 1 && letters.length <= MOST_INITIALS ? letters : null;
  const [only, another] = pupils.filter((pupil) =>
    [typed, initials].some((parts) => parts && begins(parts, wordsOf(pupil.name))),
  );
  if (!only || another) return undefined;
  // "Marta" begins "Martana" too, so a whole word must agree, or else all the initials.
  const words = wordsOf(only.name);
  const hasWord = typed.some((part) => part.length > 1 && words.includes(part));
  return hasWord || (initials?.length === words.length && begins(initials, words))
    ? only
    : undefined;
}
