// Serves one version of the app, all of it from the cache. A browser starts a new version only once that has
// installed whole and no page of the old one is open. `burgernight site` puts `self.release` in front of this.

/** @typedef {{version: string, page: string, files: Record<string, [checksum: string, bytes: number]>}} Release */

// tsc knows the names of a page, and cannot know those of a service worker beside them.
const worker = /** @type {any} */ (self);
/** @type {Release} */
const release = worker.release;
/** @type {string} */
const scope = worker.registration.scope;
const CACHE = `burgernight ${scope}`;
const AT_ONCE = 4;

/** Versions share the files that did not change, and a second try goes on where the first stopped.
 * @param {string} name */
function keyOf(name) {
  return `${scope}${name}?${encodeURIComponent(release.files[name][0])}`;
}

/** Only if the host still has this version's. @param {Cache} cache @param {string} name */
async function fetchInto(cache, name) {
  const ask = (/** @type {RequestCache} */ how) =>
    fetch(scope + name, { integrity: release.files[name][0], cache: how });
  // A host dates files to the second, so it may call a wrong copy in the browser's own cache unchanged.
  const fetched = await ask("no-cache").catch(() => ask("reload"));
  // Made anew, since a browser will not show a page that was redirected. Without an age, it would ask for a whole
  // sheet of art again, and keep one more copy, before it draws each new picture from it.
  const kept = { "Content-Type": fetched.headers.get("Content-Type") ?? "", "Cache-Control": "max-age=31536000" };
  // As a blob, since a stream would leave a copy of each file in this worker's memory.
  await cache.put(keyOf(name), new Response(await fetched.blob(), { headers: kept }));
}

/** @param {string} name */
async function fileNamed(name) {
  const cache = await caches.open(CACHE);
  return (await cache.match(keyOf(name))) ?? fetchInto(cache, name).then(() => cache.match(keyOf(name)));
}

/** @returns {Promise<{url: string, postMessage(news: object): void}[]>} */
async function openPages() {
  /** @type {any[]} */
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  return pages.filter((page) => ["", "index.html"].includes(nameOf(page.url) ?? "elsewhere"));
}

/** @param {object} news */
async function tell(news) {
  for (const page of await openPages()) page.postMessage(news);
}

/** @param {string} address @returns {string | null} its name within the app */
function nameOf(address) {
  return address.startsWith(scope) ? address.slice(scope.length).split(/[?#]/)[0] : null;
}

async function install() {
  const cache = await caches.open(CACHE);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const due = Object.keys(release.files);
  const total = due.reduce((sum, name) => sum + release.files[name][1], 0);
  let done = 0;
  const fetchInTurn = async () => {
    for (let name = due.pop(); name; name = due.pop()) {
      if (!kept.has(keyOf(name))) await fetchInto(cache, name);
      done += release.files[name][1];
      await tell({ share: done / total });
    }
  };
  try {
    await Promise.all(Array.from({ length: AT_ONCE }, fetchInTurn));
  } catch (error) {
    await tell({ isFull: /** @type {Error} */ (error).name === "QuotaExceededError" });
    throw error;
  }
}

async function activate() {
  await worker.clients.claim();
  // A still newer version may be filling the cache.
  if (!worker.registration.installing && !worker.registration.waiting) {
    const cache = await caches.open(CACHE);
    const wanted = new Set(Object.keys(release.files).map(keyOf));
    for (const { url } of await cache.keys()) if (!wanted.has(url)) await cache.delete(url);
  }
  await tell({ serving: release.version });
}

/** The home page asks for this. Another tab may be in the middle of a game. */
async function takeOver() {
  if ((await openPages()).length > 1) await tell({ isBlocked: true });
  else await worker.skipWaiting();
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
worker.onmessage = (/** @type {any} */ event) => event.waitUntil(takeOver());
worker.onfetch = (/** @type {any} */ event) => {
  const name = nameOf(event.request.url);
  if (name === "" || name === "index.html")
    event.respondWith(new Response(release.page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  else if (name && Object.hasOwn(release.files, name)) event.respondWith(fileNamed(name));
};
