// Sending one file to be read. The answer comes a line at a time, a page to a line.

import { address, ServiceError } from "../../server.js";
import { language } from "../../words.js";

/** @import { Choice, Doubt } from "../records.js" */
/**
 * @typedef {object} Reading One sheet in a picture.
 * @property {string[][]} sheet
 * @property {{round_scores: (number | null)[], empty_cells: number | null, total: number | null}} claimed
 * @property {Doubt[]} doubts
 * @property {string | null} code
 * @property {Choice | null} assignment What it was printed for.
 * @property {string | null} pupil_key On a named sheet.
 * @property {boolean} is_stray Whether that was another lesson.
 * @property {string} fingerprint The same whenever the same picture is read.
 * @property {import("./sheet-pictures.js").Pictures} pictures
 *
 * @typedef {object} Page
 * @property {number} page
 * @property {Reading[]} sheets
 * @property {{code: string, message: string}[]} problems
 * @property {string | null} unread_pupil_key Of the named sheet that its one problem is about.
 * @property {string | null} picture The whole page, if it has a problem or may be read again.
 *
 * @typedef {object} Listeners
 * @property {(share: number) => void} onSent
 * @property {(count: number) => void} onCount
 * @property {(page: Page) => void} onPage
 */

const SILENCE_MS = 120_000;

/**
 * Throws `ServiceError`, with the status 0 if the answer broke off or the signal stopped it.
 * @param {Blob} file
 * @param {Record<string, string>} query
 * @param {AbortSignal} signal
 * @param {Listeners} listeners
 * @returns {Promise<void>}
 */
export function sendFile(file, query, signal, { onSent, onCount, onPage }) {
  // Unlike `fetch`, XMLHttpRequest reports how much has been sent.
  const request = new XMLHttpRequest();
  const stop = () => request.abort();
  let [taken, isDone, timer] = [0, false, 0];

  function keepWaiting() {
    clearTimeout(timer);
    timer = setTimeout(stop, SILENCE_MS);
  }

  function takeLines() {
    if (request.status !== 200) return;
    const lines = request.responseText.slice(taken).split("\n").slice(0, -1);
    for (const text of lines) {
      taken += text.length + 1;
      const line = JSON.parse(text);
      if (line.done) isDone = true;
      else if (line.page) onPage(line);
      else onCount(line.page_count);
    }
  }

  return new Promise((resolve, reject) => {
    if (signal.aborted) return reject(new ServiceError(0));
    signal.addEventListener("abort", stop);
    request.upload.onprogress = ({ loaded, total }) => {
      keepWaiting();
      onSent(loaded / total);
    };
    request.onprogress = () => {
      keepWaiting();
      takeLines();
    };
    request.onloadend = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", stop);
      if (isDone) resolve();
      else reject(failureOf(request));
    };
    request.onload = takeLines;
    request.open("POST", address("pages/photos", query));
    request.setRequestHeader("Accept-Language", language());
    request.send(file);
    keepWaiting();
  });
}

/** @param {XMLHttpRequest} request */
function failureOf(request) {
  // A 200 that ends without its `done` line means that the service became busy.
  const status = request.status === 200 ? 503 : request.status;
  const isOurs = request.getResponseHeader("Content-Type")?.includes("problem+json");
  const isForHer = isOurs && [413, 422, 501].includes(status);
  return new ServiceError(status, isForHer ? JSON.parse(request.responseText).detail : undefined);
}
