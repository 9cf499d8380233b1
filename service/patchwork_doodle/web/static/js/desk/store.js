// The desk's records, in memory for drawing and in IndexedDB for keeping.
//
// A change names only its own fields, and is applied to the stored record inside a transaction.
// So a tab never writes back what it merely remembered, and cannot undo another tab's work.

import { isSame, now, upgraded, VERSION } from "./records.js";
import { differenceOf, guardUntil, takeOver } from "./unsaved.js";

/** @import { DeskRecord, Edit, Kinds } from "./records.js" */

const NAME = "patchwork-doodle-desk";
const TABLE = "records";

/** @type {Map<string, DeskRecord>} */
const records = new Map();
/** @type {(() => void)[]} */
const listeners = [];
const otherTabs = new BroadcastChannel(NAME);
/** @type {IDBDatabase | null} */
let database = null;
/** Settles when every write so far has ended. */
let writing = Promise.resolve();

/** False if the browser refuses to store, or has run out of room. The page then works from memory. */
export const isKept = () => database !== null;

/** @param {() => void} listener */
export const onChange = (listener) => listeners.push(listener);

export function announce() {
  for (const listener of listeners) listener();
}

export async function openStore() {
  try {
    const opening = indexedDB.open(NAME, VERSION);
    opening.onupgradeneeded = ({ oldVersion }) => upgrade(opening, oldVersion);
    database = await resultOf(opening);
    database.onversionchange = database.onclose = giveUp;
    await reread();
  } catch {
    giveUp();
  }
  await saveWhatWasLeft();
}

/**
 * It runs in one transaction, so a tab that is closed half-way leaves the old version whole.
 * @type {(opening: IDBOpenDBRequest, oldVersion: number) => void}
 */
function upgrade({ result, transaction }, oldVersion) {
  if (!oldVersion) result.createObjectStore(TABLE, { keyPath: "id" });
  const table = /** @type {IDBTransaction} */ (transaction).objectStore(TABLE);
  const reading = table.getAll();
  reading.onsuccess = () => {
    table.clear();
    for (const record of upgraded(reading.result)) table.put(record);
  };
}

async function saveWhatWasLeft() {
  const edits = database ? takeOver() : [];
  if (edits.length) await write(edits);
}

/** @type {<K extends keyof Kinds>(kind: K, id: string | null) => Kinds[K] | undefined} */
export function find(kind, id) {
  const record = records.get(id ?? "");
  return record?.kind === kind ? /** @type {Kinds[typeof kind]} */ (record) : undefined;
}

/**
 * Oldest first.
 * @type {<K extends keyof Kinds>(kind: K, parent?: string | null) => Kinds[K][]}
 */
export function list(kind, parent) {
  const found = [...records.values()]
    .filter((record) => record.kind === kind && (parent === undefined || record.parent === parent))
    .sort((one, other) => one.created - other.created);
  return /** @type {Kinds[typeof kind][]} */ (found);
}

/**
 * A record, and all that belongs to it.
 * @type {(record: DeskRecord) => DeskRecord[]}
 */
export function family(record) {
  const children = [...records.values()].filter(({ parent }) => parent === record.id);
  return [record, ...children.flatMap(family)];
}

/**
 * Of two records with one id, the one that was changed last stays.
 * @param {DeskRecord[]} added
 */
export function add(...added) {
  return write(
    added.map((record) => [
      record.id,
      (old) => (old && old.changed >= record.changed ? old : record),
    ]),
  );
}

/**
 * Stores the record in place of any with its id, unless that one is to be kept.
 * @template {DeskRecord} R
 * @param {R} record
 * @param {(old: R) => boolean} [keeps]
 */
export function put(record, keeps = () => false) {
  return write([[record.id, (old) => (old && keeps(/** @type {R} */ (old)) ? old : record)]]);
}

/**
 * Give a function where the new fields depend on the old ones.
 * @template {DeskRecord} R
 * @param {R} record
 * @param {Partial<R> | ((old: R) => Partial<R>)} fields
 */
export function change({ id }, fields) {
  const changed = now();
  /** @type {Edit} */
  const edit = (old) => {
    if (!old) return undefined;
    const own = typeof fields === "function" ? fields(/** @type {R} */ (old)) : fields;
    return { ...old, ...own, changed };
  };
  return write([[id, edit]]);
}

/** @param {DeskRecord} record */
export const remove = (record) => write(family(record).map(({ id }) => [id, () => undefined]));

/** @param {[string, Edit][]} edits */
function write(edits) {
  const differences = edits.map(([id, edit]) => {
    const old = records.get(id);
    remember(id, edit(old));
    return differenceOf(id, old, records.get(id));
  });
  const ids = edits.map(([id]) => id);
  const saved = keep(edits).catch(giveUp);
  guardUntil(differences, saved);
  writing = Promise.all([writing, saved]).then(() => {
    otherTabs.postMessage(ids);
    reread(ids).catch(giveUp);
  });
  announce();
  return writing;
}

/** @param {[string, Edit][]} edits */
async function keep(edits) {
  if (!database) return;
  const transaction = database.transaction(TABLE, "readwrite");
  const table = transaction.objectStore(TABLE);
  for (const [id, edit] of edits) {
    const reading = table.get(id);
    reading.onsuccess = () => {
      const record = edit(reading.result);
      if (record) table.put(record);
      else table.delete(id);
    };
  }
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = reject;
  });
}

/**
 * @param {string[]} [ids] By default, everything.
 * @returns {Promise<void>}
 */
async function reread(ids) {
  const before = writing;
  await before;
  if (!database) return;
  const table = database.transaction(TABLE).objectStore(TABLE);
  /** @type {(DeskRecord | undefined)[]} */
  const found = await (ids
    ? Promise.all(ids.map((id) => resultOf(table.get(id))))
    : resultOf(table.getAll()));
  if (writing !== before) return reread(ids); // what was read is already out of date
  const stored = new Map(found.flatMap((record) => (record ? [[record.id, record]] : [])));
  const stale = (ids ?? [...records.keys(), ...stored.keys()]).filter(
    (id) => !isSame(records.get(id), stored.get(id)),
  );
  for (const id of stale) remember(id, stored.get(id));
  if (stale.length) announce();
}

/** @type {(id: string, record: DeskRecord | undefined) => void} */
function remember(id, record) {
  if (record) records.set(id, record);
  else records.delete(id);
}

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function giveUp() {
  database?.close();
  database = null;
  announce();
}

otherTabs.addEventListener("message", ({ data }) => reread(data).catch(giveUp));
addEventListener("storage", saveWhatWasLeft);
addEventListener("pageshow", saveWhatWasLeft);
// A tab that the browser put to sleep has missed its messages.
document.addEventListener("visibilitychange", () => document.hidden || reread().catch(giveUp));
