// The class's report, and its downloads. The service keeps nothing, so each is marked afresh.

import { byId, html } from "../dom.js";
import { ServiceError } from "../server.js";
import { language, say } from "../words.js";

const frame = byId("report");
const bestPlay = document.querySelector("[name=best_play]");

/** The marking on show, or on its way. */
let current = null;

export function tellTeacher(text, tone = "") {
  byId("marking").textContent = text;
  byId("marking").className = `notice ${tone}`;
  if (text) byId("marking").scrollIntoView({ block: "nearest" });
}

/** `describe` gives all that the marks depend on, and `fetch` posts that with a `format`. */
export async function showReport(describe, fetch) {
  const marking = (current = { describe, fetch, terms: describe(), key: keyOf(describe) });
  byId("results").hidden = true;
  const report = await obtain(marking, "html");
  if (!report || marking !== current) return;
  frame.srcdoc = await report.content.text();
  byId("results").hidden = false;
  byId("results").focus({ preventScroll: true });
}

/** A report must never stand beside rules, cards or sheets other than those that made it. */
export function dropStaleReport() {
  if (current && current.key === keyOf(current.describe)) return;
  current = null;
  byId("results").hidden = true;
  frame.removeAttribute("srcdoc");
  tellTeacher("");
}

const keyOf = (describe) => JSON.stringify([language(), describe()]);

async function obtain({ fetch, terms }, format) {
  tellTeacher(say("results.working"));
  try {
    const response = await fetch({ ...terms, format, best_play: bestPlay.checked });
    const content = await response.blob();
    tellTeacher("");
    return {
      content,
      name: response.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1],
    };
  } catch (error) {
    tellTeacher(error instanceof ServiceError ? error.message : say("unreachable"), "trouble");
    return null;
  }
}

function fitFrame() {
  const page = frame.contentDocument?.documentElement;
  if (page) frame.style.height = `${Math.ceil(page.getBoundingClientRect().height) + 24}px`;
}

/** Left alone, a link to a pupil's card would load this page into the frame. */
function followLink(event) {
  const hash = event.target.closest("a")?.getAttribute("href");
  if (!hash) return;
  event.preventDefault();
  frame.contentDocument.getElementById(hash.slice(1))?.scrollIntoView();
}

bestPlay.addEventListener("change", () => showReport(current.describe, current.fetch));
byId("downloads").addEventListener("click", async ({ target }) => {
  const format = target.closest("button")?.value;
  const file = format && (await obtain(current, format));
  if (!file) return;
  const href = URL.createObjectURL(file.content);
  html("a", { href, download: file.name ?? `${say("results.file_name")}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
});
byId("print-report").addEventListener("click", () => frame.contentWindow.print());
frame.addEventListener("load", () => {
  fitFrame();
  frame.contentDocument?.addEventListener("click", followLink);
  if (frame.srcdoc) byId("results").scrollIntoView();
});
addEventListener("resize", fitFrame);
