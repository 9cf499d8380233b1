// The pictures on the printed deck and sheets.

import { byId, embedded, fill } from "./dom.js";
import { colourOf } from "./fabrics.js";
import { cardPicture, cellsOf, drawPatch, picture } from "./patches.js";
import "./words.js";

const EXAMPLE = ["##./#..", "..#/.##", ".../.../###"].map(cellsOf);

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
for (const element of document.querySelectorAll("[data-example]")) {
  const patches = EXAMPLE.map((cells, place) => drawPatch(cells, colourOf(place)));
  fill(element, picture(EXAMPLE.flat(), 3, patches));
}
byId("print").addEventListener("click", () => print());
