// The panel where photos are given: how far the reading is, and what waits for the teacher.

import { byId, html } from "../../dom.js";
import { ask } from "../../server.js";
import { say } from "../../words.js";
import { action, messageOf, once, redraw, tell } from "../controls.js";
import { isCopying } from "../copying.js";
import { lesson, lessonsOf } from "../lessons.js";
import { newClass, newLesson } from "../records.js";
import { add, list } from "../store.js";
import { goTo, view } from "../switcher.js";
import { listenToCorners } from "./corners.js";
import { doubtsTrouble, refreshDoubts } from "./doubts.js";
import { listenToMeasuring, renderMeasuring } from "./measuring.js";
import { renderNamedSheets } from "./named-sheets.js";
import { hasUnsaved, releaseRemovedLessons } from "./pending.js";
import { isFromPhone, listenToPhone, renderPhone, takeFromPhone } from "./phone.js";
import { photoFacts } from "./pictures.js";
import { drawQuestions } from "./question-list.js";
import { questionsOf, releaseRetaken } from "./questions.js";
import {
  carryOn,
  enqueue,
  isReading,
  progressOf,
  readWithoutCards,
  stopReading,
  tryAgain,
} from "./queue.js";
import { isReviewing, listenToReview, renderReview, review } from "./review.js";
import { sheetsToCheck, storeNeededPictures } from "./sheet-pictures.js";
import { dropRepeats, repeatCounts } from "./sorting.js";

/** @import { Job } from "./queue.js" */

const SENDING = 0.15; // the share of a file's progress that stands for its upload

/** @param {File[]} files */
export function takePhotos(files) {
  if (!files.length) return;
  const { id } = lesson();
  if (view() !== "mark") goTo(lesson(), "mark");
  if (!isReading()) repeatCounts.delete(id);
  const inOrder = files.toSorted((one, other) =>
    one.name.localeCompare(other.name, undefined, { numeric: true }),
  );
  if (photoFacts.can_read)
    enqueue(...inOrder.map((file) => ({ lessonId: id, name: file.name, file })));
  byId("photos").scrollIntoView({ block: "nearest" });
}

export function renderPhotos() {
  const current = lesson();
  releaseRemovedLessons();
  releaseRetaken();
  storeNeededPictures();
  carryOn();
  queueMicrotask(() => dropRepeats(current.id)); // later, since a removal draws the page
  refreshDoubts(
    view() === "term" ? lessonsOf(current.parent) : [current],
    isCopying() || isReviewing(),
  );
  renderProgress();
  const questions = questionsOf(current.id);
  const state = [questions.map(({ id, created }) => [id, created]), lessonsOf().length];
  redraw(byId("photo-questions"), state, () => drawQuestions(questions));
  renderTally();
  renderMeasuring();
  renderNamedSheets();
  renderPhone();
  renderReview();
}

function renderProgress() {
  const { id } = lesson();
  const { job, place, count, waitingCount, trouble, needsCards } = progressOf(id);
  const facts = { count: waitingCount };
  const unjudged = doubtsTrouble(lesson());
  redraw(byId("photo-waiting"), [id, trouble, unjudged, needsCards, waitingCount], () => {
    const stop = action("photos.stop", () => stopReading(id));
    if (trouble) {
      const text = `${trouble} ${say("photos.kept_waiting", facts)}`;
      return [html("p", {}, text), action("try_again", tryAgain, ""), stop];
    }
    if (!needsCards) return unjudged ? html("p", {}, unjudged) : [];
    const anyway = action("photos.without_cards", () => readWithoutCards(id), "");
    return [html("p", {}, say("photos.needs_cards", facts)), anyway, stop];
  });
  byId("photo-waiting").classList.toggle("trouble", Boolean(trouble || unjudged));
  byId("photo-progress").hidden = !job;
  if (!job) return;
  byId("photo-bar").value = (place - 1 + shareOf(job)) / count;
  const doing = doingOf(job);
  const text = count > 1 ? say("photos.of_files", { place, count, doing }) : doing;
  if (byId("photo-doing").textContent !== text) byId("photo-doing").textContent = text;
}

/** @param {Job} job */
const shareOf = ({ sent, pageCount, pagesRead }) =>
  SENDING * sent + (1 - SENDING) * (pageCount && pagesRead / pageCount);

/** @param {Job} job */
function doingOf({ name, pageCount, pagesRead }) {
  if (pageCount < 2) return say(pageCount ? "photos.reading" : "photos.sending", { file: name });
  const page = Math.min(pagesRead + 1, pageCount);
  return say("photos.reading_page", { file: name, page, count: pageCount });
}

const photographed = () => list("sheet", lesson().id).filter(({ photo }) => photo);

/** What has been read, and all that is left. It is green only when nothing is. */
function renderTally() {
  const { id } = lesson();
  const questions = questionsOf(id);
  const left = {
    sheets: sheetsToCheck(id).length,
    files: progressOf(id).waitingCount,
    failed: questions.filter((each) => each.kind === "problem" && each.tone === "trouble").length,
    undecided: questions.filter(({ kind }) => kind !== "problem").length,
  };
  const isDone = !Object.values(left).some(Boolean);
  const counts = { read: photographed().length, ...left, repeats: repeatCounts.get(id) };
  const sentences = Object.entries(counts).flatMap(([key, count]) =>
    count ? say(`photos.tally.${key}`, { count }) : [],
  );
  const text = [...sentences, ...(isDone ? [say("photos.tally.done")] : [])].join(" ");
  byId("photo-tally").hidden = !sentences.length;
  byId("photo-tally").classList.toggle("good", isDone);
  if (byId("photo-count").textContent !== text) byId("photo-count").textContent = text;
  byId("check-photos").hidden = !left.sheets;
  byId("see-photos").hidden = counts.read <= left.sheets;
}

/** It gets a class of its own, so that no made-up pupil stands among hers. */
async function trySample() {
  try {
    const [response, { choice }] = await Promise.all([
      fetch(byId("photo-sample").href),
      ask("link", { code: photoFacts.sample_code }),
    ]);
    const file = new File([await response.blob()], say("photos.sample.name"));
    const group = { ...newClass(), name: say("photos.sample.class") };
    const kept = lessonsOf().find((each) => each.choice.seed === choice.seed);
    const home = kept ?? { ...newLesson(group.id, choice), source: "page" };
    if (!kept) add(group, home);
    goTo(home, "mark");
    takePhotos([file]);
    tell(byId("photo-status"));
  } catch (error) {
    tell(byId("photo-status"), messageOf(error), "trouble");
  }
}

export function listenToPhotos() {
  for (const input of [byId("photo-files"), byId("photo-camera")]) {
    input.addEventListener("change", async () => {
      const files = [...input.files];
      input.value = ""; // so that the same file can be chosen again
      const fromPhone = await Promise.all(files.map(isFromPhone));
      takePhotos(files.filter((_, place) => !fromPhone[place]));
      for (const file of files.filter((_, place) => fromPhone[place])) await takeFromPhone(file);
    });
  }
  byId("stop-photos").addEventListener("click", () => stopReading(lesson().id));
  byId("check-photos").addEventListener("click", () => review(sheetsToCheck(lesson().id)));
  byId("see-photos").addEventListener("click", () => review(photographed()));
  byId("try-photo").addEventListener("click", once(trySample));
  addEventListener("online", tryAgain);
  addEventListener("beforeunload", (event) => {
    if (hasUnsaved()) event.preventDefault();
  });
  listenToCorners();
  listenToMeasuring();
  listenToPhone();
  listenToReview();
}
