// For a school that wants to measure the reader: its readings, and the teacher's corrections.

import { byId } from "../../dom.js";
import { say } from "../../words.js";
import { download, once } from "../controls.js";
import { lesson } from "../lessons.js";
import { claimedOf } from "../marking.js";
import { isSame } from "../records.js";
import { list } from "../store.js";

/** @import { Work } from "../records.js" */
/** @typedef {Pick<Work, "sheet" | "claims" | "doubts">} Version */

/** Each sheet as read and as corrected. One with open doubts is left out: it may still be wrong. */
const pairs = () =>
  list("sheet", lesson().id).flatMap((kept) =>
    kept.photo && !kept.doubts.length && !kept.absent
      ? [{ read: kept.photo, corrected: kept }]
      : [],
  );

export function renderMeasuring() {
  const settled = pairs();
  const corrected = settled.filter(
    ({ read, corrected: { sheet, claims } }) => !isSame([read.sheet, read.claims], [sheet, claims]),
  ).length;
  byId("measuring").hidden = !settled.length;
  byId("measured").textContent = say("photos.measure.count", { count: settled.length, corrected });
}

/** @type {(version: Version, place: number) => object} */
const submissionOf = ({ sheet, claims, doubts }, place) => ({
  id: `sheet ${place + 1}`,
  sheet,
  claimed: claimedOf(claims),
  doubts,
});

export function listenToMeasuring() {
  for (const version of /** @type {const} */ (["read", "corrected"])) {
    const save = () => {
      const submissions = pairs().map((pair, place) => submissionOf(pair[version], place));
      const content = JSON.stringify({ submissions });
      download(
        new Blob([content], { type: "application/json" }),
        `${lesson().date} ${version}.json`,
      );
    };
    byId(`save-${version}`).addEventListener("click", once(save));
  }
}
