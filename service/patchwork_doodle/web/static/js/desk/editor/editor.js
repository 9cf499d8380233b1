// The editor of one sheet. It knows nothing of lessons or storage, and holds no ids, so it can
// stand anywhere on a page. Its styles are in editor.css.

import { button, html, icon } from "../../dom.js";
import { cardPicture, holds } from "../../patches.js";
import { say } from "../../words.js";
import { createBoard, describePatch, isFaulty } from "../board/board.js";
import { isPlain, ROUND_LABELS, UNLABELLED } from "../board/labels.js";
import { lastTurnOptions } from "../cards.js";
import { redraw, showOptions } from "../controls.js";
import { isSame } from "../records.js";
import { createSums } from "./sums.js";

/** @import { Drawing } from "../board/board.js" */
/** @import { DealtCard, Shapes } from "../board/naming.js" */
/** @import { Work } from "../records.js" */

/**
 * Put its `board` and its `panel` wherever they suit.
 * @param {Work} work
 * @param {object} listeners
 * @param {(changed: Partial<Work>) => void} listeners.onChange Gets only the fields that changed.
 * @param {() => void} listeners.onFinish Enter was pressed after the last sum.
 */
export function createEditor(work, { onChange, onFinish }) {
  /** @type {Shapes | undefined} */
  let shapes;
  /** @type {Pick<Work, "sheet" | "doubts">[]} */
  let history = [];
  const labels = work.sheet.flat().filter(Boolean);
  let pen = labels.every(isPlain) ? (labels.sort().at(-1) ?? "") : "";

  const board = createBoard({
    onChange(sheet) {
      history.push({ sheet: work.sheet, doubts: work.doubts });
      edit({ sheet, doubts: stillDoubted(work, sheet) });
    },
    onDraw: renderPrompt,
  });
  const sums = createSums({
    onClaim: (index, claim, item, typo) =>
      edit({
        claims: work.claims.with(index, claim),
        doubts: [...work.doubts.filter((doubt) => doubt.item !== item), ...(typo ? [typo] : [])],
      }),
    onLeave: onFinish,
  });
  const [verdict, advice] = [html("b"), html("span")];
  const prompt = html("p", { class: "notice copy-prompt", role: "status" }, verdict, " ", advice);
  const cards = html("ul", { class: "copy-cards", "aria-label": say("copying.cards") });
  const tools = {
    undo: tool("copying.undo", "undo", () => edit(history.pop() ?? {})),
    putDown: tool("copying.put_down", "new", board.putDown),
  };
  const pens = html("select", {
    name: "pen",
    "aria-label": say("pen.title"),
    onchange: () => {
      pen = pens.value;
      render();
    },
  });
  const presence = html("select", {
    name: "presence",
    "aria-label": say("presence.title"),
    onchange: () =>
      edit({ absent: presence.value === "absent", lastTurn: Number(presence.value) || null }),
  });
  const toolRow = html("div", { class: "row" }, Object.values(tools), pens);
  const copying = html("div", { class: "stack" }, prompt, toolRow, cards, sums.element);

  /** @param {Partial<Work>} fields */
  function edit(fields) {
    const changed = Object.entries(fields).filter(
      ([name, value]) => !isSame(value, Reflect.get(work, name)),
    );
    work = { ...work, ...fields };
    render();
    if (changed.length) onChange(Object.fromEntries(changed));
  }

  function render() {
    const doubted = work.doubts.flatMap(({ cells }) => cells ?? []);
    board.show({ sheet: work.sheet, shapes, doubted, pen });
    sums.draw(
      work.claims,
      work.doubts.map(({ item }) => item),
    );
    showOptions(pens, penOptions(), pen);
    tools.undo.disabled = !history.length;
    const options = lastTurnOptions(say("presence.whole"), (turn) =>
      say("presence.left", { turn }),
    );
    const chosen = work.absent ? "absent" : String(work.lastTurn ?? "");
    showOptions(presence, options.toSpliced(1, 0, ["absent", say("presence.absent")]), chosen);
    board.element.inert = copying.inert = work.absent;
  }

  /** @param {Drawing} drawing */
  function renderPrompt({ patches, inHand, isOpen }) {
    const isWrong = Boolean(inHand && isFaulty(inHand));
    const said = inHand && !pen ? describePatch(inHand) : "";
    const next = isWrong ? "faulty" : isOpen ? "open" : patches.length ? "next" : "first";
    const key = pen ? (pen === UNLABELLED ? "last_grid" : "round") : next;
    const help = say(`copying.prompt.${key}`, { round: ROUND_LABELS.indexOf(pen) + 1 });
    redraw(verdict, said, () => said);
    redraw(advice, help, () => help);
    prompt.classList.toggle("trouble", isWrong);
    tools.putDown.disabled = !isOpen;
    const dealt = shapes?.cards.filter(({ number, use }) => number && use === "plain") ?? [];
    const drawn = dealt.map((card) => patches.some((patch) => patch.card === card));
    redraw(cards, [dealt, drawn, inHand?.card], () =>
      dealt.map((card, place) => drawCard(card, drawn[place], card === inHand?.card)),
    );
  }

  render();
  return {
    board: board.element,
    panel: html("div", { class: "stack copy-panel" }, copying, presence),
    /**
     * Show the work as it now is, after a change that was made elsewhere.
     * @param {Work} latest
     * @param {Shapes | undefined} latestShapes Those of its cards, once the service has listed them.
     */
    show(latest, latestShapes) {
      if (!isSame(latest.sheet, work.sheet)) history = [];
      [work, shapes] = [latest, latestShapes];
      render();
    },
  };
}

/** @type {(key: string, picture: string, onclick: () => void) => HTMLButtonElement} */
const tool = (key, picture, onclick) =>
  button({ class: "button", "data-action": key, onclick }, icon(picture), say(key));

const penOptions = () => [
  ["", say("pen.patches")],
  ...ROUND_LABELS.map((label, index) => [label, say("pen.round", { round: index + 1 })]),
  [UNLABELLED, say("pen.last_grid")],
];

/** @type {(card: DealtCard, isDrawn: boolean, isInHand: boolean) => HTMLElement} */
const drawCard = (card, isDrawn, isInHand) =>
  html(
    "li",
    { class: `small-card ${isDrawn ? "drawn" : ""}`, "aria-current": isInHand && "true" },
    cardPicture(card),
    html("span", { class: "badge" }, card.number),
    isDrawn && html("span", { class: "unseen" }, say("copying.drawn")),
  );

/**
 * The doubts that remain after an edit. A cell that the teacher has changed is no longer in doubt.
 * @type {(before: Work, sheet: string[][]) => Work["doubts"]}
 */
export function stillDoubted(before, sheet) {
  return before.doubts.flatMap((doubt) => {
    const cells = doubt.cells ?? [];
    const changed = cells.filter(
      ([row, column]) => sheet[row][column] !== before.sheet[row][column],
    );
    if (!changed.length) return [doubt];
    const left = cells.filter(([row, column]) => !holds(changed, [row, column]));
    return left.length ? [{ ...doubt, cells: left }] : [];
  });
}
