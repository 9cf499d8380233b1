// For a sheet without markers, the teacher drags four handles to the corners of its grid.

import { button, byId, fill, svg } from "../../dom.js";
import { ARROWS, clamp } from "../../quilt.js";
import { say } from "../../words.js";
import { once } from "../controls.js";
import { penOf } from "./pictures.js";

const NAMES = ["top_left", "top_right", "bottom_right", "bottom_left"];
const [STEP, LONG_STEP] = [0.002, 0.02];
const MAGNIFIED = 0.09; // the share of the picture's longer side that the lens shows

/** @type {HTMLDialogElement} */
const dialog = byId("corners");
/** @type {HTMLCanvasElement} */
const canvas = byId("corners-photo");
/** As fractions of the picture. They stay for the next one, since scans are all placed alike. */
const corners = [
  [0.2, 0.2],
  [0.8, 0.2],
  [0.8, 0.8],
  [0.2, 0.8],
];

/**
 * The grid's corners in the picture's pixels, clockwise even if she has crossed the handles. Null
 * if she cancels.
 * @param {Blob} picture
 */
export async function askForCorners(picture) {
  const bitmap = await createImageBitmap(picture);
  if (dialog.open) return null;
  const { width, height } = Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
  penOf(canvas).drawImage(bitmap, 0, 0);
  bitmap.close();
  fill(byId("corners-handles"), NAMES.map(createHandle));
  place();
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  if (!dialog.returnValue) return null;
  return clockwise().flatMap(([x, y]) => [Math.round(x * width), Math.round(y * height)]);
}

function clockwise() {
  const [x, y] = [0, 1].map((axis) => corners.reduce((sum, each) => sum + each[axis], 0) / 4);
  /** @param {number[]} corner */
  const angleOf = (corner) => Math.atan2(corner[1] - y, corner[0] - x);
  return corners.toSorted((one, other) => angleOf(one) - angleOf(other));
}

function place() {
  for (const [index, [x, y]] of corners.entries()) {
    const { style } = byId("corners-handles").children[index];
    Object.assign(style, { left: `${100 * x}%`, top: `${100 * y}%` });
  }
  fill(byId("corners-outline"), svg("polygon", { points: clockwise().join(" ") }));
}

/** @type {(index: number, to: number[]) => void} */
function move(index, to) {
  corners[index] = to.map((share) => clamp(share, 0, 1));
  place();
  magnify(corners[index]);
}

/**
 * Shows the corner enlarged, away from the finger: on a phone a cell is smaller than a fingertip.
 * @param {number[]} corner
 */
function magnify([x, y]) {
  const lens = byId("corners-lens");
  const [pen, side] = [penOf(lens), MAGNIFIED * Math.max(canvas.width, canvas.height)];
  const [left, top] = [x * canvas.width - side / 2, y * canvas.height - side / 2];
  pen.clearRect(0, 0, lens.width, lens.height);
  pen.drawImage(canvas, left, top, side, side, 0, 0, lens.width, lens.height);
  pen.fillStyle = "#1b5fd9";
  pen.fillRect(lens.width / 2 - 1, 0, 2, lens.height);
  pen.fillRect(0, lens.height / 2 - 1, lens.width, 2);
  lens.classList.toggle("on-the-right", x < 0.5);
  lens.hidden = false;
}

/** @type {(name: string, index: number) => HTMLButtonElement} */
function createHandle(name, index) {
  /** @type {HTMLButtonElement} */
  const handle = button({ class: "handle", "aria-label": say(`photos.corners.${name}`) });
  /** The offset from finger to corner, so that she can hold the ring's edge and see the corner. */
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
  for (const type of ["lostpointercapture", "blur"]) handle.addEventListener(type, hideLens);
  handle.addEventListener("keydown", (event) => {
    const way = Reflect.get(ARROWS, event.key);
    if (!way) return;
    event.preventDefault();
    const [[x, y], step] = [corners[index], event.shiftKey ? LONG_STEP : STEP];
    move(index, [x + way[1] * step, y + way[0] * step]);
  });
  return handle;
}

function hideLens() {
  byId("corners-lens").hidden = true;
}

/** @param {PointerEvent} event */
function sharesOf({ clientX, clientY }) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height];
}

export function listenToCorners() {
  byId("corners-cancel").addEventListener("click", () => dialog.close());
  byId("corners-read").addEventListener(
    "click",
    once(() => dialog.close("read")),
  );
}
