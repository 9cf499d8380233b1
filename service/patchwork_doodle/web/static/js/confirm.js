// A question with two answers. The browser's own is blocked in frames, and hard for a child.

import { button, html } from "./dom.js";
import { guardScreen } from "./guard.js";
import { say } from "./words.js";

/** The topic has the texts `question`, `yes` and `no`. No is the safe answer, and closing is a no. */
export function confirmed(topic) {
  const answer = (value, className) =>
    button(
      { class: className, value, autofocus: value === "no", onclick: () => dialog.close(value) },
      say(`${topic}.${value}`),
    );
  const dialog = html(
    "dialog",
    { class: "panel question", "aria-labelledby": "question" },
    html("h2", { id: "question" }, say(`${topic}.question`)),
    html("div", { class: "row" }, answer("no", "button primary"), answer("yes", "button")),
  );
  document.body.append(dialog);
  dialog.showModal();
  guardScreen();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      guardScreen();
      resolve(dialog.returnValue === "yes");
    });
  });
}
