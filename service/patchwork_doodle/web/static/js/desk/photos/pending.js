// Stores unfinished work on photos: files to read, questions for the teacher, and their pictures.
//
// It has a database apart from the desk's, so that no picture goes into a saved class. A tab reads
// it once, when it opens. Each item is removed when it is settled.

import { find, isKept } from "../store.js";

/** @import { Question } from "./questions.js" */
/** @import { Order } from "./queue.js" */
/** @import { Pictures } from "./sheet-pictures.js" */
/**
 * @typedef {{id: string, lessonId: string}} Owned
 * @typedef {Owned & {kind: "file", created: number} & Order} WaitingFile
 * @typedef {Owned & {kind: "progress", pagesRead: number}} Progress Through a file of many pages.
 * @typedef {Owned & {kind: "pictures", pictures: Pictures}} SheetPictures Under the sheet's id.
 * @typedef {Owned & {kind: "answer"}} Answer Her yes to a question, for a whole lesson.
 * @typedef {WaitingFile | Progress | SheetPictures | Answer | Question} Item
 */

const NAME = "patchwork-doodle-photos";
const TABLE = "pending";

/** @type {Map<string, Item>} */
const items = new Map();
/** @type {Set<string>} Items that are only in memory: not yet written, or refused by the browser. */
const unsaved = new Set();
/** @type {Promise<unknown>} Settles when every transaction so far has ended. */
let latest = Promise.resolve();

/** Call it before the desk is opened, so that the desk has every sheet that an item belongs to. */
export async function openPending() {
  /** @type {Item[]} */
  const stored = await transact((table) => table.getAll()).catch(() => []);
  for (const item of stored) items.set(item.id, item);
}

/** @type {<K extends Item["kind"]>(...kinds: K[]) => Extract<Item, {kind: K}>[]} */
export const pending = (...kinds) =>
  /** @type {never[]} */ ([...items.values()].filter(({ kind }) => kinds.some((k) => k === kind)));

/** @param {string} id */
export const isPending = (id) => items.has(id);

/** Whether closing the tab now would lose a file or a question. */
export const hasUnsaved = () => [...unsaved].some((id) => items.get(id)?.kind !== "pictures");

/** @param {Item} item */
export function hold(item) {
  items.set(item.id, item);
  unsaved.add(item.id);
  transact((table) => table.put(item)).then(
    () => unsaved.delete(item.id),
    () => {}, // it stays in memory, and the page warns before it is closed
  );
}

/** @param {string[]} ids */
export function release(...ids) {
  for (const id of ids.filter(isPending)) {
    items.delete(id);
    unsaved.delete(id);
    transact((table) => table.delete(id)).catch(() => {});
  }
}

/**
 * Whether another tab has settled an item since this one was opened.
 * @param {string} id
 */
export async function isSettledElsewhere(id) {
  const count = await transact((table) => table.count(id)).catch(() => 1);
  return !count && !unsaved.has(id);
}

/** Deletes the items of removed lessons, unless the store failed and all only look removed. */
export function releaseRemovedLessons() {
  const orphans = [...items.values()].filter(({ lessonId }) => !find("lesson", lessonId));
  if (isKept()) release(...orphans.map(({ id }) => id));
}

/**
 * Runs transactions one at a time, each on a new connection, since Safari closes idle ones.
 * @type {<T>(ask: (table: IDBObjectStore) => IDBRequest<T>) => Promise<T>}
 */
function transact(ask) {
  const answer = latest.then(async () => {
    const database = await connect();
    try {
      const transaction = database.transaction(TABLE, "readwrite");
      const request = ask(transaction.objectStore(TABLE));
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = reject;
      });
      return request.result;
    } finally {
      database.close();
    }
  });
  latest = answer.catch(() => {});
  return answer;
}

/** @returns {Promise<IDBDatabase>} */
const connect = () =>
  new Promise((resolve, reject) => {
    const opening = indexedDB.open(NAME, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE, { keyPath: "id" });
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = reject;
  });
