// The five boxes for a pupil's own sums. Enter goes to the next box.

import { html } from "../../dom.js";
import { say } from "../../words.js";
import { showValue } from "../controls.js";

export const ITEMS = ["round_1", "round_2", "round_3", "empty_cells", "total"];

/**
 * @param {object} listeners
 * @param {(index: number, claim: number | null, item: string) => void} listeners.onClaim
 * @param {() => void} listeners.onLeave Enter was pressed in the last box.
 */
export function createSums({ onClaim, onLeave }) {
  /** @type {HTMLInputElement[]} */
  const boxes = ITEMS.map(() =>
    html("input", { type: "number", name: "claim", min: -9999, max: 9999 }),
  );
  for (const [index, box] of boxes.entries()) {
    box.addEventListener("input", () =>
      onClaim(index, box.value && box.validity.valid ? box.valueAsNumber : null, ITEMS[index]),
    );
    // The wheel would change a sum while she scrolls past it.
    box.addEventListener("wheel", () => box.blur(), { passive: true });
    box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      if (event.repeat || !box.reportValidity()) return;
      if (index === ITEMS.length - 1) return onLeave();
      boxes[index + 1].focus();
      boxes[index + 1].select();
    });
  }
  const labelled = boxes.map((box, index) => html("label", {}, say(`sums.${ITEMS[index]}`), box));
  const legend = html("legend", {}, say("copying.sums"));
  return {
    element: html("fieldset", {}, legend, html("div", { class: "claims" }, labelled)),
    /** @type {(claims: (number | null)[], doubted: unknown[]) => void} */
    draw(claims, doubted) {
      for (const [index, box] of boxes.entries()) {
        showValue(box, claims[index]);
        box.classList.toggle("doubted", doubted.includes(ITEMS[index]));
      }
    },
  };
}
