// The first step: the lesson's date and title, and its rules.

import { confirmed } from "../confirm.js";
import { byId, html } from "../dom.js";
import { form, readChoice, showChoice } from "../teacher/choice.js";
import { say } from "../words.js";
import { isSameGame, lookUp } from "./assignments.js";
import { action, redraw, showOptions, showValue } from "./controls.js";
import {
  addLesson,
  changeLesson,
  classes,
  className,
  lesson,
  ownClass,
  removeIfUnused,
} from "./lessons.js";
import { carryOverPupils } from "./matches.js";
import { isSame } from "./records.js";
import { list, remove } from "./store.js";
import { goTo } from "./switcher.js";

/** @import { Choice } from "./records.js" */

/** @type {[string, Choice] | undefined} The lesson and the choice that the form holds. */
let shown;

export function renderRules() {
  const { id, choice, date, title, parent } = lesson();
  if (!isSame(shown, [id, choice])) showChoice(choice);
  shown = [id, choice];
  showValue(byId("lesson-date"), date);
  showValue(byId("lesson-title"), title);
  const options = classes().map((group) => [group.id, className(group)]);
  showOptions(byId("lesson-class"), options, parent);
  byId("lesson-class").parentElement.hidden = options.length < 2;
  for (const summary of document.querySelectorAll(".summary")) {
    redraw(summary, choice, () => drawSummary(choice));
  }
  renderChange();
}

/** @param {Choice} choice */
function drawSummary({ rules, start_patches }) {
  const keys = [
    `mode.${rules.mode}`,
    `scoring.${rules.scoring}`,
    ...rules.actions.map((name) => `actions.${name}`),
    ...(start_patches ? ["more.start_patches"] : []),
  ];
  const parts = keys.map((key) => html("span", {}, say(`${key}.name`)));
  return [parts, html("a", { href: "#rules" }, say("rules.change"))];
}

/** Warns if the rules changed after the link was given out: the class's work would not fit them. */
function renderChange() {
  const { id, given, choice } = lesson();
  const before = given ? lookUp(given).answer?.choice : undefined;
  const hasChanged = before && !isSameGame(before, choice);
  const goBack = () =>
    before && changeLesson((old) => ({ choice: { ...before, rubric: old.choice.rubric } }));
  redraw(byId("changed"), [id, hasChanged && before], () => {
    if (!hasChanged) return [];
    const keep = action("changed.keep", () => changeLesson({ given: null }));
    return [html("p", {}, say("changed.notice")), action("changed.back", goBack, ""), keep];
  });
}

function applyChoice() {
  if (!form.checkValidity()) return;
  const { id, choice } = lesson();
  const chosen = /** @type {Choice} */ ({ ...choice, ...readChoice() });
  shown = [id, chosen];
  changeLesson({ choice: chosen });
}

async function removeLesson() {
  const [doomed, group] = [lesson(), ownClass()];
  if (!(await confirmed("drop_lesson"))) return;
  const others = list("lesson", group.id).filter(({ id }) => id !== doomed.id);
  goTo(others.at(-1) ?? addLesson(group));
  remove(doomed);
}

export function listenToRules() {
  form.addEventListener("change", applyChoice);
  byId("lesson-fields").addEventListener("change", (/** @type {Event} */ event) =>
    event.stopPropagation(),
  );
  form.addEventListener("submit", (/** @type {Event} */ event) => event.preventDefault());
  const [date, title, group] = ["date", "title", "class"].map((name) => byId(`lesson-${name}`));
  date.addEventListener("change", () => date.validity.valid && changeLesson({ date: date.value }));
  title.addEventListener("input", () => changeLesson({ title: title.value }));
  group.addEventListener("change", () => {
    // Read first, since any change draws the list again.
    const [left, parent] = [ownClass(), group.value];
    changeLesson({ parent });
    carryOverPupils(lesson());
    removeIfUnused(left);
  });
  byId("remove-lesson").addEventListener("click", removeLesson);
  byId("reweigh").addEventListener("click", () => {
    goTo(lesson(), "rules");
    byId("more").open = true;
    form.querySelector("[data-weight]").focus();
  });
}
