// The app's IndexedDB, for the pages and their workers. Its shelves are:
// - entries: the text of each, by [table, number]
// - listings: a copy of what lib/device.js remembers of each table
// - pictures: the images of decks in base64, by id
// - solves: the dice solver's, which can be made again

const SHELVES = ["entries", "listings", "pictures", "solves"];

/** Every other listener, in any tab, hears the id of a table that has changed. */
export const changes = new BroadcastChannel("burgernight:changes");

/** @type {Promise<IDBDatabase> | null} */
let opening = null;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open() {
  const request = indexedDB.open("burgernight", 1);
  request.onupgradeneeded = () => {
    for (const shelf of SHELVES) request.result.createObjectStore(shelf);
  };
  const database = await answerTo(request);
  database.onversionchange = database.onclose = () => {
    database.close();
    opening = null;
  };
  return database;
}

/**
 * Settles once all of the work is on the disk, or none of it.
 * @template T
 * @param {string[]} shelves @param {IDBTransactionMode} mode @param {(...shelves: IDBObjectStore[]) => Promise<T>} work
 * @returns {Promise<T>}
 */
async function transaction(shelves, mode, work) {
  try {
    opening ??= open();
    const begun = (await opening).transaction(shelves, mode, { durability: "strict" });
    const done = new Promise((resolve, reject) => {
      begun.oncomplete = resolve;
      begun.onabort = () => reject(begun.error ?? new DOMException("Nothing was stored.", "AbortError"));
    });
    return (await Promise.all([work(...shelves.map((shelf) => begun.objectStore(shelf))), done]))[0];
  } catch (error) {
    // A phone can take the connection from an app that sleeps, and the next try needs a new one.
    opening = null;
    throw error;
  }
}

/** @param {string} table @param {number} first */
function entriesFrom(table, first) {
  return IDBKeyRange.bound([table, first], [table, Infinity]);
}

/** @param {string} table @param {number} first @param {string[]} texts @param {Record<string, string>} images
 * @returns {Promise<boolean>} whether they fit */
export async function add(table, first, texts, images) {
  const added = await transaction(["entries", "pictures"], "readwrite", async (entries, pictures) => {
    // Only the entry before them may be there, and it must be.
    if ((await answerTo(entries.count(entriesFrom(table, first - 1)))) !== Number(first > 1)) return false;
    for (const [index, text] of texts.entries()) entries.add(text, [table, first + index]);
    for (const [id, image] of Object.entries(images)) pictures.put(image, id);
    return true;
  });
  if (added) changes.postMessage(table);
  return added;
}

/** @param {string} table @returns {Promise<string[]>} the texts in order, from that number on */
export function read(table, first = 1) {
  return transaction(["entries"], "readonly", (entries) => answerTo(entries.getAll(entriesFrom(table, first))));
}

/** @param {string} table */
export async function deleteTable(table) {
  await transaction(["entries", "listings", "pictures"], "readwrite", async (entries, listings, pictures) => {
    entries.delete(entriesFrom(table, 1));
    listings.delete(table);
    let unused = await answerTo(pictures.getAllKeys());
    // Each table's first entry names the images of its deck.
    const search = entries.openCursor();
    for (let first = await answerTo(search); first && unused.length; first = await answerTo(search)) {
      const opening = first.value;
      unused = unused.filter((id) => !opening.includes(id));
      first.continue([/** @type {[string, number]} */ (first.key)[0], Infinity]);
    }
    for (const id of unused) pictures.delete(id);
  });
  changes.postMessage(table);
}

/** @param {string} name of a shelf @param {string} key */
export function get(name, key) {
  return transaction([name], "readonly", (shelf) => answerTo(shelf.get(key)));
}

/** @param {string} name of a shelf */
export function all(name) {
  return transaction([name], "readonly", (shelf) => answerTo(shelf.getAll()));
}

/** @param {string} name of a shelf @param {string} key @param {unknown} value */
export async function put(name, key, value) {
  await transaction([name], "readwrite", async (shelf) => shelf.put(value, key));
}
