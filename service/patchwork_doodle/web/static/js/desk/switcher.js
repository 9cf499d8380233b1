// Going between classes, lessons and views. The address follows, so it can be bookmarked.

import { byId, html } from "../dom.js";
import { address } from "../server.js";
import { form } from "../teacher/choice.js";
import { keptLanguage } from "../words.js";
import { lookUp } from "./assignments.js";
import { once, redraw, showOptions } from "./controls.js";
import {
  addLesson,
  classes,
  className,
  latestLesson,
  lesson,
  lessonName,
  lessonsOf,
  openLesson,
  ownClass,
} from "./lessons.js";
import { newClass } from "./records.js";
import { announce, find, list } from "./store.js";

/** @import { Class, Lesson } from "./records.js" */

const VIEWS = ["rules", "play", "mark", "class", "term"];

export const view = () => VIEWS.find((name) => location.hash === `#${name}`) ?? VIEWS[0];

/** @type {(wanted: Lesson, shown?: string) => void} */
export function goTo(wanted, shown = view()) {
  history.pushState(null, "", addressOf(wanted, shown));
  openLesson(wanted);
}

/** @type {(wanted: Lesson | undefined, shown: string, more?: object) => string} */
const addressOf = (wanted, shown, more = {}) =>
  `${address("teacher", { lesson: wanted?.id ?? "", ...more, ...keptLanguage() })}#${shown}`;

export function renderSwitcher() {
  const [current, group, shown] = [lesson(), ownClass(), view()];
  const tabs = classes().map((each) => [className(each), lessonsOf(each.id).at(-1)?.id]);
  redraw(byId("classes"), [tabs, group.id, shown], () => classes().map(drawTab));
  const lessons = lessonsOf(group.id).map((each) => [each.id, lessonName(each)]);
  showOptions(byId("lessons"), lessons.reverse(), current.id);
  byId("pupil-count").textContent = list("pupil", group.id).length || "";
  for (const name of VIEWS) {
    byId(`${name}-step`).hidden = name !== shown;
    byId(`to-${name}`).ariaCurrent = name === shown ? "page" : null;
  }
  document.title = `${className(group)} · ${lessonName(current)} · Patchwork Doodle`;
  // With its code, a bookmark still gives the game in a browser that lacks the lesson.
  const code = lookUp(current.choice).answer?.code;
  const href = addressOf(current, shown, code ? { a: code } : {});
  if (href !== location.href) history.replaceState(null, "", href);
}

/** @param {Class} group */
function drawTab(group) {
  const isOpen = group.id === lesson().parent;
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (!isOpen) goTo(latestLesson(group));
  };
  const href = addressOf(lessonsOf(group.id).at(-1), view());
  return html("a", { href, onclick, "aria-current": isOpen && "true" }, className(group));
}

function followAddress() {
  const wanted = find("lesson", new URLSearchParams(location.search).get("lesson"));
  if (wanted && wanted.id !== lesson().id) return openLesson(wanted);
  const isValid = form.checkValidity();
  if (!isValid) history.replaceState(null, "", "#rules");
  announce();
  scrollTo(0, 0);
  if (!isValid) form.reportValidity();
}

export function listenToSwitcher() {
  addEventListener("popstate", followAddress);
  byId("lessons").addEventListener("change", () =>
    goTo(find("lesson", byId("lessons").value) ?? lesson()),
  );
  byId("new-lesson").addEventListener(
    "click",
    once(() => goTo(addLesson(ownClass()), "rules")),
  );
  byId("new-class").addEventListener(
    "click",
    once(() => {
      goTo(addLesson(newClass()), "class");
      byId("class-name").focus();
    }),
  );
}
