// The first page's picture: a quilt that sews itself.

import { byId, fill } from "./dom.js";
import { fabricOf } from "./fabrics.js";
import { drawPatch } from "./patches.js";
import { ALL_CELLS, layQuilt } from "./quilt.js";
import "./words.js";

const DESIGN = [
  "aabbbcddd",
  "aabeccccd",
  "feeeghhid",
  "ffeggghii",
  "fffjgkhhi",
  "ljjjkkmm.",
  "llj.knnmm",
  "olpp.nn..",
  "oopppn...",
];
const SEWING_MS = 110;

const letters = [...new Set(DESIGN.join("").replaceAll(".", ""))];
const [layer] = layQuilt(byId("quilt"), 1);

fill(
  layer,
  letters.map((letter, index) => {
    const cells = ALL_CELLS.filter(([row, column]) => DESIGN[row][column] === letter);
    const patch = drawPatch(cells, fabricOf(`P${index + 1}`));
    patch.style.animationDelay = `${index * SEWING_MS}ms`;
    return patch;
  }),
);
