// The end of a round: the pupil's own sum, if it is asked for, and then the right one.

import { byId, fill, html } from "../dom.js";
import { numeral, say } from "../words.js";
import { toggleShading, undo } from "./moves.js";
import { change, consult, session, submit, tell } from "./session.js";

const MAX_DIGITS = 3;

const answer = byId("answer");
let askedFor;

byId("late-shade").addEventListener("click", toggleShading);
byId("late-undo").addEventListener("click", undo);
byId("next").addEventListener("click", () => change(() => (session.state.seen += 1)));
byId("asking").addEventListener("submit", (event) => {
  event.preventDefault();
  consult(handIn);
});
byId("keypad").addEventListener("click", ({ target }) => {
  const key = target.closest("button")?.value;
  if (key === "erase") answer.value = answer.value.slice(0, -1);
  else if (key === "minus") answer.value = `−${answer.value}`.replace(/^−[−-]/, "");
  else if (key && answer.value.replace(/\D/g, "").length < MAX_DIGITS) answer.value += key;
});

async function handIn() {
  const {
    view,
    state: { game, hand },
  } = session;
  const typed = answer.value.trim().replace("−", "-");
  if (view.own_sums && !/^-?\d{1,4}$/.test(typed)) return tell(say("sum.type_a_number"), "trouble");
  // A cell shaded before the count belongs to the turn just played.
  const last = game.turns.at(-1);
  const shade = [...(last.shade ?? []), ...(hand.shade ?? [])];
  const turns = [...game.turns.slice(0, -1), { ...last, shade }];
  await submit({ turns, sums: [...game.sums, view.own_sums ? Number(typed) : null] });
}

/** Show the question, and return its words. */
export function renderAsking() {
  const { view } = session;
  if (askedFor !== session.state.game) answer.value = "";
  askedFor = session.state.game;
  const shaded = session.state.hand.shade?.length;
  const isTotal = view.item === "total";
  byId("own-sum").hidden = !view.own_sums;
  byId("minus").disabled = !isTotal;
  byId("late-shade").hidden = !view.may.shade;
  byId("late-undo").hidden = !shaded;
  byId("late-shade").ariaPressed = Boolean(session.shading);
  fill(byId("working"), isTotal && [working(view.sums), " ="]);
  byId("check-words").textContent = say(view.own_sums ? "sum.check" : "sum.count");
  if (!view.own_sums) return say(shaded ? "sum.shaded" : "sum.shade_first");
  return say(
    view.item.startsWith("round") ? `sum.ask.${view.rules.scoring}` : `sum.ask.${view.item}`,
  );
}

/** Show the right answer, and return what to say about it. */
export function renderAnswer({ item, claimed, right, explanation }) {
  const { view } = session;
  byId("score").textContent = numeral(right);
  fill(byId("score-working"), item === "total" ? working(view.sums) : explanation);
  const told = say(item.startsWith("round") ? "sum.told.round" : `sum.told.${item}`, {
    count: right,
    number: numeral(right),
  });
  if (claimed === null) return told;
  return `${claimed === right ? say("sum.right") : say("sum.wrong", { claimed: numeral(claimed) })} ${told}`;
}

/** The total's sum, written out: `9 + 16 + 25 − 7 white cells`. */
export function working(sums) {
  const rounds = sums.filter(({ item }) => item.startsWith("round")).map(({ right }) => right);
  const count = sums.find(({ item }) => item === "empty_cells").right;
  const white = html("small", {}, say("sum.white", { count }));
  return [`${rounds.join(" + ")} − `, html("span", { class: "white" }, `${count} `, white)];
}
