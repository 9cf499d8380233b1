// Making pictures smaller, and showing them.

import { embedded, html } from "../../dom.js";

/** @type {{can_read: boolean, max_bytes: number, longer_side: number, sample_code: string}} */
export const photoFacts = embedded("photo-facts");

const QUALITY = 0.9;
const THUMBNAIL_WIDTH = 320;
const PNG_HEADER = 0x49484452; // IHDR, which the width and height follow
const TIFF_STARTS = [0x49492a00, 0x4d4d002a];
const MOST_PIXELS = 250e6; // no phone takes more, and decoding more would crash the tab

/** @param {File} file */
export const isPhoto = ({ type, name }) =>
  /^image\/|^application\/pdf$/.test(type) || /\.(jpe?g|png|hei[cf]|tiff?|pdf)$/i.test(name);

/** @param {string} base64 */
export const jpegFrom = (base64) =>
  new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]);

/**
 * An upright JPEG, no larger than the reader needs. What the browser cannot decode, such as a PDF,
 * stays as it is: the service reads it, or says why not.
 * @param {Blob} file
 */
export async function shrunk(file) {
  const head = new DataView(await file.slice(0, 24).arrayBuffer());
  const isPng = head.byteLength === 24 && head.getUint32(12) === PNG_HEADER;
  if (isPng && head.getUint32(16) * head.getUint32(20) > MOST_PIXELS) return file;
  // Safari would decode only a TIFF's first page.
  if (head.byteLength === 24 && TIFF_STARTS.includes(head.getUint32(0))) return file;
  const bitmap = await createImageBitmap(file).catch(() => null);
  if (!bitmap) return file;
  const scale = Math.min(1, photoFacts.longer_side / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * scale));
  const canvas = html("canvas", { width, height });
  const pen = penOf(canvas);
  pen.fillStyle = "#fff"; // for what is transparent
  pen.fillRect(0, 0, width, height);
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  const jpeg = await jpegOf(canvas);
  canvas.width = 0; // frees its memory now: a phone has little, and is slow to free canvases
  return jpeg ?? file;
}

/** @type {(canvas: HTMLCanvasElement) => Promise<Blob | null>} */
const jpegOf = (canvas) => new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));

/** @param {HTMLCanvasElement} canvas */
export function penOf(canvas) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.imageSmoothingQuality = "high";
  return pen;
}

/**
 * A canvas that shows the picture a moment later. The content security policy forbids blob images.
 * @param {Blob} picture
 * @param {string} label Empty for a picture that adds nothing to the words beside it.
 * @param {number[]} part Its left, top, width and height, as shares of the whole.
 * @param {ImageBitmapOptions} options
 * @returns {HTMLCanvasElement}
 */
export function shown(picture, label, part = [0, 0, 1, 1], options = {}) {
  const canvas = html("canvas", label ? { role: "img", "aria-label": label } : {});
  /** @param {ImageBitmap} bitmap */
  function paint(bitmap) {
    const [x, y, width, height] = part.map((share, at) =>
      Math.round(share * (at % 2 ? bitmap.height : bitmap.width)),
    );
    Object.assign(canvas, { width, height });
    penOf(canvas).drawImage(bitmap, -x, -y);
    bitmap.close();
  }
  createImageBitmap(picture, options).then(paint, () => canvas.remove());
  return canvas;
}

/** @type {(picture: Blob, label: string) => HTMLCanvasElement} */
export function thumbnail(picture, label) {
  const canvas = shown(picture, label, undefined, {
    resizeWidth: THUMBNAIL_WIDTH,
    resizeQuality: "medium",
  });
  canvas.className = "thumbnail";
  return canvas;
}

/**
 * The same for the same bytes.
 * @param {Blob} file
 */
export async function checksumOf(file) {
  const bytes = new Uint8Array(await file.slice(0, 2 ** 20).arrayBuffer());
  return `${file.size}-${bytes.reduce((sum, byte) => (Math.imul(sum, 31) + byte) >>> 0, 0)}`;
}
