// Hand-in links in pasted text. Each is filed just as if the teacher had opened it.

import { handInOf } from "../../hand-in-link.js";
import { say } from "../../words.js";
import { messageOf } from "../controls.js";
import { captionOf, lesson } from "../lessons.js";
import { takeHandIn } from "./panel.js";

const LINK_FRAGMENT = /#name=[^\s&]+&code=[\w-]+/g;

/** @param {string} text */
const handInsIn = (text) =>
  text.match(LINK_FRAGMENT)?.flatMap((each) => handInOf(each) ?? []) ?? [];

/**
 * Text with tabs is a table, whose other columns may say more about each pupil.
 * @param {string} text
 */
export const isListOfLinks = (text) => !text.includes("\t") && handInsIn(text).length > 0;

/**
 * Returns a sentence about each link, and the lines that were not used.
 * @type {(text: string) => Promise<{said: string[], unused: string[]}>}
 */
export async function takeLinks(text) {
  const [said, unused] = [new Set(), new Set()];
  const { id } = lesson();
  for (const line of text.split("\n").filter((each) => each.trim())) {
    const handIns = handInsIn(line);
    if (!handIns.length) unused.add(line);
    for (const handIn of handIns) {
      try {
        const sentence = await takeHandIn(handIn);
        said.add(lesson().id === id ? sentence : `${captionOf(lesson())}: ${sentence}`);
      } catch (error) {
        said.add(`${handIn.name}: ${messageOf(error)}`);
        unused.add(line);
      }
    }
  }
  if (unused.size) said.add(say("paste.unused"));
  return { said: [...said], unused: [...unused] };
}
