// The five boxes for a pupil's own sums. Enter goes to the next box.

import { html } from "../../dom.js";
import { say } from "../../words.js";
import { showValue } from "../controls.js";

/** @import { Doubt } from "../records.js" */

export const ITEMS = ["round_1", "round_2", "round_3", "empty_cells", "total"];

/**
 * @param {object} listeners
 * @param {(index: number, claim: number | null, item: string, doubt: Doubt | null) => void}
 *   listeners.onClaim Text that is not a number becomes a doubt, so it is kept but not graded.
 * @param {() => void} listeners.onLeave Enter was pressed in the last box.
 */
export function createSums({ onClaim, onLeave }) {
  /** @type {HTMLInputElement[]} */
  const boxes = ITEMS.map(() =>
    html("input", { name: "claim", maxlength: 10, autocomplete: "off" }),
  );
  const isDoubted = ITEMS.map(() => false);
  for (const [index, box] of boxes.entries()) {
    box.addEventListener("input", () => report(index, false));
    box.addEventListener("change", () => report(index, true));
    box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      if (event.repeat || !box.reportValidity()) return;
      if (index === ITEMS.length - 1) return onLeave();
      boxes[index + 1].focus();
      boxes[index + 1].select();
    });
  }
  /** @type {(index: number, isDone: boolean) => void} */
  function report(index, isDone) {
    const typed = boxes[index].value.trim();
    const plain = typed.replace(/^[−–]/, "-").replace(/^([+-]) +/, "$1");
    const isNumber = /^[+-]?\d{1,4}$/.test(plain);
    const message = typed && !isNumber ? say("copying.not_a_number", { typed }) : "";
    boxes[index].setCustomValidity(message);
    // While she types, a lone minus sign is only the start of a number.
    const doubt =
      message && (isDone || plain !== "-")
        ? { code: "not_a_number", message, item: ITEMS[index] }
        : null;
    onClaim(index, isNumber ? Number(plain) : null, ITEMS[index], doubt);
  }

  const labelled = boxes.map((box, index) => html("label", {}, say(`sums.${ITEMS[index]}`), box));
  const legend = html("legend", {}, say("copying.sums"));
  return {
    element: html("fieldset", {}, legend, html("div", { class: "claims" }, labelled)),
    /** @type {(claims: (number | null)[], doubted: unknown[]) => void} */
    draw(claims, doubted) {
      for (const [index, box] of boxes.entries()) {
        if (claims[index] !== null || (isDoubted[index] && !doubted.includes(ITEMS[index])))
          box.setCustomValidity("");
        isDoubted[index] = doubted.includes(ITEMS[index]);
        if (box.validity.valid) showValue(box, claims[index]);
        box.classList.toggle("doubted", doubted.includes(ITEMS[index]));
      }
    },
  };
}
