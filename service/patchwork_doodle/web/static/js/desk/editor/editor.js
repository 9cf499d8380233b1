// The editor of one sheet. It knows nothing of lessons or storage, and holds no ids, so it can
// stand anywhere on a page. Its styles are in editor.css.

import { button, html, icon } from "../../dom.js";
import { cardPicture, holds } from "../../patches.js";
import { say } from "../../words.js";
import { lastTurnOptions } from "../cards.js";
import { action, redraw, showOptions } from "../controls.js";
import { isSame } from "../records.js";
import { createBoard } from "./board.js";
import { createSums } from "./sums.js";
import {
  applyStroke,
  cardOf,
  cellsWith,
  choose,
  pass,
  START,
  startTracing,
  upTo,
} from "./tracing.js";

/** @import { Doubt, Work } from "../records.js" */
/** @import { Game, Tracing } from "./tracing.js" */

/**
 * Put its `board` and its `panel` wherever they suit.
 * @param {Work} work
 * @param {Game} wholeGame
 * @param {object} listeners
 * @param {(changed: Partial<Work>) => void} listeners.onChange Gets only the fields that changed.
 * @param {() => void} listeners.onFinish Enter was pressed after the last sum.
 * @param {(doubt: Doubt, work: Work) => Element | null} listeners.illustrate Shown beside it.
 */
