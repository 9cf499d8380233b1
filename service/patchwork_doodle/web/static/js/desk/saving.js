// Saving a class to a file, opening one, and saying how safe the browser's own copy is.

import { byId } from "../dom.js";
import { say } from "../words.js";
import { download, once, tell } from "./controls.js";
import {
  className,
  hasWork,
  latestLesson,
  lessonsOf,
  ownClass,
  removeIfUnused,
} from "./lessons.js";
import { readClass, writeClass } from "./saved-class.js";
import { add, announce, family, isKept, list } from "./store.js";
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
 * What the browser already has of the class stays, unless the file's is newer.
 * @param {Blob} file
 */
export async function openSavedClass(file) {
  const read =
    file.size > MAX_BYTES ? "saving.foreign" : readClass(await file.text().catch(String));
  const group = typeof read === "string" ? undefined : read.find((each) => each.kind === "class");
  if (typeof read !== "string" && group) {
    add(...read);
    const left = ownClass();
    goTo(latestLesson(group), "class");
    if (left.id !== group.id) removeIfUnused(left);
  } else location.hash = "class";
  statusOf = ownClass().id;
  if (group) tell(byId("saving-status"), say("saving.opened", { name: className(group) }), "good");
  else tell(byId("saving-status"), say(read), "trouble");
  byId("saving-status").scrollIntoView({ block: "nearest" });
}

export function listenToSaving() {
  for (const each of document.querySelectorAll("button[value=save-class]")) {
    /** @type {HTMLElement} */ (each).addEventListener("click", once(save));
  }
  byId("open-class").addEventListener("click", () => byId("class-file").click());
  byId("class-file").addEventListener("change", async () => {
    const [file] = byId("class-file").files;
    if (file) await openSavedClass(file);
    byId("class-file").value = "";
  });
  addEventListener("beforeunload", (event) => {
    if (!isKept() && holdsAnything()) event.preventDefault();
  });
}
