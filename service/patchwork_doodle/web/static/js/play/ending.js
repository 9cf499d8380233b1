// The finished quilt: its total and feedback, and the message to a site that frames the game.

import { byId, fill, html, range } from "../dom.js";
import { colourOf } from "../fabrics.js";
import { language, numeral, say } from "../words.js";
import { renderDelivery } from "./delivery.js";
import { isFramed, tellParent } from "./parent.js";
import { askAbout, session } from "./session.js";
import { setup } from "./setup.js";
import { working } from "./sums.js";

/** @import { Game } from "./types.js" */

const CONFETTI_COUNT = 36;

/**
 * What has been asked about the finished game, and what has come back.
 * @type {{game?: Game, language?: string, words?: string, hasFailed?: boolean,
 *   isAnnounced?: boolean, isCelebrated?: boolean}}
 */
let result = {};

byId("home").hidden = isFramed || Boolean(setup.player);
byId("retry").addEventListener("click", () => {
  result.language = undefined;
  session.render();
});

/** Called as soon as the game is over, since the pupil may leave before the last screen. */
export function requestResult() {
  const { game } = session.state;
  if (result.game !== game) result = { game };
  if (result.language !== language()) fetchResult(result);
}

/** The parent hears of a finished game only with its grade, so a failed request is made again. */
export async function retryFailedResult() {
  if (result.hasFailed && result.game === session.state.game) await fetchResult(result);
}

export function renderEnding() {
  const { view, isReview } = session;
  if (!(result.isCelebrated || isReview)) celebrate();
  result.isCelebrated = true;
  renderDelivery();
  byId("total").textContent = numeral(total());
  fill(byId("total-working"), working(view.sums));
  byId("feedback").textContent = result.words ?? "";
  byId("retry").hidden = !result.hasFailed;
  byId("again").hidden = isReview;
  return say("end.finished");
}

const total = () => session.view.sums[session.view.sums.length - 1].right;

/** @param {typeof result} outcome */
async function fetchResult(outcome) {
  const finished = { code: session.view.code, total: total() };
  const isPlayed = !session.isReview;
  Object.assign(outcome, { language: language(), hasFailed: false });
  try {
    const { feedback, grade } = await askAbout("result");
    outcome.words = feedback;
    if (isPlayed && !outcome.isAnnounced) tellParent("finished", { ...finished, grade });
    outcome.isAnnounced = true;
  } catch (error) {
    Object.assign(outcome, { words: /** @type {Error} */ (error).message, hasFailed: true });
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
