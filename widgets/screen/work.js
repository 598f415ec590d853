// The browser's copy of the pupils' work, for one book. cardgames/answers/work.py has the format and the other copies.

window.cardgamesWork ??= (() => {
  const jupyter = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
  const book = new URL((document.documentElement.dataset.book ?? jupyter.baseUrl) || ".", location.href).pathname;
  const [OURS, OLD, OLD_IS_TAKEN] = [`cardgames-work-2 ${book} `, "cardgames-work ", `cardgames-work-1-taken ${book}`];
  const unstored = new Map(); // Where the browser refuses to store it, work lasts at least as long as the page.
  let hasAsked;

  function parsed(text) {
    try {
      return JSON.parse(text);
    } catch {}
  }

  function storedKeys(start) {
    try {
      return Object.keys(localStorage).filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
    } catch {
      return [];
    }
  }

  // As [time, value].
  function entry(key) {
    try {
      const found = unstored.get(key) ?? parsed(localStorage.getItem(OURS + key));
      if (Number.isInteger(found?.[0]) && (found[1] === null || typeof found[1] === "string")) return found;
    } catch {}
    return [0, null];
  }

  function put(key, made) {
    unstored.delete(key);
    try {
      if (made) localStorage.setItem(OURS + key, JSON.stringify(made));
      else localStorage.removeItem(OURS + key);
    } catch {
      if (made) unstored.set(key, made);
    }
  }

  const keys = () => [...new Set([...storedKeys(OURS), ...unstored.keys()])].sort();
  const pupil = () => entry("current")[1] ?? "first";
  const read = (key) => entry(`${pupil()}/${key}`)[1];

  function merge(entries, detail) {
    const isNews = ([key, [time, value]]) => time > entry(key)[0] || (time === entry(key)[0] && value !== entry(key)[1]);
    const news = Object.entries(entries).filter(isNews);
    if (!news.length) return;
    for (const [key, made] of news) put(key, made);
    for (const key of news.some(([key]) => key.startsWith("pupil ")) ? keys() : []) {
      const [erasedAt, name] = entry(`pupil ${key.split("/")[0]}`);
      if (key.includes("/") && name === null && entry(key)[0] <= erasedAt) put(key, null);
    }
    hasAsked ??= navigator.storage?.persist?.().catch(() => {});
    window.dispatchEvent(new CustomEvent("cardgames-work", { detail }));
  }

  // What is typed is kept at once, whether or not Python is there.
  function type(key, text) {
    const whole = `${pupil()}/${key}`;
    if (text !== read(key)) merge({ [whole]: [Math.max(Date.now(), entry(whole)[0] + 1), text] }, "typed");
  }

  // Version 1 knew one pupil and no books. It stays, for any other book on this host that has yet to take it over.
  function carryOver() {
    const old = Object.fromEntries(storedKeys(OLD).map((key) => [key, localStorage.getItem(OLD + key)]));
    if (!Object.keys(old).length || localStorage.getItem(OLD_IS_TAKEN)) return;
    const hash = [...(old.name ?? "")].reduce((sum, sign) => (31 * sum + sign.codePointAt(0)) >>> 0, 0);
    const id = old.name ? `first-${hash.toString(16)}` : "first"; // Two browsers may bring two pupils to one computer.
    const made = old.name ? { current: id, [`pupil ${id}`]: old.name, [`${id}/name`]: old.name } : {};
    for (const key of Object.keys(old).sort((a, b) => a.startsWith("draft") - b.startsWith("draft"))) {
      const saved = parsed(old[key]);
      const [, isDraft, kind, question, checksum] = /^(draft )?(?:own )?(answer|guess) (\S+)(?: (\w+))?$/.exec(key) ?? [];
      if (saved?.version !== 1 || !kind) continue;
      const [name, text] = [checksum ? `${question} #${checksum}` : question, isDraft ? saved.code : saved.answer];
      const meant = saved.status === "error" ? null : text;
      if (kind === "guess") made[`${id}/guess ${name}`] = JSON.stringify({ guess: saved.guess });
      else if (typeof text === "string" && text.trim()) made[`${id}/answer ${name}`] = text;
      if (kind === "answer" && !isDraft) made[`${id}/verdict ${name}`] = JSON.stringify({ ...saved, meant });
    }
    for (const [key, value] of Object.entries(made)) if (!entry(key)[0]) put(key, [1, value]);
    try {
      if (!unstored.size) localStorage.setItem(OLD_IS_TAKEN, "yes");
    } catch {}
  }

  // `changed` is told whether it was by typing on this page.
  function watch(changed, signal) {
    window.addEventListener("cardgames-work", ({ detail }) => changed(detail === "typed"), { signal });
    window.addEventListener("storage", ({ key }) => (!key || key.startsWith(OURS)) && changed(false), { signal });
    window.addEventListener("pageshow", () => changed(false), { signal });
  }

  // What Python is told: the device's entries, and those of the pupil at work.
  function report() {
    const own = `${pupil()}/`;
    const wanted = keys().filter((key) => !key.includes("/") || key.startsWith(own));
    return { entries: Object.fromEntries(wanted.map((key) => [key, entry(key)])), lasts: !unstored.size };
  }

  carryOver();
  return { pupil, read, readJSON: (key) => parsed(read(key)), type, merge, watch, report, told: {} };
})();
