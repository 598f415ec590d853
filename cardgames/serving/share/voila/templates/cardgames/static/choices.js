// The theme and the language in a page's address go on to the notebooks that it links to.
{
  const address = new URLSearchParams(location.search);
  const lang = address.get("lang")?.toLowerCase().split(/[-_]/)[0];
  const carried = new Map(address.has("theme") ? [["theme", address.get("theme")]] : []);

  const languages = document.documentElement.dataset.languages.split(" ");
  if (languages.indexOf(document.documentElement.lang) > 0) carried.set("lang", document.documentElement.lang);
  if (languages.includes(lang)) carried.set("lang", lang);

  // Widgets look for the latest choice in storage, and the server in a cookie.
  function remember(choice) {
    try {
      if (choice) localStorage.setItem("cardgames-language", choice);
      choice = localStorage.getItem("cardgames-language");
    } catch {} // A browser may forbid storage.
    if (languages.includes(choice)) document.cookie = `cardgames-language=${choice}; path=/; max-age=31536000; samesite=lax`;
  }

  // On a reload, storage may hold a later choice than the address does.
  const isNewVisit = (performance.getEntriesByType("navigation")[0]?.type ?? "navigate") === "navigate";
  remember(isNewVisit && languages.includes(lang) && lang);
  window.addEventListener("cardgames-language", ({ detail }) => {
    remember(detail);
    if (carried.has("lang")) carried.set("lang", detail);
  });

  const written = new WeakMap();

  function carry(link) {
    if (!link || !carried.size || link.getAttribute("href").startsWith("#")) return;
    if (link.origin !== location.origin || !(/\.(ipynb|html)$/.test(link.pathname) || link.closest(".book-header"))) return;
    if (!written.has(link)) written.set(link, link.href);
    const url = new URL(written.get(link));
    // A chapter has a language of its own, and a link to it means that one.
    const takesLanguage = link.pathname.includes("/apps/") || link.closest(".book-header");
    for (const [name, value] of carried) {
      if (!url.searchParams.has(name) && (name !== "lang" || takesLanguage)) url.searchParams.set(name, value);
    }
    link.href = url;
  }

  // Just before a link is used, since outputs bring links of their own, and the language may change meanwhile.
  for (const type of ["pointerdown", "focusin", "click"]) {
    document.addEventListener(type, ({ target }) => carry(target.closest?.("a[href]")), { capture: true });
  }
}
