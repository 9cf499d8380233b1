// The teacher's view of her class in an LMS, and the review of one game.

import { byId, copyFrom, embedded } from "../dom.js";
import { fitToReport } from "../report-frame.js";
import { stepThrough } from "./stepper.js";

const { home, ticket, pupil, games } = embedded("work");
const frame = byId("report");
const dialog = byId("watching");

byId("not-loaded").remove();

// A launch is a POST that works once. This turns a reload into a GET, which finds the ticket here.
history.replaceState({ ticket, pupil }, "", home);

if (frame) fitToReport(frame);
if (games.length > 0 && frame && !dialog) stepThrough(games[0]);
for (const button of document.querySelectorAll("button")) {
  const { game, title } = button.dataset;
  if (!game) continue;
  button.addEventListener("click", () => {
    byId("watched").textContent = title;
    stepThrough(games[Number(game)]);
    dialog.showModal();
  });
}
byId("print")?.addEventListener("click", () => frame.contentWindow.print());
byId("copy")?.addEventListener("click", async () => {
  byId("copied").textContent = (await copyFrom(byId("link"))) ? byId("copied").dataset.text : "";
});
