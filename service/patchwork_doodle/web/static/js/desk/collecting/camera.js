// The teacher's camera, pointed at a child's screen. The service reads the QR codes in its frames.

import { html } from "../../dom.js";
import { ask } from "../../server.js";

const SIDE = 640;
const QUALITY = 0.6;
const PAUSE_MS = 300;
const PAUSE_AFTER_TROUBLE_MS = 2000;

/**
 * Watch until `signal` says to stop. Throws if there is no camera, or the teacher refuses it.
 * @param {HTMLVideoElement} video
 * @param {AbortSignal} signal
 * @param {{onText: (text: string) => Promise<void>, onTrouble: (error: unknown) => void}} listeners
 *   `onTrouble` gets null once the service answers again.
 */
export async function watch(video, signal, { onText, onTrouble }) {
  const wanted = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 } };
  const stream = await navigator.mediaDevices.getUserMedia({ video: wanted });
  try {
    video.srcObject = stream;
    /** @type {string[]} The last texts read: not reported again, even after a blank frame. */
    let inView = [];
    while (!signal.aborted && stream.active) {
      let pause = PAUSE_MS;
      try {
        const texts = await readFrame(video);
        for (const text of texts) if (!inView.includes(text)) await onText(text);
        if (texts.length) inView = texts;
        onTrouble(null);
      } catch (error) {
        onTrouble(error);
        pause = PAUSE_AFTER_TROUBLE_MS;
      }
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  } finally {
    for (const track of stream.getTracks()) track.stop();
    if (video.srcObject === stream) video.srcObject = null;
  }
}

const canvas = html("canvas", { width: SIDE, height: SIDE });

/**
 * Only the middle square is sent, which is all that she is shown.
 * @param {HTMLVideoElement} video
 * @returns {Promise<string[]>}
 */
async function readFrame(video) {
  const { videoWidth: width, videoHeight: height } = video;
  if (!width || document.hidden) return [];
  const side = Math.min(width, height);
  const middle = [(width - side) / 2, (height - side) / 2, side, side];
  canvas.getContext("2d").drawImage(video, ...middle, 0, 0, SIDE, SIDE);
  const frame = canvas.toDataURL("image/jpeg", QUALITY).split(",")[1];
  return (await ask("frame", { frame })).texts;
}
