// What becomes of a page that has been read: sheets of the lesson, or questions for the teacher.

import { ask } from "../../server.js";
import { say } from "../../words.js";
import { isSame, newSheet } from "../records.js";
import { add, announce, change, find, list, remove } from "../store.js";
import { pupilWithKey } from "./named-sheets.js";
import { jpegFrom } from "./pictures.js";
import { raise } from "./questions.js";

/** @import { Sheet } from "../records.js" */
/** @import { Job } from "./queue.js" */
/** @import { Page, Reading } from "./sending.js" */
/** @typedef {{grid: Blob, sums: Blob | null, name: Blob | null}} Pictures */

const CORNERS_MAY_HELP = ["no_sheet", "no_grid", "clipped"];

/** @type {Map<string, Pictures>} By the sheet's id, until the page is closed. */
const pictures = new Map();
/** @type {Set<string>} Each is a lesson's id and a seed whose sheets she has said are its own. */
const welcomed = new Set();
/** @type {Map<string, number>} For each lesson, how many sheets came that it had already. */
export const repeatCounts = new Map();

/** @param {string} sheetId */
export const picturesOf = (sheetId) => pictures.get(sheetId);

/** @type {(reading: Reading) => Pictures} */
export const picturesIn = ({ pictures: { grid, sums, name } }) => ({
  grid: /** @type {Blob} */ (jpegFrom(grid)),
  sums: jpegFrom(sums),
  name: jpegFrom(name),
});

/** @type {(lessonId: string, reading: Reading) => string} */
const welcomeOf = (lessonId, { assignment }) => `${lessonId} ${assignment?.seed}`;

/** @type {(lessonId: string, reading: Reading) => void} */
export function welcome(lessonId, reading) {
  welcomed.add(welcomeOf(lessonId, reading));
}

/** @type {(job: Job, page: Page) => Promise<void>} */
export async function sortOut({ lessonId, name, file, pageCount, corners, only }, page) {
  const place = pageCount > 1 ? say("photos.page", { file: name, page: page.page }) : name;
  const picture = corners ? file : jpegFrom(page.picture);
  for (const [index, reading] of page.sheets.entries()) {
    if (only && !only.includes(index)) continue;
    const isKnown = welcomed.has(welcomeOf(lessonId, reading)) || keptAs(lessonId, reading);
    if (reading.is_stray && picture && !isKnown) {
      raise({ kind: "stray", lessonId, place, reading, picture, index });
    } else await takeIn(lessonId, place, reading);
  }
  for (const { code, message } of page.problems) {
    const mayMark = corners || CORNERS_MAY_HELP.includes(code);
    const tone = code === "blank_sheet" ? "" : "trouble"; // half a page is often left over
    raise({ kind: "problem", lessonId, place, message, tone, picture: mayMark ? picture : null });
  }
  if (corners && page.sheets.length) {
    const message = say("photos.corners.read");
    raise({ kind: "problem", lessonId, place, message, picture, tone: "good" });
  }
}

/** @type {(lessonId: string, reading: Reading) => Sheet | undefined} */
const keptAs = (lessonId, { fingerprint }) =>
  list("sheet", lessonId).find(({ photo }) => photo?.fingerprint === fingerprint);

/** @type {(lessonId: string, place: string, reading: Reading) => Promise<void>} */
export async function takeIn(lessonId, place, reading) {
  const others = list("sheet", lessonId);
  const among = others.map(({ sheet }) => sheet);
  const isNew = !keptAs(lessonId, reading);
  const answer =
    isNew && among.length && (await ask("photo-twin", { sheet: reading.sheet, among }));
  const [same, twin] = [keptAs(lessonId, reading), answer && others[answer.place]];
  if (same) {
    repeatCounts.set(lessonId, (repeatCounts.get(lessonId) ?? 0) + 1);
    renew(same, reading, true);
  } else if (twin) raise({ kind: "twin", lessonId, place, reading, twinId: twin.id });
  else keep(lessonId, reading);
}

/** @type {(lessonId: string, reading: Reading) => void} */
export function keep(lessonId, reading) {
  const lesson = find("lesson", lessonId);
  if (!lesson) return;
  const pupil = pupilWithKey(lesson.parent, reading.pupil_key)?.id ?? null;
  const made = newSheet(lessonId, { ...fieldsOf(reading), pupil });
  pictures.set(made.id, picturesIn(reading));
  add(made);
}

/**
 * A sheet has come again. Its new reading may replace the old, but never her own corrections.
 * @type {(kept: Sheet, reading: Reading, isBetter: boolean) => void}
 */
export function renew(kept, reading, isBetter) {
  if (isBetter || !pictures.has(kept.id)) pictures.set(kept.id, picturesIn(reading));
  if (isBetter && isAsRead(kept)) change(kept, fieldsOf(reading));
  else announce();
}

/** @param {Sheet} kept */
const isAsRead = ({ photo, sheet, claims }) =>
  photo && !photo.settled.length && isSame([sheet, claims], [photo.sheet, photo.claims]);

/** @param {Sheet} kept */
const isUntouched = (kept) =>
  isAsRead(kept) && !(kept.pupil || kept.name || kept.absent || kept.lastTurn);

/**
 * Two tabs, or two devices, can each read a picture before they hear of the other's sheet. Every
 * tab drops the same copy, and never one that she has worked on.
 * @param {string} lessonId
 */
export function dropRepeats(lessonId) {
  const sheets = list("sheet", lessonId).filter(({ photo }) => photo);
  /** @type {(one: Sheet, other: Sheet) => boolean} */
  const outranks = (one, other) =>
    one.photo?.fingerprint === other.photo?.fingerprint && (!isUntouched(one) || one.id < other.id);
  for (const copy of sheets.filter(isUntouched)) {
    const kept = sheets.find((other) => outranks(other, copy));
    if (!kept) continue;
    const own = pictures.get(copy.id);
    if (own) pictures.set(kept.id, own);
    remove(copy);
  }
}

/** @type {(reading: Reading) => Partial<Sheet>} */
function fieldsOf({ sheet, claimed, doubts, fingerprint }) {
  const read = {
    sheet,
    claims: [...claimed.round_scores, claimed.empty_cells, claimed.total],
    doubts,
  };
  return { ...read, photo: { ...read, fingerprint, settled: [] } };
}
