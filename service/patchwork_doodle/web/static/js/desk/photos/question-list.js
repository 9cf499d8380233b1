// The questions about a lesson's photos, and what each answer does.

import { html, icon } from "../../dom.js";
import { say } from "../../words.js";
import { action } from "../controls.js";
import { className, lesson, lessonName, lessonsOf, nameOn, ownClass } from "../lessons.js";
import { newLesson } from "../records.js";
import { add, find } from "../store.js";
import { goTo } from "../switcher.js";
import { askForCorners } from "./corners.js";
import { pupilWithKey } from "./named-sheets.js";
import { jpegFrom, shown, thumbnail } from "./pictures.js";
import { dismiss } from "./questions.js";
import { enqueue } from "./queue.js";
import { picturesOf } from "./sheet-pictures.js";
import { acceptStrays, keep, renew, takeIn } from "./sorting.js";

/** @import { Choice } from "../records.js" */
/** @import { Problem, Question, Stray, Twin } from "./questions.js" */
/** @import { Pictures } from "./sheet-pictures.js" */

/** @param {Question[]} questions */
export function drawQuestions(questions) {
  const strays = questions.filter((each) => each.kind === "stray");
  const problems = questions.filter((each) => each.kind === "problem");
  const seeds = new Set(strays.map(seedOf));
  return [
    [...seeds].map((seed) => drawStrays(strays.filter((each) => seedOf(each) === seed))),
    questions.filter((each) => each.kind === "twin").map(drawTwin),
    problems.map(drawProblem),
    problems.length > 2 &&
      html(
        "li",
        {},
        action("photos.dismiss_all", () => dismiss(...problems)),
      ),
  ];
}

/** @type {(tone: string, place: string, text: string, ...rest: unknown[]) => HTMLElement} */
const item = (tone, place, text, ...rest) =>
  html("li", { class: `notice ${tone}` }, html("p", {}, html("b", {}, place), ": ", text), rest);

/** @param {Problem} problem */
function drawProblem(problem) {
  const { id, lessonId, place, message, picture, tone, mayMark, pupilKey } = problem;
  const pupil = pupilWithKey(lesson().parent, pupilKey);
  const mark = async () => {
    const corners = picture && (await askForCorners(picture));
    if (!corners) return;
    enqueue({ lessonId, name: place, isReady: true, file: picture, corners, replaces: id });
  };
  const notice = item(
    tone,
    pupil ? `${pupil.name} (${place})` : place,
    message,
    tone !== "good" && drawRetake(problem),
    picture &&
      mayMark &&
      action(`photos.corners.${tone === "good" ? "another" : "mark"}`, mark, ""),
    action("photos.dismiss", () => dismiss(problem)),
  );
  if (picture) notice.prepend(thumbnail(picture, say("photos.corners.photo")));
  return notice;
}

/**
 * A button for taking the photo again. On a phone it opens the camera.
 * @param {Problem} problem
 */
function drawRetake({ id, lessonId }) {
  const onchange = () => {
    const [file] = input.files;
    if (file) enqueue({ lessonId, name: file.name, file, replaces: id });
    input.value = "";
  };
  const kinds = { accept: "image/*", capture: "environment" };
  const input = html("input", { type: "file", class: "unseen", ...kinds, onchange });
  return html("label", { class: "button" }, icon("camera"), say("photos.retake"), input);
}

/** @param {Twin} twin */
function drawTwin(twin) {
  const { lessonId, place, reading, twinId } = twin;
  const kept = find("sheet", twinId);
  /** @param {boolean} isSameSheet */
  const answer = (isSameSheet) => () => {
    const now = isSameSheet && find("sheet", twinId);
    if (now) renew(now, reading, reading.doubts.length <= now.doubts.length);
    else keep(lessonId, reading);
    dismiss(twin);
  };
  return item(
    "",
    place,
    say("photos.twin.question", { name: kept ? nameOn(kept) : "?" }),
    html("div", { class: "twins" }, [reading.pictures, picturesOf(twinId)].map(drawSmall)),
    action("photos.twin.same", answer(true), ""),
    action("photos.twin.other", answer(false), ""),
  );
}

/** @param {Pictures | undefined} pictures */
const drawSmall = (pictures) =>
  pictures &&
  html(
    "div",
    {},
    pictures.name && shown(jpegFrom(pictures.name), say("photos.name")),
    shown(jpegFrom(pictures.grid), say("photos.grid")),
  );

/** @param {Stray} stray */
const seedOf = (stray) => stray.reading.assignment?.seed;

/** @param {Stray} stray */
const homeOf = (stray) => lessonsOf().findLast(({ choice }) => choice.seed === seedOf(stray));

/** @param {Stray[]} strays All were printed for one lesson. */
function drawStrays(strays) {
  const home = homeOf(strays[0]);
  const group = find("class", home?.parent ?? null);
  const name = home && group && `${className(group)}, ${lessonName(home)}`;
  const places = [...new Set(strays.map(({ place }) => place))];
  return item(
    "",
    [...places.slice(0, 3), ...(places.length > 3 ? ["…"] : [])].join("; "),
    say(`photos.stray.${name ? "known" : "unknown"}`, { count: strays.length, name }),
    action(`photos.stray.${name ? "move" : "open"}`, () => moveToOwnLesson(strays), ""),
    action("photos.stray.keep", () => keepHere(strays), ""),
    action("photos.stray.drop", () => dismiss(...strays)),
  );
}

/**
 * Moves sheets to the lesson that they were printed for. They are read again with its cards.
 * @param {Stray[]} strays
 */
function moveToOwnLesson(strays) {
  const { assignment, code } = strays[0].reading;
  const known = homeOf(strays[0]);
  const home = known ?? {
    ...newLesson(ownClass().id, /** @type {Choice} */ (assignment)),
    given: code,
  };
  if (!known) add(home);
  for (const { place, picture, index } of strays) {
    enqueue({ lessonId: home.id, name: place, file: picture, isReady: true, only: [index] });
  }
  dismiss(...strays);
  goTo(home, "mark");
}

/** @param {Stray[]} strays */
async function keepHere(strays) {
  acceptStrays(lesson().id, strays[0].reading);
  for (const stray of strays) {
    const { lessonId, place, reading } = stray;
    dismiss(stray);
    // If the service cannot check for a duplicate, keep the sheet. The report will point one out.
    await takeIn(lessonId, place, reading).catch(() => keep(lessonId, reading));
  }
}
