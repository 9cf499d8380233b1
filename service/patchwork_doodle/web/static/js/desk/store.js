// The desk's records, in memory for drawing and in IndexedDB for keeping.
//
// A change names only its own fields, and is applied to the stored record inside a transaction.
// So a tab never writes back a stale copy, and cannot undo another tab's work.

import { isSame, merged, now, upgraded, VERSION, withFields } from "./records.js";
import { differenceOf, guardUntil, takeOver } from "./unsaved.js";

/** @import { DeskRecord, Edit, Kinds } from "./records.js" */

const NAME = "patchwork-doodle-desk";
const TABLE = "records";

/** @type {Map<string, DeskRecord>} */
const records = new Map();
/** @type {(() => void)[]} */
const listeners = [];
const otherTabs = new BroadcastChannel(NAME);
/** @type {Promise<IDBDatabase> | null} */
let connection = null;
/** @type {{edits: [string, Edit][], onSaved: () => void}[]} What the database lacks, oldest first. */
const pending = [];
/** Settles when every write so far has ended. */
let writing = Promise.resolve();
let hasFailed = false;
let hasEverRead = false;

/** False while the browser refuses to store, or is out of room. The page then works from memory. */
export const isKept = () => !hasFailed;

/** @param {() => void} listener */
export const onChange = (listener) => listeners.push(listener);

/** Draws the page again. */
export function announce() {
  for (const listener of listeners) listener();
}

export async function openStore() {
  await refresh();
  await saveWhatWasLeft();
}

/** @returns {Promise<IDBDatabase>} */
function connect() {
  connection ??= (async () => {
    const opening = indexedDB.open(NAME, VERSION);
    opening.onupgradeneeded = ({ oldVersion }) => upgrade(opening, oldVersion);
    const database = await resultOf(opening);
    database.onversionchange = () => database.close();
    return database;
  })();
  return connection;
}

/**
 * Safari drops a connection without warning, so work that fails gets one more try on a new one.
 * @type {<T>(work: (database: IDBDatabase) => Promise<T>) => Promise<T>}
 */
async function withDatabase(work) {
  const used = connect();
  try {
    return await work(await used);
  } catch {
    if (connection === used) connection = null;
    used.then((database) => database.close()).catch(() => {});
    return work(await connect());
  }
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
  const edits = isKept() ? takeOver() : [];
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
 * Stores records. One that is already stored is merged with its new copy.
 * @param {DeskRecord[]} added
 */
export function add(...added) {
  return write(added.map((record) => [record.id, (old) => (old ? merged(old, record) : record)]));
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
 * Changes some fields of a stored record. Pass a function if they depend on the old values.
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
    return withFields(old, own, changed);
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
  /** @type {Promise<void>} */
  const saved = new Promise((onSaved) => pending.push({ edits, onSaved }));
  if (hasEverRead) guardUntil(differences, saved);
  const ended = flush();
  announce();
  return ended;
}

/** Writes all that is pending. If that fails it stays pending, and the next call tries again. */
function flush() {
  writing = writing
    .then(async () => {
      const batch = [...pending];
      const edits = batch.flatMap((each) => each.edits);
      if (!batch.length) return;
      await withDatabase((database) => keep(database, edits));
      for (const { onSaved } of pending.splice(0, batch.length)) onSaved();
      const ids = edits.map(([id]) => id);
      otherTabs.postMessage(ids);
      refresh(hasFailed ? undefined : ids);
    })
    .catch(() => setFailed(true));
  return writing;
}

/** @type {(database: IDBDatabase, edits: [string, Edit][]) => Promise<void>} */
async function keep(database, edits) {
  const transaction = database.transaction(TABLE, "readwrite");
  const table = transaction.objectStore(TABLE);
  for (const id of new Set(edits.map(([each]) => each))) {
    const reading = table.get(id);
    reading.onsuccess = () => {
      const own = edits.filter(([each]) => each === id);
      const record = own.reduce((old, [, edit]) => edit(old), reading.result);
      if (record) table.put(record);
      else table.delete(id);
    };
  }
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = reject;
  });
}

/** @param {string[]} [ids] By default, everything. */
const refresh = (ids) => reread(ids).catch(() => setFailed(true));

/**
 * @param {string[]} [ids] By default, everything.
 * @returns {Promise<void>}
 */
async function reread(ids) {
  const before = writing;
  await before;
  if (writing !== before) return reread(ids);
  if (pending.length) return; // the last write failed, so memory has the only copy
  /** @type {(DeskRecord | undefined)[]} */
  const found = await withDatabase((database) => {
    const table = database.transaction(TABLE).objectStore(TABLE);
    return ids ? Promise.all(ids.map((id) => resultOf(table.get(id)))) : resultOf(table.getAll());
  });
  if (writing !== before) return reread(ids); // what was read is already out of date
  hasEverRead = true;
  setFailed(false);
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

/** @param {boolean} failed */
function setFailed(failed) {
  if (hasFailed === failed) return;
  hasFailed = failed;
  announce();
}

otherTabs.addEventListener("message", ({ data }) => refresh(data));
addEventListener("storage", saveWhatWasLeft);
addEventListener("pageshow", saveWhatWasLeft);
// A tab that the browser put to sleep has missed its messages, and may have lost its connection.
document.addEventListener(
  "visibilitychange",
  () => document.hidden || flush().then(() => refresh()),
);
