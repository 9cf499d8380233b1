// Every card is cut from a fabric of its own: one of twelve colours, with one of six prints.

import { byId, fill, range, svg } from "./dom.js";

const COLOURS = [
  "#ef5b5b",
  "#ffc233",
  "#2fb5a8",
  "#9b6fdc",
  "#ff8c42",
  "#4a9de8",
  "#f57fb4",
  "#7cc04b",
  "#5b6ee1",
  "#d94f8e",
  "#35c2e0",
  "#c98a4b",
];
const TILE = 20;

const dot = (cx, cy, r) => svg("circle", { cx, cy, r });
const path = (d, attributes) => svg("path", { d, ...attributes });

const PRINTS = [
  () => [dot(5, 5, 2.6), dot(15, 15, 2.6)],
  () => [path("M0 0h10v20H0z", { opacity: 0.45 }), path("M0 0h20v10H0z", { opacity: 0.45 })],
  () =>
    [
      [10, 6],
      [13.8, 8.8],
      [12.4, 13.2],
      [7.6, 13.2],
      [6.2, 8.8],
    ].map((at) => dot(...at, 2.1)),
  () => [
    path("M0 15L15 0h5L0 20zM15 20l5-5v5zM0 5l5-5h5L0 10zM5 20L20 5v5L10 20z", { opacity: 0.6 }),
  ],
  () => [path("M10 15C2 10 6 3 10 7.5C14 3 18 10 10 15z")],
  () => [path("M10 3.5l1.9 4.3 4.6.4-3.5 3.1 1 4.6-4-2.4-4 2.4 1-4.6-3.5-3.1 4.6-.4z")],
];
const FABRIC_COUNT = COLOURS.length * 2;

/** The paint for a card such as `P7` or `S3`, or for a cell that was shaded. */
export function fabricOf(name) {
  if (name === "shade") return "url(#fabric-shade)";
  return `url(#fabric-${(Number(name.slice(1)) - 1) % FABRIC_COUNT})`;
}

export const colourOf = (number) => COLOURS[number % COLOURS.length];

function fabric(id, colour, print) {
  return svg(
    "pattern",
    { id: `fabric-${id}`, width: TILE, height: TILE, patternUnits: "userSpaceOnUse" },
    svg("rect", { x: -1, y: -1, width: TILE + 2, height: TILE + 2, fill: colour }),
    svg("g", { fill: "#fff", opacity: 0.45 }, print()),
  );
}

fill(
  byId("fabrics"),
  range(FABRIC_COUNT).map((number) => {
    const print = (number + 3 * Math.floor(number / COLOURS.length)) % PRINTS.length;
    return fabric(number, colourOf(number), PRINTS[print]);
  }),
  fabric("shade", "#39427a", PRINTS.at(-1)),
);
