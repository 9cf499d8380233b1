// The report's frame, and printing the report whole.

import { byId, html } from "../dom.js";

/** @type {HTMLIFrameElement} */
const frame = byId("report");
/** @type {(() => void) | null} Puts the page back after printing. */
let restore = null;

/** @param {string} report A whole document, or nothing. */
export function showReport(report) {
  if (frame.srcdoc === report) return;
  if (report) frame.srcdoc = report;
  else frame.removeAttribute("srcdoc");
}

function fitFrame() {
  const page = frame.contentDocument?.documentElement;
  if (page) frame.style.height = `${Math.ceil(page.getBoundingClientRect().height) + 24}px`;
}

/**
 * Left alone, a link to a pupil's card would load this page into the frame.
 * @param {MouseEvent} event
 */
function followLink(event) {
  const hash = /** @type {Element} */ (event.target).closest("a")?.getAttribute("href");
  if (!hash) return;
  event.preventDefault();
  frame.contentDocument?.getElementById(hash.slice(1))?.scrollIntoView();
}

/** A browser slices a frame like a picture, through the cards. So the report takes the page over. */
function lendPage() {
  if (restore || !frame.srcdoc || frame.closest("[inert]")) return;
  const report = new DOMParser().parseFromString(frame.srcdoc, "text/html");
  const sheets = [...document.styleSheets];
  const parts = /** @type {HTMLElement[]} */ ([...document.body.children]);
  const styles = [...report.querySelectorAll("style")];
  const guests = [
    ...styles.map((style) => html("style", {}, style.textContent)),
    ...report.body.children,
  ];
  /** @param {boolean} isLent */
  const lend = (isLent) => {
    for (const sheet of sheets) sheet.disabled = isLent;
    for (const part of parts) part.style.display = isLent ? "none" : "";
  };
  const { scrollY } = window;
  lend(true);
  document.body.prepend(...guests);
  restore = () => {
    for (const guest of guests) guest.remove();
    lend(false);
    scrollTo(0, scrollY);
    restore = null;
  };
}

export function listenToReport() {
  byId("print-report").addEventListener("click", () => frame.contentWindow?.print());
  frame.addEventListener("load", () => {
    fitFrame();
    frame.contentDocument?.addEventListener("click", followLink);
    frame.contentDocument?.addEventListener("toggle", fitFrame, true);
  });
  addEventListener("resize", fitFrame);
  addEventListener("beforeprint", lendPage);
  addEventListener("afterprint", () => restore?.());
}
