// Frames the service's /embed page, and saves the game and its grade through the LMS's SCORM 1.2 API.

/**
 * @typedef {object} Api
 * @property {(none: "") => string} LMSInitialize
 * @property {(none: "") => string} LMSCommit
 * @property {(none: "") => string} LMSFinish
 * @property {(name: string) => string} LMSGetValue
 * @property {(name: string, value: string) => string} LMSSetValue
 */
/**
 * @typedef {object} Saved What `cmi.suspend_data` holds.
 * @property {string} [latest] The code of the game under way.
 * @property {string} [best] The code of the best finished game.
 * @property {number | null} [grade] That game's grade.
 */

const MESSAGE = "patchwork-doodle:";
const LOADING_MS = 15_000;
const STARTING_MS = 4000; // the wait for `ready` after `load`, which fires for an error page too

/** @type {{address: string, assignment: string, words: Record<string, Record<string, string>>}} */
const { address, assignment, words } = JSON.parse(document.body.dataset.setup ?? "");
const [frame] = document.getElementsByTagName("iframe");
const [banner] = document.getElementsByTagName("header");
const [sentence] = document.getElementsByTagName("span");
const [retry] = document.getElementsByTagName("button");

const lms = findLms(window) ?? findLms(window.top?.opener);
const api = lms && String(lms.API.LMSInitialize("")) === "true" ? lms.API : null;
const language =
  [lms?.document.documentElement.lang ?? "", ...navigator.languages]
    .map((tag) => tag.slice(0, 2).toLowerCase())
    .find((tag) => tag in words) ?? "en";

const get = (/** @type {string} */ name) => String(api?.LMSGetValue(name) ?? "");
const mode = get("cmi.core.lesson_mode");
const isPreview =
  !api || mode === "browse" || (mode !== "review" && get("cmi.core.credit") === "no-credit");
const saved = isPreview ? {} : readSaved();
// Moodle calls it a review whenever the attempt has a finished game, even with another under way.
const isReview = mode === "review" && saved.latest === undefined;

let isReady = false;

/**
 * The nearest window above this one that has the API.
 * @param {any} from
 * @returns {{API: Api, document: Document} | null}
 */
function findLms(from) {
  try {
    return from.API ? from : from.parent === from ? null : findLms(from.parent);
  } catch {
    return null; // there is no such window, or it is another site's
  }
}

/** @returns {Saved} */
function readSaved() {
  try {
    return { ...JSON.parse(get("cmi.suspend_data")) };
  } catch {
    return {};
  }
}

/** Her deal is drawn from this. It is a hash, since the LMS's id is often her name. */
function playerId() {
  const bytes = new TextEncoder().encode(get("cmi.core.student_id"));
  return String(bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193) >>> 0, 0x811c9dc5));
}

/** The score that the LMS holds for this attempt, or -1. */
const score = () => Number(get("cmi.core.score.raw") || -1);

/** Within an attempt the LMS keeps the last score, so only the best game's is ever written. */
function save() {
  const status = get("cmi.core.lesson_status");
  /** @type {Record<string, string>} */
  const values = { "cmi.suspend_data": JSON.stringify(saved), "cmi.core.exit": "suspend" };
  if (saved.best && (saved.grade ?? -1) >= score()) {
    values["cmi.interactions.0.id"] = "hand-in-code";
    values["cmi.interactions.0.type"] = "fill-in";
    values["cmi.interactions.0.student_response"] = saved.best;
    if (typeof saved.grade === "number") values["cmi.core.score.raw"] = String(saved.grade);
  }
  if (!["completed", "passed", "failed"].includes(status)) {
    values["cmi.core.lesson_status"] = saved.best ? "completed" : "incomplete";
  }
  const answers = Object.entries(values).map(([name, value]) => api?.LMSSetValue(name, value));
  return [...answers, api?.LMSCommit("")].every((answer) => String(answer) === "true");
}

/** @param {string} [key] The sentence to show. Without one, the banner is hidden. */
function tell(key, grade = 0) {
  const text = key ? words[language][key] : "";
  sentence.textContent = text.replace("{grade}", String(grade)).replace("{best}", String(score()));
  banner.hidden = !key;
  retry.hidden = key !== "unreachable";
}

// Moodle does not resend a value whose commit failed. So after one failure, no later success shows
// that everything is saved.
let hasFailed = false;

/** @param {() => void} report Says what was saved. */
function saveAndTell(report) {
  hasFailed ||= !save();
  if (hasFailed) tell("not_saved");
  else report();
}

/** @type {Record<string, (data: {code: string, grade: number | null}) => void>} */
const listeners = {
  ready() {
    isReady = true;
    frame.hidden = false;
    const code = saved.latest ?? saved.best;
    const start = { type: `${MESSAGE}start`, player: playerId(), code, review: isReview && !!code };
    frame.contentWindow?.postMessage(start, new URL(address).origin);
    tell(isPreview ? "preview" : isReview ? "review" : undefined);
  },
  moved({ code }) {
    if (isPreview || isReview) return;
    saved.latest = code;
    saveAndTell(tell);
  },
  finished({ code, grade }) {
    if (isPreview || isReview) return;
    if (!saved.best || (grade ?? -1) > (saved.grade ?? -1))
      Object.assign(saved, { best: code, grade });
    saved.latest = undefined;
    saveAndTell(() => {
      if (grade === null) tell("saved_without_grade");
      else tell(grade < score() ? "better_saved" : "saved", grade);
    });
  },
};

function open() {
  tell("loading");
  const giveUp = () => isReady || tell("unreachable");
  setTimeout(giveUp, LOADING_MS);
  frame.onload = () => setTimeout(giveUp, STARTING_MS);
  frame.src = `${address}/embed?a=${assignment}&lang=${language}`;
}

addEventListener("message", ({ source, origin, data }) => {
  if (source !== frame.contentWindow || origin !== new URL(address).origin) return;
  listeners[String(data?.type).replace(MESSAGE, "")]?.(data);
});
addEventListener("pagehide", () => api?.LMSFinish(""));
retry.addEventListener("click", open);

document.documentElement.lang = language;
retry.textContent = words[language].retry;
// An LMS takes an attempt that ends as "not attempted" for a completed one, and grades it 0.
if (isPreview && get("cmi.core.lesson_status") === "not attempted") {
  api?.LMSSetValue("cmi.core.lesson_status", "browsed");
} else if (!isPreview && !isReview) {
  hasFailed = !save();
}
open();
