// Stepping through a finished game, with the quilt as it stood after each turn.

import { byId, fill, svg } from "../dom.js";
import { fabricOf } from "../fabrics.js";
import { cardPicture, drawPatch } from "../patches.js";
import { layQuilt } from "../quilt.js";

/**
 * @typedef {object} Step
 * @property {string} text
 * @property {number[][]} cells
 * @property {number[][]} shade
 * @property {{name: string, shape: string} | null} card
 */

/**
 * Opens on the finished quilt. Each call replaces the game that was on show.
 * @param {Step[]} steps
 */
export function stepThrough(steps) {
  const [layer] = layQuilt(byId("quilt"), 1);
  const slider = byId("step");
  const last = steps.length - 1;

  /** @param {number} wanted */
  function show(wanted) {
    const at = (wanted + steps.length) % steps.length;
    const { text, card } = steps[at];
    const earlier = svg("g", { class: at < last ? "earlier" : "" }, steps.slice(0, at).map(draw));
    fill(layer, earlier, draw(steps[at]));
    fill(byId("step-card"), card && cardPicture(card));
    byId("step-text").textContent = text;
    slider.value = at;
    slider.ariaValueText = text;
  }

  slider.max = last;
  slider.oninput = () => show(slider.valueAsNumber);
  byId("step-back").onclick = () => show(slider.valueAsNumber - 1);
  byId("step-next").onclick = () => show(slider.valueAsNumber + 1);
  show(last);
}

/** @param {Step} step */
function draw({ cells, shade, card }) {
  return [
    cells.length > 0 && card && drawPatch(cells, fabricOf(card.name)),
    shade.map((cell) => drawPatch([cell], fabricOf("shade"))),
  ];
}
