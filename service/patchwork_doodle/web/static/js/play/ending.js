// The finished quilt: its total, and its way to the teacher, by code or through the LMS.

import { byId, copyFrom, fill, html, range } from "../dom.js";
import { colourOf } from "../fabrics.js";
import { send } from "../server.js";
import { language, numeral, say } from "../words.js";
import { askAbout, change, session, setup } from "./session.js";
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
  if (setup.delivery && !state.receipt && !asked.delivery) deliver(asked, state);

  const delivery = state.receipt ?? asked.delivery;
  byId("total").textContent = numeral(view.sums.at(-1).right);
  byId("total-working").textContent = working(view.sums);
  byId("feedback").textContent = asked.result?.feedback ?? asked.trouble ?? "";
  byId("hand-in").hidden = !(setup.hand_in && asked.result);
  byId("code").value = asked.result?.code ?? "";
  byId("delivery").hidden = !delivery;
  byId("delivery").textContent = delivery?.message ?? "";
  byId("delivery").classList.toggle("good", Boolean(delivery?.saved));
  byId("retry").hidden = !(delivery?.can_retry || asked.trouble);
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

async function deliver(outcome, state) {
  const { url, ticket } = setup.delivery;
  outcome.delivery = { message: say("end.sending") };
  const answer = await send(url, { ticket, game: state.game })
    .then((response) => response.json())
    .catch(() => null);
  outcome.delivery = answer?.message ? answer : { can_retry: true, message: say("end.not_sent") };
  change(() => (state.receipt = answer?.saved ? answer : null));
}

function celebrate() {
  const scraps = range(CONFETTI_COUNT).map((index) => {
    const style = { left: `${Math.random() * 100}%`, animationDelay: `${Math.random() * 1.2}s` };
    return html("i", { style: { ...style, background: colourOf(index) } });
  });
  fill(byId("confetti"), scraps);
}
