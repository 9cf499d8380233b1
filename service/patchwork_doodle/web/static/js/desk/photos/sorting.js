// What becomes of a page that has been read: sheets of the lesson, or questions for the teacher.

import { ask } from "../../server.js";
import { say } from "../../words.js";
import { isSame, newSheet } from "../records.js";
import { add, announce, change, find, list, remove } from "../store.js";
import { pupilWithKey } from "./named-sheets.js";
import { hold, isPending } from "./pending.js";
import { checksumOf, jpegFrom } from "./pictures.js";
import { raise } from "./questions.js";
import { picturesOf, setPictures } from "./sheet-pictures.js";

/** @import { Sheet } from "../records.js" */
/** @import { Job } from "./queue.js" */
/** @import { Page, Reading } from "./sending.js" */

const CORNERS_MAY_HELP = ["no_sheet", "no_grid", "clipped"];

/** @type {Map<string, number>} For each lesson, how many photos were given a second time. */
export const repeatCounts = new Map();

/** @type {(lessonId: string, reading: Reading) => string} */
const acceptedStraysId = (lessonId, { assignment }) => `${lessonId} takes seed ${assignment?.seed}`;

/**
 * She has said that sheets printed for that other lesson belong to this one.
 * @type {(lessonId: string, reading: Reading) => void}
 */
export function acceptStrays(lessonId, reading) {
  hold({ id: acceptedStraysId(lessonId, reading), kind: "answer", lessonId });
}

/** @type {(job: Job, page: Page) => Promise<void>} */
export async function sortOut({ lessonId, name, file, pageCount, corners, only }, page) {
  const place = pageCount > 1 ? say("photos.page", { file: name, page: page.page }) : name;
  const picture = corners ? file : page.picture === null ? null : jpegFrom(page.picture);
  for (const [index, reading] of page.sheets.entries()) {
    if (only && !only.includes(index)) continue;
    const isKnown = isPending(acceptedStraysId(lessonId, reading)) || keptAs(lessonId, reading);
    if (reading.is_stray && picture && !isKnown) {
      raise(reading.fingerprint, { kind: "stray", lessonId, place, reading, picture, index });
    } else await takeIn(lessonId, place, reading);
  }
  const notices = page.problems.map(({ code, message }) => ({
    message,
    tone: code === "blank_sheet" ? "" : "trouble", // half a page is often left over
    mayMark: Boolean(corners) || CORNERS_MAY_HELP.includes(code),
  }));
  if (corners && page.sheets.length) {
    notices.push({ message: say("photos.corners.read"), tone: "good", mayMark: true });
  }
  for (const [index, notice] of notices.entries()) {
    const subject = `${await checksumOf(picture ?? file)} ${page.page} ${index}`;
    const pupilKey = page.unread_pupil_key;
    raise(subject, { kind: "problem", lessonId, place, picture, pupilKey, ...notice });
  }
}

/** @type {(lessonId: string, read: {fingerprint: string}) => Sheet | undefined} */
export const keptAs = (lessonId, { fingerprint }) =>
  list("sheet", lessonId).find(({ photo }) => photo?.fingerprint === fingerprint);

/** @type {(lessonId: string, place: string, reading: Reading) => Promise<void>} */
export async function takeIn(lessonId, place, reading) {
  const twin = keptAs(lessonId, reading) ? undefined : await twinOf(lessonId, reading);
  const same = keptAs(lessonId, reading);
  if (same) {
    repeatCounts.set(lessonId, (repeatCounts.get(lessonId) ?? 0) + 1);
    renew(same, reading, true);
  } else if (twin) {
    raise(reading.fingerprint, { kind: "twin", lessonId, place, reading, twinId: twin.id });
  } else await keep(lessonId, reading);
}

/**
 * The lesson's sheet that this may be a second photo of. Named sheets are compared by their pupil's
 * key, and others by their grids.
 * @type {(lessonId: string, reading: Reading) => Promise<Sheet | undefined>}
 */
async function twinOf(lessonId, { sheet, pupil_key: key }) {
  const all = list("sheet", lessonId);
  const sameKey = all.find(({ photo }) => key && photo?.pupilKey === key);
  const others = all.filter(({ photo }) => !(key && photo?.pupilKey));
  if (sameKey || !others.length) return sameKey;
  const { place } = await ask("photo-twin", { sheet, among: others.map((each) => each.sheet) });
  return others[place];
}

/** @type {(lessonId: string, reading: Reading) => Promise<void>} */
export async function keep(lessonId, reading) {
  if (!find("lesson", lessonId)) return;
  const made = newSheet(lessonId, { ...fieldsOf(reading), pupil: ownerOf(lessonId, reading) });
  setPictures(made.id, reading.pictures);
  await add(made);
}

/**
 * The pupil that a named sheet was printed for. Null if they already have a sheet, since this one
 * may be a photocopy that another child used.
 * @type {(lessonId: string | null, reading: Reading) => string | null}
 */
function ownerOf(lessonId, { pupil_key }) {
  const id = pupilWithKey(find("lesson", lessonId)?.parent ?? null, pupil_key)?.id;
  return id && !list("sheet", lessonId).some(({ pupil }) => pupil === id) ? id : null;
}

/**
 * Takes a second reading of a sheet. It may replace the first, but never the teacher's corrections.
 * @type {(kept: Sheet, reading: Reading, isBetter: boolean) => void}
 */
export function renew(kept, reading, isBetter) {
  if (isBetter || !picturesOf(kept.id)) setPictures(kept.id, reading.pictures);
  const pupil = !kept.pupil && !kept.name && ownerOf(kept.parent, reading);
  if (pupil) change(kept, { pupil });
  if (isBetter && isAsRead(kept)) change(kept, fieldsOf(reading));
  else announce();
}

/** @param {Sheet} kept */
export const isAsRead = ({ photo, sheet, claims }) =>
  photo && !photo.settled.length && isSame([sheet, claims], [photo.sheet, photo.claims]);

/** @param {Sheet} kept */
function isUntouched(kept) {
  const keyed = pupilWithKey(find("lesson", kept.parent)?.parent ?? null, kept.photo?.pupilKey);
  const isNamedByHer = kept.name || (kept.pupil && kept.pupil !== keyed?.id);
  return isAsRead(kept) && !(isNamedByHer || kept.absent || kept.lastTurn);
}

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
    const own = picturesOf(copy.id);
    if (own) setPictures(kept.id, own);
    if (copy.pupil && !kept.pupil && !kept.name) change(kept, { pupil: copy.pupil });
    remove(copy);
  }
}

/** @type {(reading: Reading) => Partial<Sheet>} */
function fieldsOf({ sheet, claimed, doubts, fingerprint, pupil_key: pupilKey, pictures }) {
  const read = {
    sheet,
    claims: [...claimed.round_scores, claimed.empty_cells, claimed.total],
    doubts,
  };
  const isBare = !pictures.sums;
  return { ...read, photo: { ...read, fingerprint, pupilKey, isBare, settled: [] } };
}
