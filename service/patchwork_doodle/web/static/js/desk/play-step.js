// The second step: the link and its QR code, the printouts and the projector.

import { byId, copyFrom, fill, html } from "../dom.js";
import { address, ask, request } from "../server.js";
import { project } from "../teacher/projector.js";
import { keptLanguage, say } from "../words.js";
import { isOnlyHere, playAddress, pupilsAddress } from "./addresses.js";
import { lookUp } from "./assignments.js";
import { download, messageOf, tell } from "./controls.js";
import { captionOf, changeLesson, lesson } from "./lessons.js";

const assignment = () => lookUp(lesson().choice).answer;

/** The buttons are disabled until the service has made the code, so no old link is given out. */
export function renderPlay() {
  const code = assignment()?.code ?? "";
  for (const offer of byId("play-step").querySelectorAll(".offer")) offer.inert = !code;
  const link = code && playAddress(code, lesson().form);
  if (byId("link").value !== link) {
    byId("link").value = link;
    byId("link-copied").textContent = "";
  }
  const query = { a: code, ...keptLanguage() };
  const caption = captionOf(lesson());
  byId("only-here").hidden = !isOnlyHere();
  byId("try-link").href = link;
  byId("link-code").textContent = inGroups(code);
  byId("print-sheets").href = address("teacher/sheets", { ...query, lesson: caption });
  byId("print-deck").href = address("teacher/deck", query);
}

/** @param {string} code */
const inGroups = (code) => code.replace(/.{4}(?=.)/g, "$& ");

/** Notes that the link was given out. Picked cards stay: it may be for one child who was away. */
function giveOut() {
  const given = assignment()?.code ?? null;
  changeLesson(({ source }) => ({ given, source: source === "unknown" ? "page" : source }));
}

async function showQrCode() {
  const code = assignment()?.code ?? "";
  giveOut();
  fill(byId("qr-code"));
  byId("qr-address").textContent = pupilsAddress("").replace(/^https?:\/\/|\/$/g, "");
  byId("qr-letters").textContent = inGroups(code);
  byId("qr").showModal();
  try {
    const { picture } = await ask("qr", { link: playAddress(code, lesson().form) });
    const drawn = new DOMParser().parseFromString(picture, "image/svg+xml").documentElement;
    fill(byId("qr-code"), html("div", { role: "img", "aria-label": say("qr.name") }, drawn));
  } catch (error) {
    fill(byId("qr-code"), messageOf(error));
  }
}

/** The service refuses an address that could not work from an LMS, and says why. */
async function downloadScorm() {
  tell(byId("scorm-trouble"));
  try {
    const wanted = { assignment: assignment()?.code, address: pupilsAddress("") };
    download(await (await request("scorm", wanted)).blob(), "patchwork-doodle-scorm.zip");
    giveOut();
  } catch (error) {
    tell(byId("scorm-trouble"), messageOf(error), "trouble");
  }
}

export function listenToPlay() {
  byId("scorm").addEventListener("click", downloadScorm);
  byId("link").addEventListener("copy", giveOut);
  byId("copy-link").addEventListener("click", async () => {
    giveOut();
    const isCopied = await copyFrom(byId("link"));
    byId("link-copied").textContent = say(isCopied ? "copied" : "copy_by_hand");
  });
  byId("show-qr").addEventListener("click", showQrCode);
  byId("close-qr").addEventListener("click", () => byId("qr").close());
  byId("project").addEventListener("click", () => {
    giveOut();
    project(assignment(), lesson().id);
  });
}
