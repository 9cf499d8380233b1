// A report in a frame, on the teacher's page or in an LMS.

const SPARE_PIXELS = 24;

/**
 * Keeps the frame as tall as its report, and makes the report's links scroll to their place.
 * @param {HTMLIFrameElement} frame
 */
export function fitToReport(frame) {
  function resize() {
    const height = frame.contentDocument?.documentElement?.getBoundingClientRect().height;
    if (height) frame.style.height = `${Math.ceil(height) + SPARE_PIXELS}px`;
  }

  /**
   * By default, a link to a pupil's card would load the outer page into the frame.
   * @param {MouseEvent} event
   */
  function followLink(event) {
    const hash = /** @type {Element} */ (event.target).closest("a")?.getAttribute("href");
    if (!hash) return;
    event.preventDefault();
    frame.contentDocument?.getElementById(hash.slice(1))?.scrollIntoView();
  }

  function onLoad() {
    resize();
    frame.contentDocument?.addEventListener("click", followLink);
  }

  onLoad(); // it may have loaded before this script
  frame.addEventListener("load", onLoad);
  addEventListener("resize", resize);
}
