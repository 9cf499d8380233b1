// For a sheet without markers, the teacher drags four handles to the corners of its grid.

import { button, byId, fill, svg } from "../../dom.js";
import { ARROWS, clamp } from "../../quilt.js";
import { say } from "../../words.js";
import { once } from "../controls.js";
import { jpegOf, penOf } from "./pictures.js";

const NAMES = ["top_left", "top_right", "bottom_right", "bottom_left"];
const [STEP, LONG_STEP] = [0.002, 0.02];

/** @type {HTMLDialogElement} */
const dialog = byId("corners");
/** @type {HTMLCanvasElement} */
const canvas = byId("corners-photo");
/** Shares of the width and height. They stay for the next picture: a copier's are all alike. */
const corners = [
  [0.2, 0.2],
  [0.8, 0.2],
  [0.8, 0.8],
  [0.2, 0.8],
];
/** @type {ImageBitmap} */
let bitmap;
let quarterTurns = 0;

/**
 * The picture as she has turned it, and the corners in its pixels. Null if she gives up.
 * @param {Blob} picture
 */
export async function askForCorners(picture) {
  bitmap = await createImageBitmap(picture);
  if (dialog.open) return null;
  quarterTurns = 0;
  paint();
  fill(byId("corners-handles"), NAMES.map(createHandle));
  place();
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  bitmap.close();
  const file = dialog.returnValue && (quarterTurns ? await jpegOf(canvas) : picture);
  const pixels = corners.flatMap(([x, y]) => [x * canvas.width, y * canvas.height]);
  return file ? { file, corners: pixels.map(Math.round) } : null;
}

function paint() {
  const sides = [bitmap.width, bitmap.height];
  [canvas.width, canvas.height] = quarterTurns % 2 ? sides.toReversed() : sides;
  const pen = penOf(canvas);
  pen.translate(canvas.width / 2, canvas.height / 2);
  pen.rotate((quarterTurns * Math.PI) / 2);
  pen.drawImage(bitmap, -bitmap.width / 2, -bitmap.height / 2);
}

function place() {
  for (const [index, [x, y]] of corners.entries()) {
    const { style } = byId("corners-handles").children[index];
    Object.assign(style, { left: `${100 * x}%`, top: `${100 * y}%` });
  }
  fill(byId("corners-outline"), svg("polygon", { points: corners.join(" ") }));
}

/** @type {(index: number, to: number[]) => void} */
function move(index, to) {
  corners[index] = to.map((share) => clamp(share, 0, 1));
  place();
}

/** @type {(name: string, index: number) => HTMLButtonElement} */
function createHandle(name, index) {
  /** @type {HTMLButtonElement} */
  const handle = button({ class: "handle", "aria-label": say(`photos.corners.${name}`) });
  /** From the finger to the corner, so that a finger at the ring's edge does not hide it. */
  let grip = [0, 0];
  handle.addEventListener("pointerdown", (event) => {
    handle.setPointerCapture(event.pointerId);
    grip = sharesOf(event).map((share, axis) => corners[index][axis] - share);
  });
  handle.addEventListener("pointermove", (event) => {
    if (!handle.hasPointerCapture(event.pointerId)) return;
    const to = sharesOf(event).map((share, axis) => share + grip[axis]);
    move(index, to);
  });
  handle.addEventListener("keydown", (event) => {
    const way = Reflect.get(ARROWS, event.key);
    if (!way) return;
    event.preventDefault();
    const [[x, y], step] = [corners[index], event.shiftKey ? LONG_STEP : STEP];
    move(index, [x + way[1] * step, y + way[0] * step]);
  });
  return handle;
}

/** @param {PointerEvent} event */
function sharesOf({ clientX, clientY }) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height];
}

export function listenToCorners() {
  byId("corners-turn").addEventListener("click", () => {
    quarterTurns = (quarterTurns + 1) % 4;
    paint();
  });
  byId("corners-cancel").addEventListener("click", () => dialog.close());
  byId("corners-read").addEventListener(
    "click",
    once(() => dialog.close("read")),
  );
}
