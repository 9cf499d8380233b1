// The files that wait to be read. They go one at a time, each for the lesson that it was given to.

import { say } from "../../words.js";
import { lacksCards } from "../cards.js";
import { messageOf } from "../controls.js";
import { describeGame } from "../marking.js";
import { announce, find } from "../store.js";
import { photoFacts, shrunk } from "./pictures.js";
import { raise } from "./questions.js";
import { sendFile } from "./sending.js";
import { sortOut } from "./sorting.js";

/** @import { Lesson } from "../records.js" */
/**
 * @typedef {object} Order
 * @property {string} lessonId
 * @property {string} name
 * @property {Blob} file
 * @property {boolean} [isReady] Whether the file is a picture of our own making.
 * @property {number[]} [corners]
 * @property {number[]} [only] The places on the page of the only sheets that are wanted.
 *
 * @typedef {Order & {sent: number, pageCount: number, pagesRead: number}} Job
 */

const ATTEMPTS = 3;
const PAUSE_MS = 2500;

/** @type {Job[]} */
let jobs = [];
/** @type {{job: Job, stopper: AbortController} | null} */
let running = null;
/** @type {unknown} Why the queue has stopped. It keeps its files for another try. */
let failure = null;
let finishedCount = 0;
/** @type {Set<string>} Lessons whose photos she wants read although their cards are not known. */
const withoutCards = new Set();

export const isReading = () => running !== null;

export const hasJobs = () => jobs.length > 0;

/** @param {string} lessonId */
export function progressOf(lessonId) {
  const waiting = jobs.filter((job) => job.lessonId === lessonId);
  return {
    job: waiting.length ? running?.job : undefined,
    place: finishedCount + 1,
    count: finishedCount + jobs.length,
    waitingCount: waiting.length,
    trouble: waiting.length && failure ? messageOf(failure) : "",
    needsCards: waiting.some((job) => !mayStart(job)),
  };
}

/** @param {Order[]} orders */
export function enqueue(...orders) {
  if (!jobs.length) finishedCount = 0;
  jobs.push(...orders.map((order) => ({ ...order, sent: 0, pageCount: 0, pagesRead: 0 })));
  tryAgain();
}

export function tryAgain() {
  failure = null;
  announce();
}

/** @param {string} lessonId */
export function readWithoutCards(lessonId) {
  withoutCards.add(lessonId);
  announce();
}

/** @param {string} lessonId */
export function stopReading(lessonId) {
  jobs = jobs.filter((job) => job.lessonId !== lessonId);
  if (running?.job.lessonId === lessonId) running.stopper.abort();
  tryAgain();
}

/** Start the next file if there is one. It is called whenever anything changes. */
export function carryOn() {
  jobs = jobs.filter(({ lessonId }) => find("lesson", lessonId));
  const job = running || failure ? undefined : jobs.find(mayStart);
  if (!job) return;
  running = { job, stopper: new AbortController() };
  run(job, running.stopper.signal).then(() => {
    running = null;
    announce();
  });
}

/** @param {Job} job */
function mayStart({ lessonId }) {
  const lesson = find("lesson", lessonId);
  const hasCards = lesson && lesson.source !== "unknown" && !lacksCards(lesson);
  return Boolean(hasCards || withoutCards.has(lessonId));
}

/** @type {(job: Job, signal: AbortSignal) => Promise<void>} */
async function run(job, signal) {
  try {
    const file = job.isReady ? job.file : await shrunk(job.file).catch(() => null);
    if (!file) refuse(job, say("photos.unopened"));
    else if (file.size > photoFacts.max_bytes) refuse(job, tooLarge());
    else await readPatiently(job, file, signal);
  } catch (error) {
    const status = Number(Reflect.get(Object(error), "status"));
    if (signal.aborted) return;
    if (![413, 422, 500, 501].includes(status)) {
      failure = error;
      return;
    }
    refuse(job, status === 413 ? say("photos.too_large_here") : messageOf(error));
  }
  jobs = jobs.filter((other) => other !== job);
  finishedCount += 1;
}

const tooLarge = () => say("photos.too_large", { most: photoFacts.max_bytes / 2 ** 20 });

/** @type {(job: Job, message: string) => void} */
function refuse({ lessonId, name }, message) {
  raise({ kind: "problem", lessonId, place: name, message, picture: null });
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
          await sortOut(job, page);
          note({ pagesRead: page.page });
        });
        sorting.catch(() => {}); // it is thrown below
      },
    });
  } finally {
    await sorting;
  }
}
