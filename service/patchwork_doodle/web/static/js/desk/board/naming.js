// Which card each patch is. The service lists every shape that the rules allow; this looks them up.

import { range } from "../../dom.js";
import { extent, holds, moved } from "../../patches.js";
import { isPlain } from "./labels.js";

/** @import { Patch } from "./labels.js" */
/**
 * @typedef {{name: string, shape: string, use: string, number: number | null}} DealtCard
 * @typedef {{kind: string, card: number | null}} Meaning `card` is a place in the list of cards.
 * @typedef {{cards: DealtCard[], shapes: Record<string, Meaning[]>}} Shapes From `/pages/shapes`.
 *
 * @typedef {object} Name
 * @property {string} kind A meaning's; `again` for a card that is there too often; `none`;
 *   or `plain` for cells that are not compared with the cards.
 * @property {DealtCard} [card] The card that it takes.
 * @property {number[]} numbers Those of all the cards that it could be.
 *
 * @typedef {Patch & Name} NamedPatch
 */

/**
 * Matches patches to cards. Whole patches go first, each using up its card, so that a cut piece
 * never takes the card that a whole patch needs.
 * @type {(patches: Patch[], known: Shapes | undefined) => NamedPatch[]}
 */
export function namePatches(patches, known) {
  /** @type {Set<DealtCard>} */
  const taken = new Set();
  /** @param {Meaning} meaning */
  const cardOf = ({ card }) => (card === null ? undefined : known?.cards[card]);

  /** @type {(patch: Patch, onlyWhole: boolean) => Name | undefined} */
  function name({ label, cells }, onlyWhole) {
    if (!known || isPlain(label)) return { kind: "plain", numbers: [] };
    const all = (known.shapes[shapeText(cells)] ?? [])
      .filter(({ kind }) => kind === "shade" || !label.endsWith("*"))
      .map((meaning) => ({ kind: meaning.kind, card: cardOf(meaning) }));
    const free = all.filter(({ card }) => !card || !taken.has(card));
    const [first] = free;
    if (onlyWhole && first?.kind !== "card") return undefined;
    const kind = first?.kind ?? "card";
    const alike = (kind === "card" ? all : free).filter((each) => each.kind === kind);
    const numbers = [...new Set(alike.flatMap(({ card }) => card?.number ?? []))];
    if (!first) return { kind: numbers.length ? "again" : "none", numbers };
    const card = kind === "card" || alike.length === 1 ? first.card : undefined;
    if (card?.number && kind === "card") taken.add(card);
    return { kind, card, numbers };
  }

  const wholes = patches.map((patch) => name(patch, true));
  const named = patches.map((patch, place) => ({
    ...patch,
    .../** @type {Name} */ (wholes[place] ?? name(patch, false)),
  }));
  // Nothing tells which of two like patches is the one too many, so both are marked.
  const repeated = named.filter(({ kind }) => kind === "again").map(({ cells }) => cells);
  const cards = repeated.flatMap((cells) => known?.shapes[shapeText(cells)] ?? []);
  /** @param {NamedPatch} patch */
  const isRepeated = ({ kind, card }) =>
    kind === "card" && cards.some((each) => each.kind === kind && cardOf(each) === card);
  return named.map((patch) => (isRepeated(patch) ? { ...patch, kind: "again" } : patch));
}

/**
 * As the service writes a shape: `##/#.`.
 * @param {number[][]} cells
 */
function shapeText(cells) {
  const [top, left] = [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis])));
  const shape = moved(cells, [-top, -left]);
  const [rows, columns] = extent(shape).map(range);
  return rows
    .map((row) => columns.map((column) => (holds(shape, [row, column]) ? "#" : ".")).join(""))
    .join("/");
}
