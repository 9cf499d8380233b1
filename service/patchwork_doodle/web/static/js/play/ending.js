// @ts-check
// The finished quilt: its total, and its way to the teacher or to the site that frames the game.

import { byId, copyFrom, fill, html, range } from "../dom.js";
import { colourOf } from "../fabrics.js";
import { language, numeral, say } from "../words.js";
import { renderDelivery } from "./delivery.js";
import { askAbout, session, setup } from "./session.js";
import { working } from "./sums.js";

/** @import { Game } from "./types.js" */

const CONFETTI_COUNT = 36;

/**
 * What has been asked about the game on show, and what has come back.
 * @type {{game?: Game, language?: string, code?: string, words?: string, isAnnounced?: boolean}}
 */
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
  const total = view.sums[view.sums.length - 1].right;
  if (asked.game !== state.game) {
    asked = { game: state.game };
    byId("copied").textContent = "";
    celebrate();
  }
  if (asked.language !== language()) fetchResult(asked);
  if (asked.code && !asked.isAnnounced) announce(asked.code, total);
  renderDelivery();

  byId("total").textContent = numeral(total);
  fill(byId("total-working"), working(view.sums));
  byId("feedback").textContent = asked.words ?? "";
  byId("hand-in").hidden = !(setup.hand_in && asked.code);
  byId("code").value = asked.code ?? "";
  byId("retry").hidden = Boolean(asked.code) || !asked.words;
  return say("end.finished");
}

/** Leave no code in the page for the next child to find. */
export function clearEnding() {
  asked = {};
  byId("code").value = "";
}

/** @param {typeof asked} outcome */
async function fetchResult(outcome) {
  outcome.language = language();
  try {
    ({ code: outcome.code, feedback: outcome.words } = await askAbout("result"));
  } catch (error) {
    outcome.words = /** @type {Error} */ (error).message;
  }
  session.render();
}

/**
 * The browser delivers the message only if the parent is of the origin named.
 * @param {string} code
 * @param {number} total
 */
function announce(code, total) {
  asked.isAnnounced = true;
  const known = location.ancestorOrigins?.[0];
  for (const origin of parent === window ? [] : new Set(setup.parents)) {
    // Naming another origin than the parent's would only fill its console with errors.
    if (known && known !== "null" && known !== new URL(origin).origin) continue;
    parent.postMessage({ type: "patchwork-doodle:finished", code, total }, origin);
  }
}

function celebrate() {
  const scraps = range(CONFETTI_COUNT).map((index) => {
    const style = { left: `${Math.random() * 100}%`, animationDelay: `${Math.random() * 1.2}s` };
    return html("i", { style: { ...style, background: colourOf(index) } });
  });
  fill(byId("confetti"), scraps);
}
