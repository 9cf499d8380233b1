// Saying which cards were played, and how many. Those from a deck are picked from pictures.

import { confirmed } from "../confirm.js";
import { button, byId, html, range } from "../dom.js";
import { cardPicture } from "../patches.js";
import { facts } from "../teacher/choice.js";
import { turnReached } from "../teacher/projector.js";
import { say } from "../words.js";
import {
  cardNamed,
  deck,
  isTable,
  lastTurnOptions,
  picksOf,
  placesOf,
  TURN_COUNT,
  withPicks,
} from "./cards.js";
import { once, redraw, showOptions, tell } from "./controls.js";
import { changeLesson, lesson } from "./lessons.js";

/** @import { Place } from "./cards.js" */

const DOUBLE_TAP_MS = 600;

/** @type {{lessonId: string, index: number} | null} The place that was tapped, to pick it again. */
let correcting = null;
/** @type {{value?: string | number, time: number}} */
let lastPick = { time: 0 };

const nextPlace = () => placesOf(lesson()).find(({ value }) => !value);

export function renderPicker() {
  const { id, source, lastTurn } = lesson();
  byId("source").querySelector(`[value=${source}]`).checked = true;
  const ends = lastTurnOptions(say("short.whole"), (turn) => say("short.after", { turn }));
  showOptions(byId("last-turn"), ends, String(lastTurn ?? ""));
  renderStop();
  byId("picker").hidden = source !== "picked";
  if (source !== "picked") return;

  const places = placesOf(lesson());
  if (correcting?.lessonId !== id || !places[correcting.index]?.value) correcting = null;
  const current = places[correcting?.index ?? nextPlace()?.index ?? places.length];
  tell(byId("picker-prompt"), current ? ask(current) : say("picker.done"), current ? "" : "good");
  /** @type {(string | number)[]} */
  const values = current?.kind === "roll" ? facts.die_faces : deck.map(({ name }) => name);
  const state = [id, places, current];
  redraw(byId("picker-options"), state, () => current && values.map((v) => drawOption(v, current)));
  redraw(byId("picked"), state, () =>
    range(facts.round_count).map((round) => {
      const own = places.filter((place) => place.round === round);
      const drawn = own.map((place) => drawPlace(place, place === current));
      return own.length > 0 && html("div", { class: "picked-round" }, drawn);
    }),
  );
  byId("unpick").disabled = byId("unpick-all").disabled = !picksOf(lesson()).length;
  byId("stop-here").hidden = (nextPlace()?.turn ?? 1) === 1;
}

/** Offers to end the lesson where the projector stopped. Otherwise all its turns are marked. */
function renderStop() {
  const { id, choice, source, lastTurn } = lesson();
  const turn = source === "page" && !lastTurn ? turnReached(choice, id) % TURN_COUNT : 0;
  redraw(byId("stopped"), [id, turn], () => {
    if (!turn) return [];
    const onclick = once(() => changeLesson({ lastTurn: turn }));
    const accept = button({ class: "button primary", onclick }, say("short.after", { turn }));
    return [html("p", {}, say("short.projected", { turn })), accept];
  });
}

/** @param {Place} place */
function ask({ kind, round, step, turn }) {
  const key = kind === "card" && isTable(lesson()) ? "circle" : kind;
  return say(`picker.${key}`, { round: round + 1, place: step + 1, turn });
}

/** @param {string | number} value */
function face(value) {
  const card = cardNamed(value);
  return card ? cardPicture(card) : html("b", { class: "pips" }, "●".repeat(Number(value) || 0));
}

/** @type {(value: string | number, place: Place) => HTMLElement} */
function drawOption(value, { index, kind }) {
  const isDrawn = kind === "card" && picksOf(lesson()).includes(value);
  const onclick = once(() => {
    // A double tap may come as two single clicks. Only cards are guarded, since rolls do repeat.
    const isEcho = value === lastPick.value && performance.now() - lastPick.time < DOUBLE_TAP_MS;
    if (isEcho && isDrawn) return;
    lastPick = { value, time: performance.now() };
    correcting = null;
    changeLesson((old) => withPicks(old, picksOf(old).toSpliced(index, 1, value)));
  });
  const attributes = { class: `small-card ${isDrawn ? "drawn" : ""}`, value, onclick };
  return button(attributes, face(value), html("small", {}, value));
}

/** @type {(place: Place, isCurrent: boolean) => HTMLElement} */
function drawPlace(place, isCurrent) {
  const number = place.kind === "card" && isTable(lesson()) ? place.step + 1 : place.turn;
  const attributes = {
    class: `small-card ${place.kind}-place`,
    disabled: !place.value,
    "aria-pressed": String(isCurrent),
    "aria-label": `${ask(place)} ${place.value ?? ""}`,
    onclick: once(() => {
      correcting = isCurrent ? null : { lessonId: lesson().id, index: place.index };
      renderPicker();
    }),
  };
  const badge = html("span", { class: "badge" }, number);
  return button(attributes, place.value && face(place.value), badge);
}

export function listenToPicker() {
  byId("source").addEventListener("change", () =>
    changeLesson({ source: byId("source").querySelector(":checked").value }),
  );
  byId("last-turn").addEventListener("change", () =>
    changeLesson({ lastTurn: Number(byId("last-turn").value) || null }),
  );
  byId("stop-here").addEventListener("click", () => {
    const next = nextPlace();
    if (next) changeLesson({ lastTurn: next.turn - 1 });
  });
  byId("unpick").addEventListener("click", () =>
    changeLesson((old) => withPicks(old, picksOf(old).slice(0, placesOf(old).length).slice(0, -1))),
  );
  byId("unpick-all").addEventListener("click", async () => {
    if (await confirmed("unpick")) changeLesson((old) => withPicks(old, []));
  });
}
