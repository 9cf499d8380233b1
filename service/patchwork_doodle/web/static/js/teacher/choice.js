// The form of rules, and the choice that it holds, as the service takes it.

import { byId, embedded, fill, html, randomText, range } from "../dom.js";
import { fabricOf } from "../fabrics.js";
import { lightArea } from "../lights.js";
import { CELL, cellsOf, drawPatch, extent } from "../patches.js";
import { language, onLanguageChange, say } from "../words.js";

const SEED_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"; // these make the shortest links
const SEED_LENGTH = 6;
const BAND_ROWS = 8;
const FLAGS = ["own_deals", "own_sums", "hints", "start_patches"];

export const facts = embedded("facts");
export const form = byId("choice");

const weightFields = [...form.querySelectorAll("[data-weight]")];
const isOn = (name) => Boolean(form.elements[name]?.checked);
const bandRows = () => [...byId("bands").children].map((row) => row.querySelectorAll("input"));

export const newSeed = () => randomText(SEED_LENGTH, SEED_LETTERS);

let seed = newSeed();

export function readChoice() {
  const values = new FormData(form);
  const mode = values.get("mode");
  const actions = values
    .getAll("actions")
    .filter((action) => facts.actions_by_mode[mode].includes(action));
  const weights = weightFields.map((field) => [field.dataset.weight, field.valueAsNumber]);
  const bands = isOn("own_bands") ? readBands() : [];
  return {
    seed,
    rules: {
      mode,
      scoring: values.get("scoring"),
      actions,
      cut: isOn("partial_cut") && actions.includes("cut") ? "partial" : "full",
    },
    circle_size: facts.circle_sizes.at(isOn("large_circle") && mode === "table" ? -1 : 0),
    rubric: { weights: Object.fromEntries(weights), ...(bands.length ? { bands } : {}) },
    ...Object.fromEntries(FLAGS.map((name) => [name, isOn(name)])),
  };
}

export function showChoice(choice) {
  const { rules, rubric } = choice;
  const ticked = {
    ...choice,
    partial_cut: rules.cut === "partial",
    large_circle: choice.circle_size === facts.circle_sizes.at(-1),
    own_bands: Boolean(rubric.bands),
  };
  seed = choice.seed;
  form.elements.mode.value = rules.mode;
  form.elements.scoring.value = rules.scoring;
  for (const box of form.querySelectorAll("[type=checkbox]")) {
    box.checked = box.name === "actions" ? rules.actions.includes(box.value) : ticked[box.name];
  }
  for (const field of weightFields) field.value = rubric.weights[field.dataset.weight];
  showBands(rubric.bands);
  tidy();
}

function readBands() {
  return bandRows()
    .map(([name, minimum]) => ({ name: name.value.trim(), minimum: minimum.valueAsNumber || 0 }))
    .filter(({ name }) => name);
}

function showBands(bands = facts.bands[language()]) {
  const rows = range(Math.max(BAND_ROWS, bands.length)).map((index) => {
    const { name = "", minimum = "" } = bands[index] ?? {};
    return html(
      "div",
      { class: "row" },
      html("input", {
        value: name,
        maxlength: 40,
        "aria-label": say("bands.word", { number: index + 1 }),
      }),
      html(
        "label",
        {},
        say("bands.from"),
        " ",
        html("input", { type: "number", value: minimum, min: 0, max: 100 }),
      ),
    );
  });
  fill(byId("bands"), rows);
}

/** Show only the options that bear on the others chosen. */
function tidy() {
  const { rules, rubric } = readChoice();
  byId("if-circle").hidden = !facts.actions_by_mode[rules.mode].includes("neighbour");
  byId("if-table").hidden = rules.mode !== "table";
  byId("if-cut").hidden = !rules.actions.includes("cut");
  byId("bands").hidden = !isOn("own_bands");
  const weighsNothing = Object.values(rubric.weights).every((weight) => weight === 0);
  weightFields[0].setCustomValidity(weighsNothing ? say("weights.none") : "");
}

function drawExample(element) {
  const cells = cellsOf(facts.example_grid);
  const { area } = facts.examples[element.dataset.example];
  const [height, width] = extent(cells);
  element.setAttribute("viewBox", `0 0 ${width * CELL} ${height * CELL}`);
  fill(element, drawPatch(cells, fabricOf("P3")), lightArea(area, cells));
}

showBands();
tidy();
form.querySelectorAll("[data-example]").forEach(drawExample);
form.addEventListener("change", tidy);
// A browser cannot point at a bad field that is folded away.
form.addEventListener(
  "invalid",
  () => (byId("more").open ||= byId("more").querySelector(":invalid") !== null),
  true,
);
onLanguageChange(() => showBands(isOn("own_bands") ? readBands() : undefined));
