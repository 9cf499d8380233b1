// The end of a game in an LMS: sending it to the gradebook, and what came of that.

import { byId } from "../dom.js";
import { send } from "../server.js";
import { say } from "../words.js";
import { change, session } from "./session.js";
import { setup } from "./setup.js";

/** @typedef {{message: string, saved?: boolean, can_retry?: boolean, is_neutral?: boolean}} Answer */

/** @type {{game?: object, answer?: Answer}} */
let sent = {};

byId("resend").addEventListener("click", () => {
  sent = {};
  session.render();
});

/**
 * Called whenever the finished quilt is drawn. A game is sent once for each load of the page, even
 * one with a receipt: the teacher may have changed or deleted the grade since.
 */
export function renderDelivery() {
  const state = /** @type {any} */ (session.state);
  if (sent.game !== state.game) sent = { game: state.game };
  if (setup.delivery && !sent.answer) deliver(sent, state);
  const answer = sent.answer;
  byId("delivery").textContent = answer?.message ?? "";
  byId("delivery").classList.toggle("good", Boolean(answer?.saved && !answer.is_neutral));
  byId("resend").hidden = !answer?.can_retry;
}

/**
 * @param {typeof sent} outcome
 * @param {{game: object, receipt?: Answer | null}} state
 */
async function deliver(outcome, state) {
  const { url, ticket } = setup.delivery;
  outcome.answer = { message: say("end.sending") };
  const answer = await send(url, { ticket, game: state.game })
    .then((response) => response.json())
    .catch(() => null);
  outcome.answer = answer?.message ? answer : { can_retry: true, message: say("end.not_sent") };
  change(() => {
    state.receipt = answer?.saved ? answer : null;
  });
}
