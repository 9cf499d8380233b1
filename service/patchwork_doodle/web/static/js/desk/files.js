// Files and pasted codes. Each is kept in its lesson as it came, and read again at every marking.

import { confirmed } from "../confirm.js";
import { byId, html } from "../dom.js";
import { address } from "../server.js";
import { facts } from "../teacher/choice.js";
import { language, say } from "../words.js";
import { lookUp } from "./assignments.js";
import { isListOfLinks, takeLinks } from "./collecting/pasted-links.js";
import { action, fromBase64, inBase64, messageOf, redraw, tell } from "./controls.js";
import { lesson } from "./lessons.js";
import { describe, describeFile, mark } from "./marking.js";
import { takePhotos } from "./photos/panel.js";
import { isFromPhone, takeFromPhone } from "./photos/phone.js";
import { isPhoto } from "./photos/pictures.js";
import { stamp } from "./records.js";
import { marked, scrollToResults } from "./results.js";
import { openSavedClass, savedIn } from "./saving.js";
import { add, announce, change, find, list, remove } from "./store.js";

/** @import { KeptCode, KeptFile, Lesson } from "./records.js" */

let editedId = "";
let shownId = "";

export function renderFiles() {
  const current = lesson();
  if (shownId !== current.id) {
    editedId = "";
    byId("pasted").value = "";
    tell(byId("file-status"));
  }
  shownId = current.id;
  const files = list("file", current.id);
  const states = files.map((file) => [file.id, summaryOf(file)]);
  const codes = list("code", current.id);
  const edited = files.find(({ id }) => id === editedId);
  redraw(byId("files"), edited?.id ?? [states, codes], () =>
    edited ? drawEditor(edited) : [files.map(drawFile), drawCodes(codes)],
  );

  const { source, cards, rolls } = { cards: [], rolls: [], ...describe(current) };
  const assignment = lookUp(current.choice).answer?.code;
  const desk = JSON.stringify({ assignment, source, cards, rolls });
  byId("workbook").href = address("pages/workbook", { desk, language: language() });
  byId("workbook").inert = !assignment;
}

/** @param {KeptFile} file */
function summaryOf({ id, correction }) {
  const answer = marked();
  if (!answer) return "";
  const count = answer.rows.filter(({ origin }) => origin === id).length;
  return answer.problems[id] ?? say(correction ? "file.corrected" : "file.count", { count });
}

/** @param {KeptFile} file */
function drawFile(file) {
  const name = html("b", {}, file.pasted ? say("paste.name") : file.name);
  const drop = async () => (await confirmed("drop_file")) && remove(file);
  return html(
    "li",
    { class: "kept-file" },
    html("p", {}, name, " ", html("small", {}, summaryOf(file))),
    file.pasted && action("paste.correct", () => startEditing(file)),
    action("file.remove", drop),
  );
}

/** @param {KeptCode[]} codes */
const drawCodes = (codes) =>
  codes.length > 0 &&
  html("li", { class: "kept-file" }, html("p", {}, say("codes.count", { count: codes.length })));

/** @param {KeptFile | null} file */
function startEditing(file) {
  editedId = file?.id ?? "";
  announce();
  byId("files").querySelector("textarea")?.focus();
}

/**
 * Pasted codes are edited in a box of their own, and stay as they were until she saves.
 * @param {KeptFile} file
 */
function drawEditor(file) {
  const box = html("textarea", { rows: 6, required: true, "aria-label": say("paste.name") });
  box.value = fromBase64(file.content);
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const problem = await take(lesson(), new Blob([box.value]), "", file);
    tell(byId("file-status"), problem, "trouble");
    if (!problem) startEditing(null);
  };
  const save = html("button", { class: "button primary" }, say("paste.save"));
  const buttons = html(
    "div",
    { class: "row" },
    save,
    action("paste.cancel", () => startEditing(null)),
  );
  return html(
    "li",
    { class: "kept-file" },
    html("form", { class: "stack", onsubmit }, box, buttons),
  );
}

/**
 * Stores a file in the lesson if the service can read it. Returns why not, or else "".
 * @param {Lesson} owner
 * @param {Blob} blob
 * @param {string} name Empty for pasted text.
 * @param {KeptFile | null} [replaced]
 */
async function take(owner, blob, name, replaced) {
  if (blob.size > facts.max_file_bytes) return say("file.too_large");
  const content = blob.size ? await inBase64(blob) : "";
  if (content === null) return say("file.unreadable");
  /** @type {KeptFile} */
  const file = { ...stamp(owner.id), kind: "file", name, pasted: !name, content, correction: null };
  const trial = {
    ...describe(owner),
    sheets: [],
    codes: [],
    overrides: [],
    files: [describeFile(file)],
  };
  const problem = await mark(trial).then(({ problems }) => problems[file.id], messageOf);
  if (problem) return problem;

  const kept = list("file", owner.id);
  if (!replaced && kept.some((each) => each.content === content)) return "";
  const namesake = name ? kept.findLast((each) => each.name === name) : null;
  const old = namesake && (await confirmed("replace")) ? namesake : replaced;
  const staying = kept.filter(({ id }) => id !== old?.id);
  const length = [...staying, file].reduce((sum, each) => sum + each.content.length, 0);
  if (staying.length >= facts.max_files || (length * 3) / 4 > facts.max_file_bytes + 2) {
    return say("file.too_many", { most: facts.max_files });
  }
  scrollToResults();
  if (old && find("file", old.id)) change(old, { content, correction: null });
  else add(file);
  return "";
}

/** @param {File[]} files */
async function takeFiles(files) {
  const owner = lesson();
  const problems = [];
  takePhotos(files.filter(isPhoto));
  for (const file of files.filter((each) => !isPhoto(each))) {
    if (await isFromPhone(file)) {
      await takeFromPhone(file);
      continue;
    }
    const saved = await savedIn(file);
    if (saved) {
      openSavedClass(saved);
      continue;
    }
    location.hash = "mark";
    tell(byId("file-status"), say("file.reading"));
    const problem = await take(owner, file, file.name);
    if (problem) problems.push(`${file.name}: ${problem}`);
  }
  tell(byId("file-status"), problems.join("\n"), "trouble");
}

/** @param {SubmitEvent} event */
async function takePasted(event) {
  event.preventDefault();
  const text = byId("pasted").value;
  if (isListOfLinks(text)) {
    const { said, unused } = await takeLinks(text);
    tell(byId("file-status"), said.join("\n"), unused.length ? "" : "good");
    const addedMeanwhile = byId("pasted").value.replace(text, "");
    byId("pasted").value = [...unused, addedMeanwhile].join("\n").trim();
    byId("file-status").scrollIntoView({ block: "nearest" });
    return;
  }
  const problem = await take(lesson(), new Blob([text]), "");
  tell(byId("file-status"), problem, "trouble");
  if (!problem) byId("pasted").value = "";
}

export function listenToFiles() {
  byId("paste").addEventListener("submit", takePasted);
  byId("file").addEventListener("change", async () => {
    await takeFiles([...byId("file").files]);
    byId("file").value = ""; // so that the same file, corrected, can be chosen again
  });
  // A file may be dropped anywhere: a near miss would otherwise replace the page with the file.
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      byId("drop").classList.toggle("over", type === "dragover");
      if (type === "drop") takeFiles([...event.dataTransfer.files]);
    });
  }
}
