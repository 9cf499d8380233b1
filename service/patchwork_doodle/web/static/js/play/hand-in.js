// Handing in, at the end or when the bell rings: as a QR code, a link, or the teacher's form.

import { byId, copyFrom, fill } from "../dom.js";
import { guardScreen } from "../guard.js";
import { handInLink } from "../hand-in-link.js";
import { drawQrCode } from "../qr-code.js";
import { say } from "../words.js";
import { change, close, hasBegun, session } from "./session.js";
import { setup } from "./setup.js";

const dialog = byId("handing-in");
const link = byId("hand-in-link");

export function listenToHandIn() {
  byId("hand-in").addEventListener("click", () => change(handIn));
  byId("leave").addEventListener("click", () => change(hasBegun(session.state) ? handIn : close));
  for (const id of ["next-player", "handed-in"]) {
    byId(id).addEventListener("click", () => change(close));
  }
  byId("back-to-quilt").addEventListener("click", () => dialog.close());
  byId("copy").addEventListener("click", async () => {
    byId("copied").textContent = say((await copyFrom(link)) ? "copied" : "copy_by_hand");
  });
  byId("share").hidden = !navigator.share;
  // Cancelling the share sheet rejects the promise, and needs no message.
  byId("share").addEventListener("click", () =>
    navigator.share({ url: link.value }).catch(() => {}),
  );
  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    clear();
    guardScreen();
  });
}

/** It asks the service nothing, so it works when the network has gone. */
function handIn() {
  const { name = "", game } = session.state;
  const { code, stage } = session.view;
  const words = stage === "end" ? "hand_in.finished" : "hand_in.unfinished";
  link.value = handInLink({ name, code });
  fill(byId("hand-in-qr"), drawQrCode(link.value));
  fill(byId("hand-in-title"), name);
  fill(byId("code"), code);
  fill(
    byId("hand-in-words"),
    say(setup.form ? "hand_in.by_form" : words, { count: game.turns.length }),
  );
  dialog.showModal();
  guardScreen();
  if (!setup.form) return;
  const form = new URL(setup.form.url);
  const answers = { [setup.form.name_field]: name, [setup.form.code_field]: code };
  // Microsoft's forms do not read a plus as a space.
  form.search =
    `${new URLSearchParams([...form.searchParams, ...Object.entries(answers)])}`.replaceAll(
      "+",
      "%20",
    );
  byId("open-form").href = form.href;
  byId("open-form").click();
}

/** Leave nothing in the page for the next child to find. */
function clear() {
  for (const id of ["hand-in-qr", "hand-in-title", "code", "copied"]) fill(byId(id));
  link.value = "";
  byId("open-form")?.removeAttribute("href");
}
