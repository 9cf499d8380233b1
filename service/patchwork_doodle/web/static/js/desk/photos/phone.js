// Photographing on her phone, and marking on her computer. The service keeps nothing.
//
// A QR code gives the phone the lesson's rules and cards, and no names. The phone then makes one
// file of its sheets and their pictures, which she sends to herself and drops on the computer's page.

import { byId, html } from "../../dom.js";
import { drawQrCode } from "../../qr-code.js";
import { keptLanguage, say } from "../../words.js";
import { isOnlyHere, pupilsAddress } from "../addresses.js";
import { lookUp } from "../assignments.js";
import { download, once, redraw, tell } from "../controls.js";
import { changeLesson, lesson, lessonsOf, ownClass } from "../lessons.js";
import { stamp } from "../records.js";
import { readClass, writeClass } from "../saved-class.js";
import { add, change, find, list } from "../store.js";
import { goTo } from "../switcher.js";
import { pupilWithKey } from "./named-sheets.js";
import { progressOf } from "./queue.js";
import { picturesOf, setPictures } from "./sheet-pictures.js";
import { isAsRead, keptAs } from "./sorting.js";

/** @import { Lesson, Sheet } from "../records.js" */
/** @import { Pictures } from "./sheet-pictures.js" */

const FORMAT = "patchwork-doodle-sheets";
const VERSION = 1;
const MAX_BYTES = 128 * 2 ** 20;
const BASE_64 = /^[A-Za-z0-9+/]*={0,2}$/;

/** Read before the page first rewrites its address. */
const linkedCards = new URLSearchParams(location.search).get("cards");

/** @param {Lesson} played */
const cardsOf = ({ source, picks, lastTurn }) => ({ source, picks, lastTurn });

export function renderPhone() {
  byId("send-sheets").hidden = !list("sheet", lesson().id).some(({ photo }) => photo);
  // The file would lack the photos that are still waiting.
  byId("send-sheets").disabled = progressOf(lesson().id).waitingCount > 0;
  byId("phone-only-here").hidden = !isOnlyHere();
  byId("phone-steps").hidden = isOnlyHere();
  const a = byId("use-phone").open && !isOnlyHere() && lookUp(lesson().choice).answer?.code;
  const query = { a, cards: JSON.stringify(cardsOf(lesson())), ...keptLanguage() };
  const link = a ? `${pupilsAddress("teacher", query)}#mark` : "";
  const attributes = { href: link, "aria-label": say("phone.qr") };
  redraw(byId("phone-qr"), link, () => (link ? html("a", attributes, drawQrCode(link)) : []));
}

/** On the phone, takes the lesson's cards from the link. They are checked like a saved class. */
function takeLinkedCards() {
  if (!linkedCards) return;
  try {
    const cards = cardsOf(JSON.parse(linkedCards));
    const read = readClass(writeClass([ownClass(), { ...lesson(), ...cards }]));
    if (typeof read === "string") throw new SyntaxError(read);
    changeLesson(cards);
  } catch {
    tell(byId("photo-status"), say("phone.bad_link"), "trouble");
  }
}

/** The file is JSON, but is named and typed as text, since a phone will not share a JSON file. */
async function sendSheets() {
  const sheets = list("sheet", lesson().id).map((sheet) => ({
    ...sheet,
    name: find("pupil", sheet.pupil)?.name ?? sheet.name,
  }));
  const content = JSON.stringify({
    format: FORMAT,
    version: VERSION,
    savedClass: writeClass([ownClass(), lesson(), ...sheets]),
    pictures: Object.fromEntries(sheets.map(({ id }) => [id, picturesOf(id)])),
  });
  const name = `${say("phone.file")}-${lesson().date}.txt`;
  const files = [new File([content], name, { type: "text/plain" })];
  if (!navigator.canShare?.({ files })) return download(files[0], name);
  await navigator.share({ files }).catch((error) => {
    if (error.name !== "AbortError") download(files[0], name);
  });
}