export function createEditor(work, wholeGame, { onChange, onFinish, illustrate }) {
  let game = upTo(wholeGame, work.lastTurn);
  let state = startTracing(work.sheet, game);
  /** @type {{state: Tracing, doubts: Doubt[]}[]} */
  let history = [];

  const board = createBoard({
    onMove: (stroke) => board.draw(applyStroke(state, stroke, game).sheet, game, doubtedCells()),
    onEnd: (stroke) => step(applyStroke(state, stroke, game)),
  });
  const sums = createSums({
    onClaim: (index, claim, item) =>
      edit({
        claims: work.claims.with(index, claim),
        doubts: work.doubts.filter((doubt) => doubt.item !== item),
      }),
    onLeave: onFinish,
  });
  const prompt = html("p", { class: "notice copy-prompt", role: "status" });
  const turns = html("div", { class: "copy-turns" });
  const doubts = html("ul", { class: "doubts" });
  const tools = {
    pass: tool("copying.pass", "pass", () => step(pass(state, game))),
    star: tool("copying.star", "shade", () => toggle("star")),
    unnumbered: tool("copying.unnumbered", "shade", () => toggle("unnumbered")),
    undo: tool("copying.undo", "undo", undo),
  };
  const presence = html("select", {
    name: "presence",
    "aria-label": say("presence.title"),
    onchange: () =>
      edit({ absent: presence.value === "absent", lastTurn: Number(presence.value) || null }),
  });
  const toolRow = html("div", { class: "row" }, Object.values(tools));
  const tracing = html("div", { class: "stack" }, prompt, toolRow, turns, sums.element);

  /** @param {Partial<Work>} fields */
  function edit(fields) {
    const changed = Object.entries(fields).filter(
      ([name, value]) => !isSame(value, Reflect.get(work, name)),
    );
    work = { ...work, ...fields };
    render();
    if (changed.length) onChange(Object.fromEntries(changed));
  }

  /** @param {Tracing} next */
  function step(next) {
    if (next !== state) history.push({ state, doubts: work.doubts });
    state = next;
    edit({ sheet: next.sheet, doubts: stillDoubted(work, next.sheet) });
  }

  function undo() {
    const before = history.pop();
    if (!before) return;
    state = before.state;
    edit({ sheet: state.sheet, doubts: before.doubts });
  }

  /** @param {Tracing["tool"]} name */
  function toggle(name) {
    state = { ...state, tool: state.tool === name ? "patch" : name };
    render();
  }

  const doubtedCells = () => work.doubts.flatMap(({ cells }) => cells ?? []);

  function render() {
    const played = upTo(wholeGame, work.lastTurn);
    if (!isSame(played.turns, game.turns)) {
      [game, state, history] = [played, startTracing(work.sheet, played), []];
    }
    board.draw(work.sheet, game, doubtedCells());
    sums.draw(
      work.claims,
      work.doubts.map(({ item }) => item),
    );
    prompt.textContent = promptFor(state);
    const inHand = state.tool === "star" ? state.last : state.turn;
    redraw(turns, [work.sheet, inHand, game.turns], () =>
      game.turns.map((turn) => drawTurn(turn, inHand)),
    );
    renderDoubts();
    tools.pass.disabled = !state.turn;
    tools.star.hidden = !game.hasStars;
    tools.star.ariaPressed = String(state.tool === "star");
    tools.unnumbered.ariaPressed = String(state.tool === "unnumbered");
    tools.undo.disabled = !history.length;
    const options = lastTurnOptions(say("presence.whole"), (turn) =>
      say("presence.left", { turn }),
    );
    const chosen = work.absent ? "absent" : String(work.lastTurn ?? "");
    showOptions(presence, options.toSpliced(1, 0, ["absent", say("presence.absent")]), chosen);
    board.element.inert = tracing.inert = work.absent;
  }

  /** They may stand above the board, which must not move under her finger as they come and go. */
  function renderDoubts() {
    const top = () => board.element.getBoundingClientRect().top;
    const before = document.activeElement === board.element ? top() : null;
    redraw(doubts, [work.doubts, work.sheet, work.claims], () => work.doubts.map(drawDoubt));
    if (before !== null) board.element.closest("dialog")?.scrollBy(0, top() - before);
  }

  /** @type {(turn: string, inHand: string | null) => HTMLElement} */
  function drawTurn(turn, inHand) {
    const card = cardOf(turn, game);
    const attributes = {
      class: `small-card ${cellsWith(work.sheet, turn).length ? "traced" : ""}`,
      "aria-pressed": String(turn === inHand),
      value: turn,
      onclick: () => {
        state = choose(state, turn);
        render();
      },
    };
    const number = html("span", { class: card ? "badge" : "" }, turn);
    return button(attributes, card && cardPicture(card), number);
  }

  /** @param {Doubt} doubt */
  function drawDoubt(doubt) {
    const settle = () => edit({ doubts: work.doubts.filter((each) => !isSame(each, doubt)) });
    return html(
      "li",
      { class: "notice" },
      html("p", {}, doubt.message),
      illustrate(doubt, work),
      html(
        "div",
        { class: "row" },
        action("doubt.correct", () => goTo(doubt)),
        action("doubt.settle", settle, ""),
      ),
    );
  }

  /** @param {Doubt} doubt */
  function goTo({ item }) {
    if (item) return sums.select(item);
    prompt.textContent = say("doubt.how");
    for (const part of [turns, board.element]) part.scrollIntoView({ block: "nearest" });
    board.element.focus({ preventScroll: true });
  }

  render();
  return {
    board: board.element,
    panel: html("div", { class: "stack copy-panel" }, doubts, tracing, presence),
    /**
     * Show the work as it now is, after a change that was made elsewhere.
     * @param {Work} latest
     */
    show(latest) {
      if (!isSame(latest.sheet, work.sheet))
        [state, history] = [startTracing(latest.sheet, game), []];
      work = latest;
      render();
    },
  };
}

/** @type {(key: string, picture: string, onclick: () => void) => HTMLButtonElement} */
const tool = (key, picture, onclick) =>
  button({ class: "button", "data-action": key, onclick }, icon(picture), say(key));

/** @param {Tracing} state */
function promptFor({ tool, turn, open, last }) {
  if (tool !== "patch") return say(`copying.prompt.${tool}`, { turn: last === START ? 1 : last });
  if (open && turn) return say("copying.prompt.open", { open, turn });
  if (!turn) return say("copying.prompt.finished");
  return say(`copying.prompt.${turn === START ? "start" : "turn"}`, { turn });
}

/**
 * A cell that the teacher has changed is in doubt no longer.
 * @type {(before: Work, sheet: string[][]) => Doubt[]}
 */
function stillDoubted(before, sheet) {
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
