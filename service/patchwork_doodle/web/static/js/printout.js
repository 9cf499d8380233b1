// The pictures on the printed deck and sheets.

import { byId, embedded, fill } from "./dom.js";
import { fabricOf } from "./fabrics.js";
import { cardPicture, cellsOf, drawPatch, label, picture } from "./patches.js";
import "./words.js";

const EXAMPLE = { card: "P2", cells: cellsOf("##/#."), turn: 3 };

const { deck, start_deck: startDeck } = embedded("facts");

for (const element of document.querySelectorAll("[data-card]")) {
  fill(
    element,
    cardPicture(
      [...deck, ...startDeck].find(({ name }) => name === element.dataset.card),
      5,
    ),
  );
}
for (const element of document.querySelectorAll("[data-numbered]")) {
  const { card, cells, turn } = EXAMPLE;
  const numbers = cells.map((cell) => label(cell, turn, "count"));
  fill(element, picture(cells, 2, drawPatch(cells, fabricOf(card)), numbers));
}
byId("print").addEventListener("click", () => print());
