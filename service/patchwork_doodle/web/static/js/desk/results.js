// The open lesson's report and gradebooks. It is marked again whenever anything in it changes.

import { byId, html } from "../dom.js";
import { language, say } from "../words.js";
import { lacksCards, withList } from "./cards.js";
import {
  action,
  download,
  inBase64,
  messageOf,
  once,
  redraw,
  showValue,
  tell,
} from "./controls.js";
import { isCopying } from "./copying.js";
import { captionOf, changeLesson, hasWork, lesson, ownClass, titleOf } from "./lessons.js";
import { describe, mark, send } from "./marking.js";
import { storeMatches } from "./matches.js";
import { isOverriding } from "./overrides.js";
import { hasStaleDoubts } from "./photos/doubts.js";
import { isReading } from "./photos/queue.js";
import { isReviewing } from "./photos/review.js";
import { showReport } from "./report.js";
import { withSavedClass } from "./saved-class.js";
import { savedLesson } from "./saving.js";
import { announce, change, find } from "./store.js";
import { view } from "./switcher.js";

/** @import { Marked, Notice } from "./marking.js" */
/** @import { CardList } from "./records.js" */

/** In characters. A larger lesson would make the request for a gradebook too large. */
const MAX_IN_GRADEBOOK = 1_500_000;
const PRESSING = ["terms_differ", "other_game"];

/** @type {{key: string, lessonId: string, answer?: Marked, trouble?: string} | null} */
let latest = null;
let isAsking = false;
let wantsScroll = false;
let lastSaved = "";

/** @type {(name: string) => HTMLInputElement} */
const tick = (name) => byId("results").querySelector(`[name=${name}]`);

/** The last marking of the open lesson, which may be a moment old. */
export const marked = () => (latest?.lessonId === lesson().id ? latest.answer : undefined);

/** Scrolls to the results as soon as the next report arrives. */
export function scrollToResults() {
  wantsScroll = true;
}

const options = () => ({
  show_grades: lesson().showGrades,
  best_play: tick("best_play").checked,
  caption: captionOf(lesson()),
});

/** Canvas overwrites a column of the same title, so each lesson has its own. */
function usualTitle() {
  const parts = ["Patchwork Doodle", ownClass().name.trim(), lesson().date, titleOf(lesson())];
  return parts.filter(Boolean).join(" ").slice(0, 100);
}

/** @param {object | null} work */
const keyOf = (work) => JSON.stringify([lesson().id, language(), options(), work]);

export function renderResults() {
  const current = lesson();
  const isWanted = view() === "mark" && hasWork(current) && !lacksCards(current);
  const work = isWanted ? describe(current) : null;
  const key = keyOf(work);
  const fresh = latest?.key === key ? latest : null;
  const isInDialog = isCopying() || isOverriding() || isReviewing();
  const mustWait = isAsking || isInDialog || isReading() || hasStaleDoubts(current);
  if (work && !fresh && !mustWait && !document.hidden) ask(key, current.id, work);
  if (!hasWork(current)) latest = null;

  const waiting = hasWork(current) && lacksCards(current) ? say("picker.unfinished") : "";
  const trouble = fresh?.trouble;
  redraw(byId("marking"), [waiting, trouble], () =>
    [
      (trouble || waiting) && html("p", {}, trouble || waiting),
      trouble && action("try_again", retry, ""),
    ].filter(Boolean),
  );
  byId("marking").classList.toggle("trouble", Boolean(trouble));
  byId("results").hidden = !isWanted;
  // A report that is out of date fades, and cannot be used. It keeps its room, or the page would jump.
  const answer = isWanted ? marked() : undefined;
  byId("results").ariaBusy = String(!fresh);
  byId("outcome").hidden = !answer;
  byId("outcome").inert = !fresh;
  byId("working").hidden = Boolean(fresh);
  showReport(answer?.report ?? "");
  renderChoices();
  if (answer) renderNotices(answer);
  if (fresh && wantsScroll) byId("results").scrollIntoView();
  if (fresh) wantsScroll = false;
}

/** @type {(key: string, lessonId: string, work: object) => Promise<void>} */
async function ask(key, lessonId, work) {
  isAsking = true;
  try {
    const answer = await mark(work, { ...options(), format: "page" });
    const isFresh = key === keyOf(describe(lesson()));
    // Storing the matches changes no grade, so the answer stays fresh.
    if (isFresh) storeMatches(lesson(), answer.rows);
    latest = { key: isFresh ? keyOf(describe(lesson())) : key, lessonId, answer };
  } catch (error) {
    latest = { key, lessonId, trouble: messageOf(error) };
  }
  isAsking = false;
  tell(byId("download-status"));
  announce();
}

