// The teacher's page: choose the rules, play, mark.

import { button, byId, copyFrom, embedded, fill, html } from "../dom.js";
import { address, ask } from "../server.js";
import { keptLanguage, onLanguageChange, say } from "../words.js";
import { form, readChoice, showChoice, shuffle } from "./choice.js";
import { assignment, desk, onDeskChange, updateDesk } from "./desk.js";
import "./marking.js";
import { project } from "./projector.js";

const STEPS = ["rules", "play", "mark"];

let latestChoice;

function showStep() {
  const wanted = STEPS.find((step) => location.hash === `#${step}`) ?? STEPS[0];
  const shown = form.checkValidity() ? wanted : STEPS[0];
  for (const step of STEPS) {
    byId(`${step}-step`).hidden = step !== shown;
    document.querySelector(`.steps [href="#${step}"]`).ariaCurrent = step === shown ? "step" : null;
  }
  scrollTo(0, 0);
  renderChange();
  if (shown !== wanted) {
    history.replaceState(null, "", `#${shown}`);
    form.reportValidity();
  }
}

/** Turn the form into an assignment. Until that is done, no stale link is on offer. */
async function applyChoice() {
  if (!form.checkValidity()) return;
  const choice = (latestChoice = readChoice());
  const offers = document.querySelectorAll("#play-step .row, #mark-step");
  for (const element of offers) element.inert = true;
  byId("link").value = byId("link-copied").textContent = "";
  try {
    const answer = await ask("assignment", choice);
    if (choice !== latestChoice) return;
    Object.assign(assignment, answer);
    history.replaceState(
      null,
      "",
      address("teacher", { a: answer.code, ...keptLanguage() }) + location.hash,
    );
    for (const element of offers) element.inert = false;
    fill(byId("trouble"));
    updateDesk({ choice });
  } catch (error) {
    const retry = button({ class: "button", onclick: applyChoice }, say("try_again"));
    fill(byId("trouble"), error.message, " ", retry);
  }
}

function renderLinks() {
  const query = { a: assignment.code, ...keptLanguage() };
  byId("link").value = byId("try-link").href = address("play", query);
  byId("link-code").textContent = assignment.code.match(/.{1,4}/g).join(" ");
  byId("print-sheets").href = address("teacher/sheets", query);
  byId("print-deck").href = address("teacher/deck", query);

  const { mode, scoring, actions } = desk.choice.rules;
  const keys = [
    `mode.${mode}`,
    `scoring.${scoring}`,
    ...actions.map((action) => `actions.${action}`),
  ];
  if (desk.choice.start_patches) keys.push("more.start_patches");
  for (const summary of document.querySelectorAll(".summary")) {
    const change = html("a", { href: "#rules" }, say("rules.change"));
    fill(
      summary,
      keys.map((key) => html("span", {}, say(`${key}.name`))),
      change,
    );
  }
}

/** One tick too many makes another assignment, which the class's work would not fit. */
function renderChange() {
  const hasChanged = desk.given && assignment.code && desk.given !== assignment.code;
  for (const notice of document.querySelectorAll(".changed")) {
    const href = address("teacher", { a: desk.given, ...keptLanguage() }) + location.hash;
    fill(
      notice,
      hasChanged && [say("changed.notice"), " ", html("a", { href }, say("changed.back"))],
    );
  }
}

const giveOut = () => updateDesk({ source: "page", given: assignment.code });

byId("link").addEventListener("copy", giveOut);
byId("copy-link").addEventListener("click", async () => {
  giveOut();
  byId("link-copied").textContent = say((await copyFrom(byId("link"))) ? "copied" : "copy_by_hand");
});
byId("project").addEventListener("click", () => {
  giveOut();
  project();
});
byId("shuffle").addEventListener("click", () => {
  shuffle();
  applyChoice();
});
form.addEventListener("change", applyChoice);
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", showStep);
onDeskChange(renderLinks);
onDeskChange(renderChange);
onLanguageChange(updateDesk);

const linked = embedded("linked");
if (linked && linked.seed !== desk.choice?.seed) updateDesk({ source: "page", given: null });
if (linked ?? desk.choice) showChoice(linked ?? desk.choice);
showStep();
applyChoice();
