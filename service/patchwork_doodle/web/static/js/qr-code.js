// A QR code (ISO/IEC 18004), drawn in the browser so that a child's name stays on her device.
// It uses byte mode and the lowest level of error correction, which suits a screen.

import { range, svg } from "./dom.js";

/** @typedef {(boolean | undefined)[][]} Modules Dark is true. Undefined is still free for data. */

// By version, from 1: the number of blocks, and the check bytes in each. Version 25 holds 1,273 bytes.
const BLOCK_COUNTS = [1, 1, 1, 1, 1, 2, 2, 2, 2, 4, 4, 4, 4, 4, 6, 6, 6, 6, 7, 8, 8, 9, 9, 10, 12];
const CHECK_LENGTHS = [
  7, 10, 15, 20, 26, 18, 20, 24, 30, 18, 20, 24, 26, 30, 22, 24, 28, 30, 28, 28, 28, 28, 30, 30, 26,
];
const MARGIN = 4;
const BYTE_MODE = 0b0100;
const PADDING = [0xec, 0x11];
const FORMAT = 0b111011111000100; // level L and mask 0, with their check bits
const VERSION_GENERATOR = 0x1f25;
const FIELD_GENERATOR = 0x11d;

/** @param {string} text */
export function drawQrCode(text) {
  const rows = qrModules(text);
  const side = rows.length + 2 * MARGIN;
  const squares = rows.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x + MARGIN} ${y + MARGIN}h1v1h-1z` : "")),
  );
  return svg(
    "svg",
    { viewBox: `0 0 ${side} ${side}`, "shape-rendering": "crispEdges" },
    svg("rect", { width: side, height: side, fill: "#fff" }),
    svg("path", { d: squares.join("") }),
  );
}

/** @param {string} text */
function qrModules(text) {
  const bytes = [...new TextEncoder().encode(text)];
  for (const [index, blockCount] of BLOCK_COUNTS.entries()) {
    const version = index + 1;
    const modules = fixedPatterns(version);
    const places = dataPlaces(modules);
    const room = (places.length >> 3) - blockCount * CHECK_LENGTHS[index];
    const header = bitsOf(BYTE_MODE, 4) + bitsOf(bytes.length, version < 10 ? 8 : 16);
    const data = bytesOf(`${header}${bytes.map((byte) => bitsOf(byte, 8)).join("")}0000`);
    if (data.length > room) continue;
    data.push(...range(room - data.length).map((place) => PADDING[place % 2]));
    const bits = withCheckBytes(data, blockCount, CHECK_LENGTHS[index])
      .map((byte) => bitsOf(byte, 8))
      .join("");
    for (const [place, [y, x]] of places.entries()) {
      modules[y][x] = (bits[place] === "1") !== ((y + x) % 2 === 0); // mask 0 is a chessboard
    }
    return modules;
  }
  throw new RangeError("The text is too long for a QR code.");
}

/** @type {(number: number, length: number) => string} */
const bitsOf = (number, length) => number.toString(2).padStart(length, "0");

/** @param {string} bits */
const bytesOf = (bits) => (bits.match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2));

/**
 * All but the data: timing lines, finder and alignment squares, the format and the version.
 * @param {number} version
 * @returns {Modules}
 */
function fixedPatterns(version) {
  const size = 17 + 4 * version;
  const modules = range(size).map(() => Array(size).fill(undefined));
  /** @type {(y: number, x: number, rings: boolean[]) => void} The rings go from the centre out. */
  const drawRings = (y, x, rings) => {
    const steps = range(2 * rings.length - 1).map((step) => step - rings.length + 1);
    for (const down of steps.filter((step) => modules[y + step])) {
      for (const right of steps.filter((step) => x + step in modules)) {
        modules[y + down][x + right] = rings[Math.max(Math.abs(down), Math.abs(right))];
      }
    }
  };
  const finder = [true, true, false, true, false];
  drawRings(3, 3, finder);
  drawRings(3, size - 4, finder);
  drawRings(size - 4, 3, finder);
  const centres = alignmentCentres(version, size);
  for (const y of centres) {
    for (const x of centres) if (modules[y][x] === undefined) drawRings(y, x, [true, false, true]);
  }
  for (let place = 8; place < size - 8; place += 1) {
    modules[6][place] = modules[place][6] = place % 2 === 0;
  }
  for (const bit of range(15)) {
    const isDark = Boolean((FORMAT >> bit) & 1);
    modules[bit < 6 ? bit : bit < 8 ? bit + 1 : size - 15 + bit][8] = isDark;
    modules[8][bit < 8 ? size - 1 - bit : bit === 8 ? 7 : 14 - bit] = isDark;
  }
  modules[size - 8][8] = true;
  for (const bit of version < 7 ? [] : range(18)) {
    const [near, far] = [Math.floor(bit / 3), size - 11 + (bit % 3)];
    modules[near][far] = modules[far][near] = Boolean((versionBits(version) >> bit) & 1);
  }
  return modules;
}

/** @type {(version: number, size: number) => number[]} */
function alignmentCentres(version, size) {
  if (version === 1) return [];
  const gaps = Math.floor(version / 7) + 1;
  const step = 2 * Math.ceil((size - 13) / gaps / 2);
  return [6, ...range(gaps).map((gap) => size - 7 - gap * step)];
}

/** @param {number} version */
function versionBits(version) {
  let remainder = version << 12;
  for (let shift = 5; shift >= 0; shift -= 1) {
    if (remainder >> (shift + 12)) remainder ^= VERSION_GENERATOR << shift;
  }
  return (version << 12) | remainder;
}

/**
 * The free modules in the order of the data: up and down pairs of columns, from the right.
 * @param {Modules} modules
 */
function dataPlaces(modules) {
  const lines = range(modules.length);
  const columns = lines.filter((x) => x !== 6).reverse();
  return range(columns.length / 2)
    .flatMap((pair) =>
      (pair % 2 ? lines : [...lines].reverse()).flatMap((y) =>
        columns.slice(2 * pair, 2 * pair + 2).map((x) => [y, x]),
      ),
    )
    .filter(([y, x]) => modules[y][x] === undefined);
}

/** @type {(data: number[], blockCount: number, checkLength: number) => number[]} */
function withCheckBytes(data, blockCount, checkLength) {
  const rest = [...data];
  // Where the data does not divide evenly, the later blocks are a byte longer.
  const blocks = range(blockCount).map((block) =>
    rest.splice(0, Math.floor(rest.length / (blockCount - block))),
  );
  const checks = blocks.map((block) => reedSolomon(block, checkLength));
  return [...interleave(blocks), ...interleave(checks)];
}

/** @param {number[][]} blocks */
const interleave = (blocks) =>
  range(blocks[blocks.length - 1].length).flatMap((place) =>
    blocks.flatMap((block) => block.slice(place, place + 1)),
  );

/** @type {(block: number[], length: number) => number[]} */
function reedSolomon(block, length) {
  let generator = [1];
  for (let root = 1; generator.length <= length; root = multiply(root, 2)) {
    const previous = generator;
    generator = [...previous, 0].map((term, at) => term ^ multiply(previous[at - 1] ?? 0, root));
  }
  let remainder = Array(length).fill(0);
  for (const byte of block) {
    const factor = byte ^ remainder[0];
    remainder = [...remainder.slice(1), 0].map(
      (term, at) => term ^ multiply(generator[at + 1], factor),
    );
  }
  return remainder;
}

/** @type {(one: number, other: number) => number} In the field of 256 elements. */
function multiply(one, other) {
  let product = 0;
  for (let bit = 7; bit >= 0; bit -= 1) {
    product =
      (product << 1) ^ (product >> 7 ? FIELD_GENERATOR : 0) ^ ((other >> bit) & 1 ? one : 0);
  }
  return product;
}
