// The end-of-term table: each pupil's grade and its parts, lesson by lesson.

import { byId, html } from "../dom.js";
import { language, say } from "../words.js";
import { lacksCards } from "./cards.js";
import { action, messageOf, redraw } from "./controls.js";
import { className, dateOf, hasWork, lessonName, lessonsOf, ownClass, titleOf } from "./lessons.js";
import { describe, mark } from "./marking.js";
import { doubtsTrouble, hasStaleDoubts } from "./photos/doubts.js";
import { announce, list } from "./store.js";
import { view } from "./switcher.js";

/** @import { Row } from "./marking.js" */
/** @import { Lesson } from "./records.js" */
/** @typedef {{lesson: Lesson, rows?: Row[], trouble?: string}} Column */

/** @type {Map<string, {key: string, rows: Row[], trouble?: string}>} By the lesson's id. */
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
  redraw(byId("term-troubles"), troubles, () => troubles.map(drawTrouble));
  const people = peopleOf(group.id, columns);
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
  if (known?.key === key) return { lesson, rows: known.rows, trouble: known.trouble };
  if (!isAsking) {
    isAsking = true;
    mark(work)
      .then(({ rows, problems }) => ({ rows, trouble: Object.values(problems)[0] }))
      .catch((error) => ({ rows: [], trouble: messageOf(error) }))
      .then((marking) => {
        markings.set(lesson.id, { key, ...marking });
        isAsking = false;
        announce();
      });
  }
  return { lesson };
}

/** @param {string} text */
function drawTrouble(text) {
  const retry = () => {
    for (const [id, { trouble }] of markings) if (trouble) markings.delete(id);
    announce();
  };
  return html("li", { class: "notice trouble" }, html("p", {}, text), action("try_again", retry));
}

/**
 * The class list, and then any other name that work came under: each with its key.
 * @type {(classId: string, columns: Column[]) => [string, string][]}
 */
function peopleOf(classId, columns) {
  const people = new Map(list("pupil", classId).map(({ id, name }) => [id, name]));
  for (const row of columns.flatMap(({ rows }) => rows ?? [])) {
    if (!people.has(row.person)) people.set(row.person, row.name);
  }
  return [...people];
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

/** @typedef {Pick<Row, "grade" | "parts" | "verdict">} Marks */

/** @type {(rows: Row[]) => Marks | undefined} */
const bestOf = (rows) => rows.toSorted((one, other) => (other.grade ?? -1) - (one.grade ?? -1))[0];

/**
 * Over the lessons that gave a grade, so a day away costs nothing.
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
  if (marks.verdict === "absent" || marks.verdict === "unreadable") {
    return html("td", {}, html("small", {}, say(`pupils.${marks.verdict}`)));
  }
  const parts = marks.parts.map((part) => part ?? "–").join(" · ");
  return html("td", {}, html("b", {}, marks.grade ?? "–"), " ", html("small", {}, parts));
}

export function listenToTerm() {
  byId("print-term").addEventListener("click", () => print());
}
