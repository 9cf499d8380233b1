// The finished quilt: its total, and its way to the teacher, by code or through the LMS.

import { byId, copyFrom, fill, html, range } from "../dom.js";
import { colourOf } from "../fabrics.js";
import { language, numeral, say } from "../words.js";
import { renderDelivery } from "./delivery.js";
import { askAbout, session, setup } from "./session.js";
import { working } from "./sums.js";

const CONFETTI_COUNT = 36;

/** What has been asked about the game on show. A result is null until it has come. */
let asked = {};

byId("retry").addEventListener("click", () => {
  asked = { game: asked.game };
  session.render();
});
byId("copy").addEventListener("click", async () => {
  byId("copied").textContent = say((await copyFrom(byId("code"))) ? "copied" : "copy_by_hand");
});

export function renderEnding() {
  const { state, view } = session;
  if (asked.game !== state.game) {
    asked = { game: state.game };
    byId("copied").textContent = "";
    celebrate();
  }
  if (asked.language !== language()) fetchResult(asked);
  renderDelivery();

  byId("total").textContent = numeral(view.sums.at(-1).right);
  byId("total-working").textContent = working(view.sums);
  byId("feedback").textContent = asked.result?.feedback ?? asked.trouble ?? "";
  byId("hand-in").hidden = !(setup.hand_in && asked.result);
  byId("code").value = asked.result?.code ?? "";
  byId("retry").hidden = !asked.trouble;
  return say("end.finished");
}

async function fetchResult(outcome) {
  outcome.language = language();
  try {
    outcome.result = await askAbout("result");
  } catch (error) {
    outcome.trouble = error.message;
  }
  session.render();
}

function celebrate() {
  const scraps = range(CONFETTI_COUNT).map((index) => {
    const style = { left: `${Math.random() * 100}%`, animationDelay: `${Math.random() * 1.2}s` };
    return html("i", { style: { ...style, background: colourOf(index) } });
  });
  fill(byId("confetti"), scraps);
}