function retry() {
  latest = null;
  announce();
}

function renderChoices() {
  const { ownSums, showGrades, prevails, columnTitle, columnMaximum } = lesson();
  const differs = marked()?.notices.some(({ code }) => code === "terms_differ");
  tick("asked_sums").checked = ownSums ?? Boolean(marked()?.own_sums);
  tick("show_grades").checked = showGrades;
  tick("prevails").checked = prevails;
  byId("if-differs").hidden = !prevails && !differs;
  showValue(byId("column-title"), columnTitle);
  showValue(byId("column-maximum"), columnMaximum);
  byId("column-title").placeholder = usualTitle();
}

/** @param {Marked} answer */
function renderNotices({ notices, gradebook_notices, cards_from }) {
  /** @param {Notice} notice */
  const draw = ({ code, message, correction }) =>
    html(
      "li",
      { class: "notice", "data-code": code },
      html("p", {}, message),
      correction && action("notices.correct", () => correct(correction, cards_from), "primary"),
    );
  // The report lists every notice. Those that she can act on are repeated here, by the controls.
  const pressing = notices.filter(({ code, correction }) => correction || PRESSING.includes(code));
  redraw(byId("notices"), [pressing, cards_from], () => pressing.map(draw));
  redraw(byId("gradebook-notices"), gradebook_notices, () => gradebook_notices.map(draw));
}

/**
 * The correction goes to where the cards came from: a file, or the lesson.
 * @type {(correction: CardList, fileId: string | null) => void}
 */
function correct(correction, fileId) {
  const file = find("file", fileId);
  if (file) change(file, { correction });
  else changeLesson((old) => withList(old, correction));
}

/** @param {string} format */
async function downloadAs(format) {
  const isForLms = format === "moodle" || format === "canvas";
  if (isForLms && !byId("column-maximum").reportValidity()) return;
  const current = lesson();
  const column = {
    column_title: current.columnTitle.trim() || usualTitle(),
    ...(current.columnMaximum ? { column_maximum: current.columnMaximum } : {}),
  };
  const name = `${usualTitle()}${isForLms ? ` ${format}.csv` : `.${format}`}`;
  const saved = savedLesson();
  const isInside = format === "html" || (format === "xlsx" && saved.length <= MAX_IN_GRADEBOOK);
  try {
    const inside = isInside && format === "xlsx" && (await inBase64(new Blob([saved])));
    const wanted = { ...options(), ...(isForLms ? column : {}), format };
    const response = await send(describe(current), {
      ...wanted,
      saved_lesson: inside || undefined,
    });
    const report = format === "html" && withSavedClass(await response.text(), saved);
    download(report ? new Blob([report], { type: "text/html" }) : await response.blob(), name);
    tell(byId("download-status"));
    if (isInside) lastSaved = saved;
    else saveLessonToo();
  } catch (error) {
    tell(byId("download-status"), messageOf(error), "trouble");
  }
}

/** A printout or a CSV file has no room for the lesson, so the lesson is saved beside it. */
function saveLessonToo() {
  const saved = savedLesson();
  if (saved === lastSaved) return;
  lastSaved = saved;
  download(new Blob([saved], { type: "application/json" }), `${usualTitle()}.patchwork.json`);
  tell(byId("download-status"), say("saving.lesson_too"), "good");
}

export function listenToResults() {
  const fields = {
    asked_sums: "ownSums",
    show_grades: "showGrades",
    prevails: "prevails",
  };
  for (const [name, field] of Object.entries(fields)) {
    tick(name).addEventListener("change", () => changeLesson({ [field]: tick(name).checked }));
  }
  byId("print-report").addEventListener("click", saveLessonToo);
  tick("best_play").addEventListener("change", announce);
  const [title, maximum] = [byId("column-title"), byId("column-maximum")];
  title.addEventListener("input", () => changeLesson({ columnTitle: title.value }));
  maximum.addEventListener("input", () => {
    if (maximum.validity.valid) changeLesson({ columnMaximum: maximum.valueAsNumber || null });
  });
  for (const each of byId("results").querySelectorAll("[id^=download-][value]")) {
    each.addEventListener(
      "click",
      once(() => downloadAs(each.value)),
    );
  }
  document.addEventListener("visibilitychange", announce);
}
