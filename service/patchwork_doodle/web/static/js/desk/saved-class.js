// A class as a file: all its records, under the format's name and version.

import { upgraded, VERSION } from "./records.js";

/** @import { DeskRecord } from "./records.js" */
/** @typedef {(value: unknown) => boolean} Check */

const FORMAT = "patchwork-doodle-class";
const IN_A_REPORT = `<script type="application/json" id="${FORMAT}">`;

/** @type {Check} */
const text = (value) => typeof value === "string";
/** @type {Check} */
const flag = (value) => typeof value === "boolean";
const whole = Number.isInteger;
/** @type {(check: Check) => Check} */
const maybe = (check) => (value) => value === null || value === undefined || check(value);
/** @type {(...allowed: string[]) => Check} */
function oneOf(...allowed) {
  return (value) => allowed.includes(String(value));
}
/** @type {(check: Check, length?: number) => Check} */
const listOf = (check, length) => (value) =>
  Array.isArray(value) && value.length === (length ?? value.length) && value.every(check);
/** @type {(check: Check) => Check} */
const tableOf = (check) => (value) => value instanceof Object && Object.values(value).every(check);
/** @type {(fields: Record<string, Check>) => Check} */
const having = (fields) => (value) =>
  value instanceof Object &&
  Object.entries(fields).every(([name, check]) => check(Reflect.get(value, name)));

const STAMP = having({
  id: text,
  parent: maybe(text),
  created: whole,
  changed: whole,
  changedAt: maybe(tableOf(whole)),
});

const READING = {
  sheet: listOf(listOf(text, 9), 9),
  claims: listOf(maybe(whole), 5),
  doubts: listOf(having({ code: text, cells: maybe(listOf(listOf(whole, 2))) })),
};

/** Each kind's parent, and checks of the fields that are drawn. The service checks the rest. */
const KINDS = new Map(
  /** @type {[string, [string | undefined, Record<string, Check>]][]} */ ([
    ["class", [undefined, { name: text, pasted: maybe(text) }]],
    ["pupil", ["class", { name: text, email: text, idNumber: text }]],
    [
      "lesson",
      [
        "class",
        {
          date: (value) => /^\d{4}-\d\d-\d\d$/.test(String(value)),
          title: text,
          choice: having({
            seed: text,
            rules: having({
              mode: oneOf("classroom", "team", "table"),
              scoring: oneOf("square", "rectangle", "largest_rectangle"),
              actions: listOf(oneOf("shade", "cut", "neighbour", "repeat")),
            }),
            circle_size: oneOf("6", "8"),
            rubric: having({
              weights: tableOf(whole),
              bands: maybe(listOf(having({ name: text }))),
            }),
          }),
          given: maybe(text),
          form: maybe(text),
          source: oneOf("page", "picked", "unknown"),
          picks: tableOf(listOf((value) => /^(P\d+|[1-3])$/.test(String(value)))),
          lastTurn: maybe(whole),
          columnTitle: text,
        },
      ],
    ],
    [
      "sheet",
      [
        "lesson",
        {
          name: text,
          absent: flag,
          ...READING,
          photo: maybe(having({ ...READING, fingerprint: text, settled: listOf(text) })),
        },
      ],
    ],
    [
      "file",
      [
        "lesson",
        { name: text, pasted: flag, content: text, lastTurns: maybe(tableOf(maybe(whole))) },
      ],
    ],
    ["code", ["lesson", { name: text, code: text, lastTurn: maybe(whole) }]],
    [
      "override",
      [
        "lesson",
        { about: text, name: maybe(text), grade: maybe(whole), excused: flag, comment: text },
      ],
    ],
    ["match", ["lesson", { work: text, pupils: listOf(text) }]],
  ]),
);

/** @param {DeskRecord[]} records */
export const writeClass = (records) =>
  `${JSON.stringify({ format: FORMAT, version: VERSION, records })}\n`;

/**
 * A report that also holds a saved class, where no browser shows it.
 * @type {(report: string, saved: string) => string}
 */
export const withSavedClass = (report, saved) =>
  `${report}\n${IN_A_REPORT}${saved.replaceAll("<", "\\u003c")}</script>\n`;

/**
 * The saved class that a file's text is or holds, if any.
 * @param {string} text
 */
export function savedClassIn(text) {
  if (text.slice(0, 100).includes(`"${FORMAT}"`)) return text;
  return text.split(IN_A_REPORT)[1]?.split("</script>")[0];
}

/**
 * The records, the class's own first; or the key of a sentence that says why not.
 * @type {(content: string) => DeskRecord[] | string}
 */
export function readClass(content) {
  try {
    /** @type {{version: number, records: DeskRecord[]}} */
    const { version, records: saved } = JSON.parse(content);
    if (version > VERSION) return "saving.newer";
    const records = upgraded(saved);
    const kinds = new Map(records.map(({ id, kind }) => [id, kind]));
    const isSound = records.every((record) => {
      const [parent, fields] = KINDS.get(record.kind) ?? [];
      return (
        fields &&
        STAMP(record) &&
        having(fields)(record) &&
        kinds.get(record.parent ?? "") === parent
      );
    });
    if (version >= 1 && isSound && records[0].kind === "class") return records;
  } catch {
    // It is not JSON, or not a list of records.
  }
  return "saving.damaged";
}
