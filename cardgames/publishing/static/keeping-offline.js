// Has the browser keep the whole book, through offline.js. Browsers allow that only over HTTPS, or on localhost.

import { words } from "./words.js";

export async function keepForOffline(root) {
  try {
    await navigator.serviceWorker.register(`${root}offline.js`, { updateViaCache: "none" });
    await navigator.serviceWorker.ready;
    // The book's address without its last slash is beyond a service worker's reach, but browsers keep a host's redirect.
    await fetch(new URL(root || ".", location.href).href.slice(0, -1), { redirect: "manual" }).catch(() => {});
    Object.assign(document.querySelector("[data-offline]"), { textContent: words("offline") }).dataset.offline = "ready";
  } catch {} // The book still works while there is a network.
}
