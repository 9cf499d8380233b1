// Collecting games from the children's screens and links, and ticking off each name.

import { confirmed } from "../../confirm.js";
import { byId, copyFrom, html, icon } from "../../dom.js";
import { handInLink, handInOf } from "../../hand-in-link.js";
import { say } from "../../words.js";
import { action, messageOf, redraw, showOptions, tell } from "../controls.js";
import { fileWork } from "../filing.js";
import { captionOf, hasWork, lesson } from "../lessons.js";
import { setOwners } from "../matches.js";
import { matchId } from "../records.js";
import { marked } from "../results.js";
import { find, list, remove } from "../store.js";
import { goTo, view } from "../switcher.js";
import { watch } from "./camera.js";
import { listenToForm, renderForm } from "./form.js";
import { onlyPupilCalled } from "./short-names.js";

/** @import { HandIn } from "../../hand-in-link.js" */
/** @import { KeptCode, Pupil } from "../records.js" */

// Read at once, since the page soon rewrites its address.
const arrivedWith = handInOf(location.href);
const dialog = byId("collecting");
const status = byId("collecting-status");
let camera = new AbortController();

/** @param {KeptCode} kept */
const ownersOf = ({ id, parent }) => find("match", matchId(String(parent), id))?.pupils ?? [];

export function renderCollecting() {
  renderForm();
  if (!dialog.open) return;
  const { id, parent } = lesson();
  const [pupils, codes] = [list("pupil", parent), list("code", id).reverse()];
  const inFiles = marked()?.rows.filter(({ origin }) => find("file", origin)) ?? [];
  const done = [
    ...codes.flatMap(ownersOf),
    ...inFiles.flatMap(({ pupil, total }) => (total === null ? [] : pupil)),
  ];
  byId("collecting-lesson").textContent = captionOf(lesson());
  byId("copy-hand-ins").hidden = !codes.length;
  redraw(byId("ticks"), [pupils, done], () =>
    pupils.map((pupil) => drawTick(pupil, done.includes(pupil.id))),
  );
  redraw(byId("collected"), [pupils, codes, done], () =>
    codes.map((kept) => drawHandIn(kept, pupils)),
  );
}

/** @type {(pupil: Pupil, isDone: boolean) => HTMLElement} */
function drawTick({ name }, isDone) {
  const state = isDone ? "filed" : "waiting";
  const word = html("small", { class: "unseen" }, say(`pupils.${state}`));
  return html(
    "li",
    { class: `chip ${state}` },
    isDone && icon("check"),
    html("span", {}, name),
    word,
  );
}

/** @type {(kept: KeptCode, pupils: Pupil[]) => HTMLElement} */
function drawHandIn(kept, pupils) {
  const onchange = () => giveTo(kept, select.value ? [select.value] : []);
  const select = html("select", { onchange, "aria-label": say("collecting.whose", kept) });
  const options = pupils.map(({ id, name }) => [id, name]);
  showOptions(select, [["", say("collecting.whose", kept)], ...options], ownersOf(kept)[0]);
  const note = isUnfinished(kept) && [" ", html("small", {}, say("collecting.unfinished"))];
  const words = html("p", {}, html("b", {}, kept.name), note);
  return html(
    "li",
    {},
    words,
    pupils.length > 0 && select,
    action("file.remove", () => drop(kept)),
  );
}

/** @param {KeptCode} kept */
const drop = async (kept) => (await confirmed("drop_hand_in")) && remove(kept);

/** @param {HandIn} handIn */
const isUnfinished = ({ code }) => code.startsWith("PD2");

/** @type {(kept: KeptCode, pupils: string[]) => void} */
const giveTo = ({ id, parent }, pupils) =>
  setOwners(String(parent), { origin: id, keys: [id] }, pupils);

/**
 * File a hand-in, open its lesson, and say whose it is. Throws if the service is away.
 * @type {(handIn: HandIn) => Promise<string>} What it said.
 */
export async function takeHandIn(handIn) {
  const { lesson: home, pupil, isNew } = await fileWork(handIn);
  const codes = list("code", home.id);
  const kept = codes.findLast(({ code }) => code === handIn.code);
  let owner = pupil;
  if (!owner && isNew && kept) {
    owner = onlyPupilCalled(handIn.name, list("pupil", home.parent));
    // If that pupil has already handed in under another name, this may be a different child.
    const isTaken = codes.some(
      (each) => each.name !== kept.name && ownersOf(each).includes(owner?.id ?? ""),
    );
    if (isTaken) owner = undefined;
    if (owner) giveTo(kept, [owner.id]);
  }
  if (home.id !== lesson().id || view() !== "mark") goTo(home, "mark");
  const isInDoubt = !owner && list("pupil", home.parent).length > 0;
  const key = isInDoubt ? "collecting.stranger" : isNew ? "collecting.filed" : "collecting.again";
  const said = say(key, { name: owner?.name ?? handIn.name });
  tell(status, said, isInDoubt ? "" : "good");
  byId("collected").scrollTop = 0;
  navigator.vibrate?.(80);
  return said;
}

function show() {
  tell(status);
  if (!dialog.open) dialog.showModal();
  renderCollecting();
}

async function startCamera() {
  show();
  camera.abort();
  camera = new AbortController();
  const { signal } = camera;
  let hasTrouble = false;
  /** @param {string} text */
  const onText = async (text) => {
    const handIn = handInOf(text);
    if (handIn) await takeHandIn(handIn);
    else tell(status, say("collecting.not_a_hand_in"), "trouble");
    hasTrouble = false;
  };
  /** @param {unknown} error */
  const onTrouble = (error) => {
    if (error) tell(status, messageOf(error), "trouble");
    else if (hasTrouble) tell(status);
    hasTrouble = Boolean(error);
  };
  showCamera(true);
  tell(status, say("collecting.point"));
  await watch(byId("camera"), signal, { onText, onTrouble }).catch(() =>
    tell(status, say("collecting.no_camera"), "trouble"),
  );
  if (camera.signal === signal) showCamera(false);
}

/** @param {boolean} isOn */
function showCamera(isOn) {
  byId("camera").hidden = !isOn;
  byId("restart-camera").hidden = isOn || byId("start-camera").hidden;
}

/** @param {HandIn} handIn */
async function takeLinked(handIn) {
  const first = lesson();
  show();
  byId("retry-hand-in").hidden = true;
  byId("retry-hand-in").onclick = () => takeLinked(handIn);
  try {
    await takeHandIn(handIn);
  } catch (error) {
    tell(status, messageOf(error), "trouble");
    byId("retry-hand-in").hidden = false;
    return;
  }
  // In a browser with no lessons, the page made an empty one as it loaded. It is not needed now.
  const isUntouched = first.changed === first.created && !hasWork(first);
  if (isUntouched && first.created > performance.timeOrigin) remove(first);
}

/** For a teacher who collects on her phone, and marks on another device. */
async function copyAll() {
  const field = byId("all-hand-ins");
  field.value = list("code", lesson().id).map(handInLink).join("\n");
  tell(status, say((await copyFrom(field)) ? "collecting.copied" : "copy_by_hand"), "good");
}

export function listenToCollecting() {
  listenToForm();
  showCamera(false);
  for (const id of ["start-camera", "restart-camera"])
    byId(id).addEventListener("click", startCamera);
  byId("show-hand-ins").addEventListener("click", show);
  byId("copy-hand-ins").addEventListener("click", copyAll);
  byId("close-collecting").addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.open || camera.abort());
  if (arrivedWith) takeLinked(arrivedWith);
}
