// "Who is playing?" A child gives her name, and finds the games that are kept under it.

import { button, byId, fill, icon } from "../dom.js";
import { language, say } from "../words.js";
import { attend, hasBegun, newState, open, session, store, tell } from "./session.js";

/** @import { State } from "./types.js" */

const TURN_COUNT = 18;
const SHORTEST_BEGINNING = 3;

const field = byId("name");
/** The players of games that the service has refused. Their names are free again. */
const unopenable = new Set();

field.addEventListener("input", () => {
  session.message = null;
  session.render();
});
byId("naming").addEventListener("submit", (/** @type {Event} */ event) => {
  event.preventDefault();
  const namesakes = games().filter(({ name }) => name && fold(name) === fold(typedName()));
  // A game under this name with no move yet is reused. Offering a choice would let her pick a deal.
  if (!namesakes.some(hasBegun)) return enter(namesakes[0] ?? newState());
  tell(say("name.taken", { name: namesakes[0].name }), "hint");
  session.render();
});

/** Show the games that the typed name may mean, and return the question. */
export function renderNaming() {
  const offered = games().filter((state) => hasBegun(state) && mayBeHers(state));
  fill(byId("kept-games"), offered.map(offer));
  return say("name.ask");
}

const games = () => store.games().filter(({ player }) => !unopenable.has(player));

const typedName = () => field.value.replace(/[\s\p{Cc}]+/gu, " ").trim();

/** @param {string} name Case, accents, spaces and full stops make no difference. */
const fold = (name) =>
  name
    .normalize("NFKD")
    .replace(/[\p{M}\p{P}\s]/gu, "")
    .toLowerCase();

/**
 * Whether to offer a kept game. Its name stays hidden until she types the start of it. A game from
 * an earlier release has no name, and is always offered.
 * @param {State} state
 */
function mayBeHers({ name }) {
  if (!name) return true;
  const [shorter, longer] = [fold(name), fold(typedName())].sort((a, b) => a.length - b.length);
  return shorter === longer || (shorter.length >= SHORTEST_BEGINNING && longer.startsWith(shorter));
}

/** @param {State} state */
function offer(state) {
  const turn = state.game.turns.length + 1;
  const name = state.name ?? say("name.unnamed");
  const words = say(turn > TURN_COUNT ? "name.finished" : "name.sewing", { name, turn });
  const when = new Date(state.touched).toLocaleString(language(), {
    weekday: "long",
    hour: "numeric",
    minute: "2-digit",
  });
  const onclick = () => enter(store.find(state) ?? state);
  return button({ class: "button", onclick }, icon("next"), `${words} (${when})`);
}

/** @param {State} state */
function enter(state) {
  if (document.body.hasAttribute("aria-busy")) return;
  const name = state.name ?? typedName();
  attend(async () => {
    if (!fold(name)) {
      session.focus = "name";
      tell(say("name.missing"), "trouble");
    } else if (await open({ ...state, name, touched: Date.now() })) {
      field.value = "";
      fill(byId("kept-games"));
    } else {
      unopenable.add(state.player);
      tell(say("cannot_open"), "trouble");
    }
  });
}
