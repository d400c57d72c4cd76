const DATABASE = "rig3d-cache";
const STORE = "results";
/** An index of each record's [time, size], so that making room reads no record's bytes. */
const STAMP = "stamp";
/** Stands for what the browser adds to a record, and so bounds their number. */
const OVERHEAD = 16_000;

export const MAX_BYTES = 64_000_000;

export interface CacheRecord {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly checksum: string;
}

const answerTo = <Result>(request: IDBRequest<Result>): Promise<Result> =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function inStore<Result>(
  mode: IDBTransactionMode,
  use: (store: IDBObjectStore) => Result | Promise<Result>,
): Promise<Result> {
  const opening = indexedDB.open(DATABASE, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE).createIndex(STAMP, STAMP);
  const database = await answerTo(opening);
  try {
    return use(database.transaction(STORE, mode).objectStore(STORE));
  } finally {
    // This waits for the transaction.
    database.close();
  }
}

/** What comes back is unchecked, and may never come. */
export const readRecord = (key: string): Promise<CacheRecord | undefined> =>
  inStore("readonly", (store) => answerTo(store.get(key)));

/** Adds a record, and deletes the oldest until all fit. */
export const writeRecord = (key: string, record: CacheRecord): Promise<void> =>
  inStore("readwrite", (store) => {
    const size = record.bytes.length + OVERHEAD;
    let total = size;
    const walk = store.index(STAMP).openKeyCursor(null, "prev");
    store.put({ ...record, [STAMP]: [Date.now(), size] }, key);
    walk.onsuccess = () => {
      const cursor = walk.result;
      if (!cursor) return;
      if (cursor.primaryKey !== key) {
        const other = (cursor.key as number[])[1];
        if (other > 0 && total + other <= MAX_BYTES) total += other;
        else store.delete(cursor.primaryKey);
      }
      cursor.continue();
    };
  });
