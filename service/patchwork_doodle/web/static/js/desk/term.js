// The end-of-term table: each pupil's grade and its parts, lesson by lesson.

import { byId, html } from "../dom.js";
import { language, say } from "../words.js";
import { lacksCards } from "./cards.js";
import { action, messageOf, redraw } from "./controls.js";
import { className, dateOf, hasWork, lessonName, lessonsOf, ownClass, titleOf } from "./lessons.js";
import { bestOf, describe, mark, peopleOf } from "./marking.js";
import { doubtsTrouble, hasStaleDoubts } from "./photos/doubts.js";
import { announce } from "./store.js";
import { goTo, view } from "./switcher.js";

/** @import { Row } from "./marking.js" */
/** @import { Lesson } from "./records.js" */
/** @typedef {{lesson: Lesson, rows?: Row[], trouble?: string, warnings?: string[]}} Column */

/** The notices that put a whole lesson's grades in doubt. */
const WARNINGS = /card|roll|other_game/;

/** @type {Map<string, {key: string} & Omit<Column, "lesson">>} By the lesson's id. */
const markings = new Map();
let isAsking = false;

export function renderTerm() {
  if (view() !== "term") return;
  const group = ownClass();
  const columns = lessonsOf(group.id).filter(hasWork).map(columnFor);
  const isReady = columns.every(({ rows }) => rows);
  byId("term-class").textContent = className(group);
  byId("term-step").ariaBusy = String(!isReady);
  byId("term-working").hidden = isReady;
  byId("term-empty").hidden = columns.length > 0;
  byId("term-sheet").hidden = byId("print-term").hidden = !isReady || !columns.length;
  const troubles = columns.flatMap(({ lesson, trouble }) =>
    trouble ? [`${lessonName(lesson)}: ${trouble}`] : [],
  );
  const warned = columns.filter(({ warnings }) => warnings?.length);
  redraw(
    byId("term-troubles"),
    [troubles, warned.map(({ lesson, warnings }) => [lesson, warnings])],
    () => [troubles.map(drawTrouble), warned.map(drawWarning)],
  );
  const people = peopleOf(
    group.id,
    columns.flatMap(({ rows }) => rows ?? []),
  );
  if (isReady) redraw(byId("term"), [columns, people], () => drawTable(columns, people));
}

/**
 * Lessons are marked one at a time, so that a long year does not crowd other teachers out.
 * @type {(lesson: Lesson) => Column}
 */
function columnFor(lesson) {
  if (lacksCards(lesson)) return { lesson, rows: [], trouble: say("term.lacks_cards") };
  const unjudged = doubtsTrouble(lesson);
  if (unjudged) return { lesson, rows: [], trouble: unjudged };
  if (hasStaleDoubts(lesson)) return { lesson };
  const work = describe(lesson);
  const key = JSON.stringify([language(), work]);
  const known = markings.get(lesson.id);
  if (known?.key === key) return { lesson, ...known };
  if (!isAsking) {
    isAsking = true;
    mark(work)
      .then(({ rows, problems, notices }) => ({
        rows,
        trouble: Object.values(problems)[0],
        warnings: notices.flatMap(({ code, message, correction }) =>
          correction || WARNINGS.test(code) ? message : [],
        ),
      }))
      .catch((error) => ({ rows: [], trouble: messageOf(error) }))
      .then((marking) => {
        markings.set(lesson.id, { key, ...marking });
        isAsking = false;
        announce();
      });
  }
  return { lesson };
}

/** @param {Column} column */
const drawWarning = ({ lesson, warnings = [] }) =>
  html(
    "li",
    { class: "notice" },
    html("p", {}, html("b", {}, lessonName(lesson)), `: ${warnings.join(" ")}`),
    action("term.open_lesson", () => goTo(lesson, "mark")),
  );

/** @param {string} text */
function drawTrouble(text) {
  const retry = () => {
    for (const [id, { trouble }] of markings) if (trouble) markings.delete(id);
    announce();
  };
  return html("li", { class: "notice trouble" }, html("p", {}, text), action("try_again", retry));
}

/** @type {(columns: Column[], people: [string, string][]) => HTMLElement[]} */
function drawTable(columns, people) {
  const dates = columns.map(({ lesson }) => [
    dateOf(lesson, { day: "numeric", month: "short" }),
    html("small", {}, titleOf(lesson)),
  ]);
  const headings = [say("names.name"), ...dates, say("term.mean")];
  const lines = people.map(([key, name]) => {
    const best = columns.map(({ rows = [] }) => bestOf(rows.filter((row) => row.person === key)));
    const cells = [...best, meanOf(best)].map(drawCell);
    return html("tr", {}, html("th", { scope: "row" }, name), cells);
  });
  const heads = headings.map((heading) => html("th", { scope: "col" }, heading));
  return [html("thead", {}, html("tr", {}, heads)), html("tbody", {}, lines)];
}

/** @typedef {Pick<Row, "grade" | "parts" | "verdict"> & Partial<Pick<Row, "override" | "unfinished">>} Marks */

/**
 * A pupil's mean over the lessons that gave a grade, so that an absence does not lower it.
 * @type {(all: (Marks | undefined)[]) => Marks | undefined}
 */
function meanOf(all) {
  const graded = all.flatMap((marks) => (marks && marks.grade !== null ? [marks] : []));
  if (!graded.length) return undefined;
  /** @param {(number | null)[]} values */
  const mean = (values) => {
    const known = values.filter((value) => value !== null);
    return known.length ? Math.round(known.reduce((sum, each) => sum + each) / known.length) : null;
  };
  return {
    verdict: "",
    grade: mean(graded.map(({ grade }) => grade)),
    parts: graded[0].parts.map((_, index) => mean(graded.map(({ parts }) => parts[index]))),
  };
}

/** @param {Marks | undefined} marks */
function drawCell(marks) {
  if (!marks) return html("td", {});
  if (marks.override?.excused)
    return html("td", {}, html("small", {}, `${say("override.excused")}*`));
  const isHers = (marks.override?.grade ?? null) !== null;
  if (!isHers && (marks.verdict === "absent" || marks.verdict === "unreadable")) {
    return html("td", {}, html("small", {}, say(`pupils.${marks.verdict}`)));
  }
  if (marks.unfinished && marks.grade === null) {
    return html("td", {}, html("small", {}, say("collecting.unfinished")));
  }
  const parts = marks.parts.map((part) => part ?? "–").join(" · ");
  return html(
    "td",
    {},
    html("b", {}, marks.grade ?? "–", isHers && "*"),
    " ",
    html("small", {}, parts),
  );
}

export function listenToTerm() {
  byId("print-term").addEventListener("click", () => print());
}
