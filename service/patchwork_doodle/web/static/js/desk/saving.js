// Saving a class to a file, opening one, and saying how safe the browser's own copy is.

import { byId } from "../dom.js";
import { ask } from "../server.js";
import { facts } from "../teacher/choice.js";
import { say } from "../words.js";
import { download, fromBase64, inBase64, once, tell } from "./controls.js";
import {
  className,
  hasWork,
  latestLesson,
  lesson,
  lessonsOf,
  ownClass,
  removeIfUnused,
} from "./lessons.js";
import { readClass, savedClassIn, writeClass } from "./saved-class.js";
import { add, announce, family, find, isKept, list } from "./store.js";
import { goTo, view } from "./switcher.js";

const MAX_BYTES = 64 * 2 ** 20;

/** @type {boolean | undefined} Whether the browser has promised not to clear the desk by itself. */
let isPromised;
let statusOf = "";

const holdsAnything = () => list("pupil").length > 0 || lessonsOf().some(hasWork);

export function renderSaving() {
  if (isPromised === undefined && holdsAnything()) {
    isPromised = false;
    navigator.storage?.persist?.().then((answer) => {
      isPromised = answer;
      announce();
    });
  }
  if (statusOf !== ownClass().id) tell(byId("saving-status"));
  byId("save-copy").hidden = view() === "class"; // which has that button already
  byId("not-kept").hidden = isKept();
  byId("may-be-cleared").hidden = !isKept() || isPromised !== false;
}

function save() {
  const group = ownClass();
  const content = new Blob([writeClass(family(group))], { type: "application/json" });
  download(content, `${className(group)}.patchwork.json`);
}

/**
 * The open lesson as a saved class of its own: its work, its class and the class list.
 * @returns {string}
 */
export function savedLesson() {
  const group = ownClass();
  return writeClass([{ ...group, pasted: "" }, ...list("pupil", group.id), ...family(lesson())]);
}

/**
 * The saved class that a file is, or that a downloaded report or Excel gradebook holds.
 * @type {(file: Blob) => Promise<string | undefined>}
 */
export async function savedIn(file) {
  if (file.size > MAX_BYTES) return undefined;
  const text = await file.text().catch(String);
  if (!text.startsWith("PK")) return savedClassIn(text);
  const content = file.size <= facts.max_file_bytes && (await inBase64(file));
  if (!content) return undefined;
  return ask("saved-lesson", { content })
    .then(({ saved }) => (saved ? fromBase64(saved) : undefined))
    .catch(() => undefined);
}

/**
 * Merges a saved class into the browser's copy. Each field keeps its newer value.
 * @param {string | undefined} saved
 */
export function openSavedClass(saved) {
  const read = saved ? readClass(saved) : "saving.foreign";
  const group = typeof read === "string" ? undefined : read.find((each) => each.kind === "class");
  if (typeof read !== "string" && group) {
    add(...read);
    const left = ownClass();
    const lessons = read.filter(({ kind }) => kind === "lesson");
    const only = lessons.length === 1 ? find("lesson", lessons[0].id) : undefined;
    goTo(only ?? latestLesson(group), "class");
    if (left.id !== group.id) removeIfUnused(left);
  } else location.hash = "class";
  statusOf = ownClass().id;
  if (typeof read === "string") tell(byId("saving-status"), say(read), "trouble");
  else {
    const count = read.filter(({ kind }) => kind === "lesson").length;
    const opened = say("saving.opened", { name: className(ownClass()), count });
    tell(byId("saving-status"), opened, "good");
  }
  byId("saving-status").scrollIntoView({ block: "nearest" });
}

export function listenToSaving() {
  for (const each of document.querySelectorAll("button[value=save-class]")) {
    /** @type {HTMLElement} */ (each).addEventListener("click", once(save));
  }
  byId("open-class").addEventListener("click", () => byId("class-file").click());
  byId("class-file").addEventListener("change", async () => {
    const [file] = byId("class-file").files;
    if (file) openSavedClass(await savedIn(file));
    byId("class-file").value = "";
  });
  addEventListener("beforeunload", (event) => {
    if (!isKept() && holdsAnything()) event.preventDefault();
  });
}
