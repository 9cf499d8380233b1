// The files that wait to be read. They go one at a time, each for the lesson that it was given to.
// They are stored until they are read, so after a reload the page carries on.

import { say } from "../../words.js";
import { lacksCards } from "../cards.js";
import { messageOf } from "../controls.js";
import { describeGame } from "../marking.js";
import { stamp } from "../records.js";
import { announce, find } from "../store.js";
import { hold, isPending, isSettledElsewhere, pending, release } from "./pending.js";
import { checksumOf, photoFacts, shrunk } from "./pictures.js";
import { raise } from "./questions.js";
import { sendFile } from "./sending.js";
import { sortOut } from "./sorting.js";

/** @import { Lesson } from "../records.js" */
/** @import { WaitingFile } from "./pending.js" */
/**
 * @typedef {object} Order
 * @property {string} lessonId
 * @property {string} name
 * @property {Blob} file
 * @property {boolean} [isReady] Whether the file needs no shrinking, since we made it.
 * @property {number[]} [corners]
 * @property {number[]} [only] The places on the page of the only sheets that are wanted.
 * @property {string} [replaces] The id of the failed photo's notice, if this is its retake.
 *
 * @typedef {WaitingFile & {sent: number, pageCount: number, pagesRead: number}} Job
 */

const ATTEMPTS = 3;
const PAUSE_MS = 2500;

/** @type {{job: Job, stopper: AbortController} | null} */
let running = null;
/** @type {unknown} Why the queue has stopped. It keeps its files for another try. */
let failure = null;
let finishedCount = 0;

export const isReading = () => running !== null;

/** In the order in which they were given. */
const waitingFiles = () =>
  pending("file")
    .filter(({ lessonId }) => find("lesson", lessonId))
    .sort((one, other) => one.created - other.created);

/** @param {{id: string}} file */
const progressIdOf = ({ id }) => `${id} progress`;

/** @param {{id: string}} file */
const forget = (file) => release(file.id, progressIdOf(file));

/** @param {string} lessonId */
const withoutCardsId = (lessonId) => `${lessonId} without cards`;

/** @param {string} lessonId */
export function progressOf(lessonId) {
  const waiting = waitingFiles().filter((file) => file.lessonId === lessonId);
  return {
    job: waiting.length ? running?.job : undefined,
    place: finishedCount + 1,
    count: finishedCount + waitingFiles().length,
    waitingCount: waiting.length,
    trouble: waiting.length && failure ? messageOf(failure) : "",
    needsCards: waiting.some((file) => !mayStart(file)),
  };
}

/** @param {Order[]} orders */
export function enqueue(...orders) {
  if (!waitingFiles().length) finishedCount = 0;
  for (const order of orders) {
    const { id, created } = stamp(order.lessonId);
    hold({ ...order, id, created, kind: "file" });
  }
  tryAgain();
}

export function tryAgain() {
  failure = null;
  announce();
}

/** @param {string} lessonId */
export function readWithoutCards(lessonId) {
  hold({ id: withoutCardsId(lessonId), kind: "answer", lessonId });
  announce();
}

/** @param {string} lessonId */
export function stopReading(lessonId) {
  for (const file of waitingFiles()) if (file.lessonId === lessonId) forget(file);
  if (running?.job.lessonId === lessonId) running.stopper.abort();
  tryAgain();
}

/** Start the next file if there is one. It is called whenever anything changes. */
export function carryOn() {
  const next = running || failure ? undefined : waitingFiles().find(mayStart);
  if (!next) return;
  const pagesRead = pending("progress").find(({ id }) => id === progressIdOf(next))?.pagesRead ?? 0;
  running = { job: { ...next, sent: 0, pageCount: 0, pagesRead }, stopper: new AbortController() };
  run(running.job, running.stopper.signal).then(() => {
    running = null;
    announce();
  });
}

/** @param {Order} order */
function mayStart({ lessonId }) {
  const lesson = find("lesson", lessonId);
  const hasCards = lesson && lesson.source !== "unknown" && !lacksCards(lesson);
  return Boolean(hasCards || isPending(withoutCardsId(lessonId)));
}

/** @type {(job: Job, signal: AbortSignal) => Promise<void>} */
async function run(job, signal) {
  if (await isSettledElsewhere(job.id)) return forget(job);
  const file = job.isReady ? job.file : await shrunk(job.file).catch(() => null);
  /** @param {string} message */
  async function refuse(message) {
    const { lessonId, name: place } = job;
    const picture = file?.type === "image/jpeg" && file !== job.file ? file : null;
    const subject = await checksumOf(job.file).catch(() => job.id);
    clearRetaken(job);
    raise(subject, { kind: "problem", lessonId, place, message, picture, tone: "trouble" });
  }
  try {
    if (!file) await refuse(say("photos.unopened"));
    else if (file.size > photoFacts.max_bytes) await refuse(tooLarge());
    else await readPatiently(job, file, signal);
  } catch (error) {
    const status = Number(Reflect.get(Object(error), "status"));
    if (signal.aborted) return;
    if (![413, 422, 500, 501].includes(status)) {
      failure = error;
      return;
    }
    await refuse(status === 413 ? say("photos.too_large_here") : messageOf(error));
  }
  forget(job);
  finishedCount += 1;
}

const tooLarge = () => say("photos.too_large", { most: photoFacts.max_bytes / 2 ** 20 });

/**
 * Removes a failed photo's notice. It is called only once the retake has been read or refused.
 * @param {Job} job
 */
function clearRetaken({ replaces, pagesRead }) {
  if (replaces && !pagesRead) release(replaces);
}

/** @type {(job: Job, file: Blob, signal: AbortSignal) => Promise<void>} */
async function readPatiently(job, file, signal) {
  for (let attempt = 1; !job.pageCount || job.pagesRead < job.pageCount; attempt += 1) {
    const lesson = find("lesson", job.lessonId);
    try {
      return lesson && (await readRest(job, lesson, file, signal));
    } catch (error) {
      if (Reflect.get(Object(error), "status") !== 503 || attempt === ATTEMPTS) throw error;
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  }
}

/** @type {(job: Job, lesson: Lesson, file: Blob, signal: AbortSignal) => Promise<void>} */
async function readRest(job, lesson, file, signal) {
  const query = {
    lesson: JSON.stringify(describeGame(lesson)),
    first: String(job.pagesRead + 1),
    ...(job.corners ? { corners: job.corners.join() } : {}),
  };
  /** @param {Partial<Job>} progress */
  const note = (progress) => {
    Object.assign(job, progress);
    announce();
  };
  // Each page is sorted out after the one before, so that a twin of it is noticed.
  let sorting = Promise.resolve();
  try {
    await sendFile(file, query, signal, {
      onSent: (sent) => note({ sent }),
      onCount: (pageCount) => note({ pageCount }),
      onPage: (page) => {
        sorting = sorting.then(async () => {
          clearRetaken(job);
          await sortOut(job, page);
          if (page.page < job.pageCount && isPending(job.id)) {
            hold({
              id: progressIdOf(job),
              kind: "progress",
              lessonId: lesson.id,
              pagesRead: page.page,
            });
          }
          note({ pagesRead: page.page });
        });
        sorting.catch(() => {}); // it is thrown below
      },
    });
  } finally {
    await sorting;
  }
}