/** @param {Blob} file */
export const isFromPhone = async (file) =>
  (await file.slice(0, 50).text().catch(String)).includes(`"${FORMAT}"`);

/**
 * On the computer. The same file, or a later one, adds no sheet twice and undoes no correction.
 * @param {Blob} file
 */
export async function takeFromPhone(file) {
  const read = await readSheets(file);
  if (typeof read === "string") {
    goTo(lesson(), "mark");
    return tell(byId("photo-status"), say(read), "trouble");
  }
  const home = homeOf(read.lesson, read.sheets);
  for (const sheet of read.sheets) takeSheet(home, sheet, read.pictures[sheet.id]);
  goTo(home, "mark");
  tell(byId("photo-status"), say("phone.taken", { count: read.sheets.length }), "good");
  byId("photos").scrollIntoView({ block: "nearest" });
}

/**
 * What the file holds, or the key of a sentence that says why it cannot be read.
 * @type {(file: Blob) => Promise<string | {lesson: Lesson, sheets: Sheet[], pictures: Record<string, Pictures>}>}
 */
async function readSheets(file) {
  if (file.size > MAX_BYTES) return "phone.damaged";
  try {
    const { version, savedClass, pictures } = JSON.parse(await file.text());
    const records = version > VERSION ? "saving.newer" : readClass(savedClass);
    if (typeof records === "string") return records === "saving.newer" ? records : "phone.damaged";
    const played = records.find((each) => each.kind === "lesson");
    const sheets = records.filter((each) => each.kind === "sheet");
    const areSound = Object.values(pictures).every(({ grid, sums, name }) =>
      [grid, sums ?? "", name ?? ""].every((each) => BASE_64.test(each) && each.length % 4 === 0),
    );
    if (played && areSound) return { lesson: played, sheets, pictures };
  } catch {
    // It is not JSON, or not of this shape.
  }
  return "phone.damaged";
}

/**
 * The lesson with the same seed. Of several, the one whose class the keys belong to, or else the
 * open one, or else the latest. If there is none, it is added to the open class.
 * @type {(played: Lesson, sheets: Sheet[]) => Lesson}
 */
function homeOf(played, sheets) {
  const homes = [lesson(), ...lessonsOf().toReversed()].filter(
    ({ choice }) => choice.seed === played.choice.seed,
  );
  /** @param {{parent: string | null}} owner */
  const hasKeys = ({ parent }) => sheets.some(({ photo }) => pupilWithKey(parent, photo?.pupilKey));
  const known = homes.find(hasKeys) ?? homes[0];
  if (known?.source === "unknown") change(known, cardsOf(played));
  if (known) return known;
  const group = list("class").find(({ id }) => hasKeys({ parent: id })) ?? ownClass();
  const made = { ...played, ...stamp(group.id) };
  add(made);
  return made;
}

/** @type {(home: Lesson, sheet: Sheet, pictures: Pictures | undefined) => void} */
function takeSheet(home, { id, parent, created, changed, ...fields }, pictures) {
  const own = list("sheet", home.id).find((each) => each.id === id);
  const kept = own ?? (fields.photo && keptAs(home.id, fields.photo));
  const listed = list("pupil", home.parent).find((each) => each.id === fields.pupil);
  const keyed = fields.name ? undefined : pupilWithKey(home.parent, fields.photo?.pupilKey);
  const pupil = (listed ?? keyed)?.id ?? null;
  const made = { ...fields, ...stamp(home.id), ...(find("sheet", id) ? {} : { id }), pupil };
  if (pictures && !(kept && picturesOf(kept.id))) setPictures((kept ?? made).id, pictures);
  if (!kept) add(made);
  else if (isAsRead(kept)) {
    const { sheet, claims, doubts, photo } = fields;
    const owner = kept.pupil || kept.name ? {} : { pupil, name: fields.name };
    change(kept, { sheet, claims, doubts, photo, ...owner });
  }
}

export function listenToPhone() {
  takeLinkedCards();
  byId("use-phone").addEventListener("toggle", renderPhone);
  byId("send-sheets").addEventListener("click", once(sendSheets));
}
