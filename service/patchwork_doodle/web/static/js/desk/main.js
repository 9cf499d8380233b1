// The teacher's page. Every change to the records draws the whole page again from them.

import { byId, html } from "../dom.js";
import { onLanguageChange } from "../words.js";
import { anyLesson, lessonOnArrival } from "./arrival.js";
import { askAgain, lookUp } from "./assignments.js";
import { listenToClass, renderClass } from "./class-view.js";
import { listenToCollecting, renderCollecting } from "./collecting/panel.js";
import { action, redraw } from "./controls.js";
import { listenToCopying, renderCopying } from "./copying.js";
import { listenToFiles, renderFiles } from "./files.js";
import { lesson, openLesson } from "./lessons.js";
import { listenToNewNames, renderNewNames } from "./new-names.js";
import { listenToOverrides, renderOverrides } from "./overrides.js";
import { renderOwners } from "./owners.js";
import { listenToPhotos, renderPhotos } from "./photos/panel.js";
import { openPending } from "./photos/pending.js";
import { listenToPicker, renderPicker } from "./picker.js";
import { listenToPlay, renderPlay } from "./play-step.js";
import { renderPupils } from "./pupils.js";
import { listenToReport } from "./report.js";
import { listenToResults, renderResults } from "./results.js";
import { listenToRules, renderRules } from "./rules-step.js";
import { listenToSaving, renderSaving } from "./saving.js";
import { find, onChange, openStore } from "./store.js";
import { listenToSwitcher, renderSwitcher } from "./switcher.js";
import { listenToTerm, renderTerm } from "./term.js";
import { renderUnfinished } from "./unfinished.js";

function render() {
  if (!find("lesson", lesson().id)) return replaceRemovedLesson();
  renderSwitcher();
  renderTrouble();
  renderRules();
  renderPlay();
  renderPicker();
  renderPhotos();
  renderCopying();
  renderResults();
  renderPupils();
  renderOwners();
  renderOverrides();
  renderUnfinished();
  renderFiles();
  renderCollecting();
  renderClass();
  renderNewNames();
  renderSaving();
  renderTerm();
}

/** Waits until this drawing is over, since opening or adding a lesson draws the page again. */
function replaceRemovedLesson() {
  queueMicrotask(() => find("lesson", lesson().id) || openLesson(anyLesson()));
}

function renderTrouble() {
  const { trouble } = lookUp(lesson().choice);
  redraw(byId("trouble"), trouble, () =>
    trouble ? [html("p", {}, trouble), action("try_again", askAgain, "")] : [],
  );
}

await openPending();
await openStore();
openLesson(await lessonOnArrival());
onChange(render);
onLanguageChange(render);
listenToSwitcher();
listenToRules();
listenToPlay();
listenToPicker();
listenToPhotos();
listenToCopying();
listenToResults();
listenToOverrides();
listenToReport();
listenToFiles();
listenToClass();
listenToNewNames();
listenToSaving();
listenToTerm();
listenToCollecting();
render();
byId("desk").hidden = false;
