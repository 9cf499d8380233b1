// The report's frame, and printing the report whole.

import { byId, html } from "../dom.js";
import { fitToReport } from "../report-frame.js";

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

/**
 * A browser prints a frame like a picture, with page breaks through the pupils' cards. So while
 * it prints, the report's own elements replace the page's.
 */
function replacePageWithReport() {
  if (restore || !frame.srcdoc || frame.closest("[inert]")) return;
  const report = new DOMParser().parseFromString(frame.srcdoc, "text/html");
  const sheets = [...document.styleSheets];
  const parts = /** @type {HTMLElement[]} */ ([...document.body.children]);
  const styles = [...report.querySelectorAll("style")];
  const reportParts = [
    ...styles.map((style) => html("style", {}, style.textContent)),
    ...report.body.children,
  ];
  /** @param {boolean} isHidden */
  const hidePage = (isHidden) => {
    for (const sheet of sheets) sheet.disabled = isHidden;
    for (const part of parts) part.style.display = isHidden ? "none" : "";
  };
  const { scrollY } = window;
  hidePage(true);
  document.body.prepend(...reportParts);
  restore = () => {
    for (const part of reportParts) part.remove();
    hidePage(false);
    scrollTo(0, scrollY);
    restore = null;
  };
}

export function listenToReport() {
  byId("print-report").addEventListener("click", () => frame.contentWindow?.print());
  fitToReport(frame);
  addEventListener("beforeprint", replacePageWithReport);
  addEventListener("afterprint", () => restore?.());
}
