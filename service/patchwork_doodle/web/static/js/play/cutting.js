// The scissors: pick a line on the patch, see it come apart, and keep one piece.

import { button, byId, fill, svg } from "../dom.js";
import { fabricOf } from "../fabrics.js";
import { guardScreen } from "../guard.js";
import { CELL, cellsOf, drawPatch, extent, picture } from "../patches.js";
import { ask } from "../server.js";
import { say } from "../words.js";
import { consult, session } from "./session.js";

const OVERHANG = 0.35; // of a cut's line, in cells

const dialog = byId("cutting");
const prompt = byId("cutting-prompt");
const options = byId("cutting-options");

/** The shape of the piece that the pupil keeps, or null if they think better of it. */
export async function chooseCut(shape, cardName) {
  const { rules } = session.view;
  let cuts = null;
  await consult(async () => ({ cuts } = await ask("cuts", { patch: shape, cut: rules.cut })));
  if (!cuts) return null;

  const cells = cellsOf(shape);
  const paint = fabricOf(cardName);
  let kept = null;

  const offerPiece = (piece, other) =>
    option(
      say("cut.piece", { count: piece.cells.length }),
      picture(cells, 4, drawPatch(other.cells, paint, "offcut"), drawPatch(piece.cells, paint)),
      () => {
        kept = piece.shape;
        dialog.close();
      },
    );
  const tryCut = ({ legal, violations, pieces: [one, other] }) => {
    if (legal) show(say("cut.keep"), [offerPiece(one, other), offerPiece(other, one)]);
    else prompt.textContent = violations[0].message;
  };
  const offerCut = (cut) =>
    option(
      say(`cut.${cut.axis}`, {
        line: cut.after + 1,
        first: cut.span[0] + 1,
        last: cut.span[1] + 1,
      }),
      picture(cells, Math.max(...extent(cells), 3) + 1, drawPatch(cells, paint), drawLine(cut)),
      () => tryCut(cut),
    );

  dialog.showModal();
  show(say("cut.where"), cuts.map(offerCut));
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  guardScreen();
  return kept;
}

function show(question, choices) {
  prompt.textContent = question;
  fill(options, choices).firstElementChild.focus();
  guardScreen();
}

const option = (name, content, onclick) =>
  button({ class: "small-card", "aria-label": name, onclick }, content);

function drawLine({ axis, after, span: [first, last] }) {
  const [from, to] = [first - OVERHANG, last + 1 + OVERHANG].map((place) => place * CELL);
  const across = (after + 1) * CELL;
  const d = `M${from} ${across}H${to}`;
  return svg(
    "g",
    // A vertical cut is a horizontal one with rows and columns swapped.
    { class: "cut-line", transform: axis === "vertical" && "matrix(0 1 1 0 0 0)" },
    svg("path", { d, class: "gap" }),
    svg("path", { d }),
    svg("use", { href: "#icon-cut", x: from - 16, y: across - 13, width: 26, height: 26 }),
  );
}
