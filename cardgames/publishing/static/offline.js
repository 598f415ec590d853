// The service worker. edition.py puts EDITION, a name, and FILES before it, so each edition has a script of its own.

const PATIENCE_MS = 3000;
const { scope } = registration;
const OURS = `cardgames ${scope} `; // Several books may share one host.
const ADDRESSES = new Set(FILES.map((file) => new URL(file, scope).href));
const isLasting = (address) => address.startsWith(`${scope}assets/`); // Such an address changes with its content.

// A browser refuses a page from the cache if it came by a redirect.
const plain = async (response) => (response.redirected ? new Response(await response.blob(), response) : response);

async function fill() {
  const cache = await caches.open(OURS + EDITION);
  for (const address of ADDRESSES) {
    const kept = isLasting(address) && (await caches.match(address));
    const response = kept || (await fetch(address, { cache: isLasting(address) ? "default" : "no-cache" }));
    // Half an edition, as while it is being uploaded, must not replace a whole one.
    const isWhole = response.ok && (!address.endsWith(".html") || (await response.clone().text()).includes(EDITION));
    if (!isWhole) throw new Error(`${address} is missing, or of another edition.`);
    await cache.put(address, await plain(response));
  }
  await skipWaiting();
}

async function giveUp(reason) {
  await caches.delete(OURS + EDITION);
  throw reason;
}

// The edition before this one stays, for a page of it that is still open.
async function tidy() {
  const before = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== OURS + EDITION);
  await Promise.all(before.slice(0, -1).map((name) => caches.delete(name)));
  await clients.claim();
}

// A host's error page, or a Wi-Fi's login page, must not take the place of what is kept.
async function isOurs(response, address) {
  if (!response.ok) return false;
  if (!address.endsWith(".html")) return !response.headers.get("Content-Type")?.startsWith("text/html");
  return (await response.clone().text()).includes('<meta name="generator" content="cardgames ');
}

async function answer(request, address) {
  if (isLasting(address)) return (await caches.match(address)) ?? fetch(request);
  const kept = await caches.match(address, { cacheName: OURS + EDITION });
  if (!kept) return fetch(request);
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" })
    .then(async (response) => ((await isOurs(response, address)) ? response : kept))
    .catch(() => kept);
  return Promise.race([fresh, new Promise((done) => setTimeout(done, PATIENCE_MS, kept))]);
}

addEventListener("install", (event) => event.waitUntil(fill().catch(giveUp)));
addEventListener("activate", (event) => event.waitUntil(tidy()));
addEventListener("fetch", (event) => {
  const asked = event.request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const address = ADDRESSES.has(`${asked}.html`) ? `${asked}.html` : asked; // Some hosts drop the ending.
  if (event.request.method !== "GET") return;
  if (ADDRESSES.has(`${asked}/index.html`)) event.respondWith(Response.redirect(event.request.url.replace(/^[^?#]*/, "$&/")));
  else if (ADDRESSES.has(address) || isLasting(address)) event.respondWith(answer(event.request, address));
});
