// @ts-check
// Where the pupil is trying the patch. Nothing here is a rule: the service says where it fits and
// what turning it gives, and judges the turn when it is confirmed.

import { cellsOf, extent, holds, moved } from "../patches.js";
import { cellAt, clamp, SIDE } from "../quilt.js";

/** @import { Cell, Pose, State, View } from "./types.js" */
/** @typedef {{state: State, view: View}} Trial */

const MIDDLE = [SIDE / 2, SIDE / 2];
const NUDGE = 1.2; // how far, in cells, a patch that was just turned may slip to where it fits

/** @returns {Pose} */
export const newPose = () => ({ at: null, aim: null });

/** @param {Trial} trial */
export const orientationOf = ({ state, view }) =>
  view.orientations.find(({ shape }) => shape === state.pose.shape) ?? view.orientations[0];

/** @type {(trial: Trial) => Cell[]} */
export const previewCells = (trial) =>
  trial.state.pose.at ? cellsAt(trial, trial.state.pose.at) : [];

/** @param {Trial} trial */
export const fitsHere = (trial) => {
  const { at } = trial.state.pose;
  return at !== null && spots(trial).some((spot) => String(spot) === String(at));
};

/** @type {(trial: Trial, at: Cell) => void} */
export const moveTo = (trial, at) => {
  const { pose } = trial.state;
  const size = extent(cellsAt(trial, [0, 0]));
  pose.at = at.map((place, axis) => clamp(place, 0, SIDE - size[axis]));
  pose.aim = centre(previewCells(trial));
};

/** @type {(trial: Trial, way: Cell) => void} */
export const step = (trial, [down, right]) => {
  const { at } = trial.state.pose;
  moveTo(trial, at ? [at[0] + down, at[1] + right] : centredOn(trial, MIDDLE));
};

/**
 * Put the patch under a finger: where it fits, if it can cover that cell and fit.
 * @param {Trial} trial
 * @param {Cell} point
 */
export function dropOn(trial, point) {
  const covering = spots(trial).filter((at) => holds(cellsAt(trial, at), cellAt(point)));
  moveTo(trial, nearest(trial, covering, point) ?? centredOn(trial, point));
}

/**
 * @param {Trial} trial
 * @param {"turned" | "mirrored"} how
 */
export function flip(trial, how) {
  const { pose } = trial.state;
  const { aim } = pose;
  pose.shape = trial.view.orientations[orientationOf(trial)[how]].shape;
  pose.flipped = how;
  if (!aim) return;
  const close = spots(trial).filter((at) => distance(trial, at, aim) <= NUDGE);
  moveTo(trial, nearest(trial, close, aim) ?? centredOn(trial, aim));
  pose.aim = aim;
}

/** @type {(trial: Trial) => Cell[]} */
const spots = (trial) => cellsOf(orientationOf(trial).fits);

/** @type {(trial: Trial, at: Cell) => Cell[]} */
const cellsAt = (trial, [down, right]) => moved(cellsOf(orientationOf(trial).shape), [down, right]);

/** @type {(cells: Cell[]) => Cell} */
const centre = (cells) =>
  [0, 1].map((axis) => cells.reduce((sum, cell) => sum + cell[axis] + 0.5, 0) / cells.length);

/** @type {(trial: Trial, point: Cell) => Cell} */
const centredOn = (trial, point) =>
  centre(cellsAt(trial, [0, 0])).map((offset, axis) => Math.round(point[axis] - offset));

/** @type {(trial: Trial, at: Cell, point: Cell) => number} */
const distance = (trial, at, point) => {
  const [row, column] = centre(cellsAt(trial, at));
  return Math.hypot(row - point[0], column - point[1]);
};

/** @type {(trial: Trial, places: Cell[], point: Cell) => Cell | undefined} */
const nearest = (trial, places, point) =>
  [...places].sort((a, b) => distance(trial, a, point) - distance(trial, b, point))[0];
