// The third step: which cards were played, and the work to mark by them.

import { confirmed } from "../confirm.js";
import { button, byId, html, refill } from "../dom.js";
import { address, request } from "../server.js";
import { language, say } from "../words.js";
import { facts } from "./choice.js";
import { copySheet } from "./copying.js";
import { assignment, desk, isKept, onDeskChange, updateDesk } from "./desk.js";
import { cardNamed, isPickingDone, pickedDeal, pickedLists, renderPicker } from "./picker.js";
import { dropStaleReport, showReport, tellTeacher } from "./report.js";

const currentDeal = () => ({ page: assignment.deal, picked: pickedDeal() })[desk.source];

const turnCards = () => (currentDeal()?.cards ?? []).map(cardNamed);

const nameOf = ({ name }, place) => name || say("copying.unnamed", { number: place + 1 });

/** What a class file is marked by. Where the teacher has chosen nothing, the file may say. */
function fileOptions() {
  const picks = desk.source === "picked" ? pickedLists() : {};
  return { desk: JSON.stringify({ assignment: assignment.code, source: desk.source, ...picks }) };
}

function sheetsToMark() {
  const { rules, rubric } = desk.choice;
  const submissions = desk.pupils.map((pupil, place) => {
    const [emptyCells, total] = pupil.claims.slice(facts.round_count);
    const claimed = {
      round_scores: pupil.claims.slice(0, facts.round_count),
      empty_cells: emptyCells,
      total,
    };
    return { id: nameOf(pupil, place), sheet: pupil.sheet, claimed };
  });
  return { rules, rubric, deal: currentDeal(), submissions };
}

function mark(describe, fetch) {
  const lacksCards = desk.source === "picked" && !isPickingDone();
  if (lacksCards) tellTeacher(say("picker.unfinished"), "trouble");
  else showReport(describe, fetch);
}

async function markFile(file) {
  // A copy, because a browser refuses to read a file again once it has been saved over.
  const content = await file.arrayBuffer().catch(() => null);
  if (!content) return tellTeacher(say("file.unreadable"), "trouble");
  return mark(fileOptions, (options) => {
    const form = new FormData();
    for (const [name, value] of Object.entries(options)) form.set(name, value);
    form.set("file", new Blob([content]), "class");
    return request("file", form);
  });
}

function drawPupil(pupil, place) {
  const onclick = () => copySheet(turnCards(), place);
  return html("li", {}, button({ class: "button quiet", onclick }, nameOf(pupil, place)));
}

function render() {
  document.querySelector(`#source [value=${desk.source}]`).checked = true;
  byId("privacy").textContent = say(isKept ? "sheets.privacy" : "sheets.not_kept");
  byId("old-link").hidden = byId("changed-cards").hidden = desk.source !== "page";
  byId("picker").hidden = desk.source !== "picked";
  renderPicker();
  refill(byId("pupils"), desk.pupils.map(drawPupil));
  byId("pupils").hidden = byId("mark-sheets").hidden = byId("forget").hidden = !desk.pupils.length;
  byId("workbook").href = address("pages/workbook", { ...fileOptions(), language: language() });
  dropStaleReport();
}

byId("source").addEventListener("change", ({ target }) => updateDesk({ source: target.value }));
byId("copy-sheet").addEventListener("click", () => copySheet(turnCards()));
byId("mark-sheets").addEventListener("click", () =>
  mark(
    () => ({ work: sheetsToMark() }),
    (body) => request("sheets", body),
  ),
);
byId("paste").addEventListener("submit", (event) => {
  event.preventDefault();
  // A tab before each code makes a column of them, whatever was typed between name and code.
  markFile(new Blob([byId("pasted").value.replace(/[ \t,;:]*\b(PD[0-9IL]\W?\w{5})/gi, "\t$1")]));
});
byId("forget").addEventListener(
  "click",
  async () => (await confirmed("forget")) && updateDesk({ pupils: [] }),
);
byId("file").addEventListener("change", async ({ target }) => {
  if (target.files[0]) await markFile(target.files[0]);
  target.value = ""; // so that the same file, corrected, can be chosen again
});

// A file may be dropped anywhere: a near miss would otherwise replace the page with the file.
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    byId("drop").classList.toggle("over", type === "dragover");
    if (type !== "drop" || !assignment.code) return;
    location.hash = "mark";
    markFile(event.dataTransfer.files[0]);
  });
}
onDeskChange(render);
