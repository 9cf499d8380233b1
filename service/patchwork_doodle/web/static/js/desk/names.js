// A class list as it is pasted: from a register, a spreadsheet or an email, one pupil a line.

/** @import { Person } from "./records.js" */

const EMAIL = /[^\s<>(),;"]+@[^\s<>(),;"]+/;
const INVISIBLE = /[\u200b\u200e\u200f\u2060\ufeff]/g;
const DATE = /\b\d{1,4}[/.-]\d{1,2}[/.-]\d{2,4}\b/g;
const ID = /^(?=.*\d)[\w.-]+$/;
const HEADINGS = new Set(
  `name names first last surname full pupil pupils student students email e mail address id number
  no n nr and nome nomi cognome alunno alunna alunni studente indirizzo matricola codice numero
  identificativo`.split(/\s+/),
);

/** @param {string} text */
export function readNames(text) {
  const lines = text
    .replace(INVISIBLE, "")
    .replace(/>\s*[,;]/g, ">\n") // the recipients of an email
    .split(/[\r\n]+/)
    .filter((line) => /[\p{L}\d]/u.test(line));
  const rows = lines.length && isHeading(lines[0]) ? lines.slice(1) : lines;
  return rows.map(readLine);
}

/** @param {string} line */
const isHeading = (line) =>
  (line.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).every((word) => HEADINGS.has(word));

/** @type {(line: string) => Person} */
function readLine(line) {
  const email = line.match(EMAIL)?.[0] ?? "";
  const rest = line
    .replace(email, "")
    .replace(DATE, "")
    .replace(/^\s*(?:[-•*]|[1-9]\d?[.)]?(?=[\s,;])|\d\d?[.)])[\s,;]*(?=.*\p{L})/u, ""); // its place
  const cells = rest
    .split(/[\t,;<>()"]+|\s+(?=\S*\d{3})/)
    .map((cell) => cell.trim().replace(/\s+/g, " "))
    .filter((cell) => /[\p{L}\d]/u.test(cell));
  const words = cells.filter((cell) => !ID.test(cell));
  const ids = cells.filter((cell) => ID.test(cell));
  // A register number, or an address, will do for a name.
  const name = words.join(" ") || ids.shift() || email;
  const idNumber = ids.find((id) => !/^\d[a-z]$/i.test(id)) ?? ""; // 2A is the class
  return { name: name.slice(0, 200), email: email.slice(0, 200), idNumber: idNumber.slice(0, 200) };
}
