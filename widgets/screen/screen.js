// Draws the page that Python sends, and reports what the reader does. It knows nothing about any game.

const PATIENCE_MS = 5000;
const randomName = () => [...crypto.getRandomValues(new Uint8Array(16))].map((n) => n.toString(16).padStart(2, "0")).join("");

// A browser may forbid storage; the widgets then merely forget.
function stored(storage, key, value) {
  try {
    if (value) window[storage].setItem(key, value);
    return window[storage].getItem(key);
  } catch {
    return value;
  }
}

// The names of this tab, its own first. "Duplicate tab" copies the storage of a page that is still open:
// the copy then takes a new name, and keeps the older ones to find the games that it starts from.
function tabNames() {
  const search = location.search.replace(/[?&](theme|lang)=[^&]*/g, "").replace(/^&/, "?");
  const page = location.pathname + search;
  const [nameKey, olderKey, openKey] = ["tab", "older-tabs", "tab-is-open"].map((key) => `cardgames-${key} ${page}`);
  const known = (window.cardgamesTabs ??= {}); // Each widget runs its own copy of this script.
  if (known[page]) return known[page];
  const names = [nameKey, olderKey].flatMap((key) => stored("sessionStorage", key)?.split(" ") ?? []);
  if (!names.length || stored("sessionStorage", openKey) === "yes") names.unshift(randomName());
  stored("sessionStorage", nameKey, names[0]);
  stored("sessionStorage", olderKey, names.slice(1, 9).join(" "));
  stored("sessionStorage", openKey, "yes");
  window.addEventListener("pagehide", () => stored("sessionStorage", openKey, "no"));
  window.addEventListener("pageshow", () => stored("sessionStorage", openKey, "yes"));
  return (known[page] = names);
}

// It outlives the tabs, so that a new one can be offered this browser's last game and nobody else's.
const browserName = () => stored("localStorage", "cardgames-browser") ?? stored("localStorage", "cardgames-browser", randomName());

// Cards are background images: as inline SVG, a hand of them takes several frames to lay out.
function addArt(art) {
  if (document.getElementById("cg-art")) return;
  const rules = (pictures, size) =>
    Object.entries(pictures).map(([name, drawing]) => {
      const parts = Object.entries(art.parts).filter(([part]) => drawing.includes(`"#cg-${part}"`));
      const defs = parts.map(([part, shape]) => `<g id="cg-${part}">${shape}</g>`).join("");
      const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size}"><defs>${defs}</defs>${drawing}</svg>`;
      return `[data-picture="#cg-${name}"] { background-image: url("data:image/svg+xml,${encodeURIComponent(svg)}") }`;
    });
  const textContent = [...rules(art.cards, "100 140"), ...rules(art.avatars, "48 48")].join("\n");
  document.head.append(Object.assign(document.createElement("style"), { id: "cg-art", textContent }));
}

// The link stays on show, selected, for a browser that refuses to copy it.
function linkPanel({ href, words, copied }) {
  const field = ["input", { readonly: true, value: href, "data-link": true, "aria-label": words.label }];
  const label = ["span", { role: "status" }, copied ? words.copied : words.label];
  const close = ["button", { class: "cg-button", type: "button", "data-closes-link": true }, words.close];
  const row = ["div", { class: "cg-row" }, ["label", { class: "cg-field", style: "max-width: none" }, label, field], close];
  const isLocal = /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/.test(new URL(href).hostname);
  const warnings = [isLocal && words.local, words.warning].filter(Boolean).map((text) => ["p", { class: "cg-faint" }, text]);
  return ["div", { class: "cg-panel cg-stack", style: "box-shadow: 0 4px 14px #0005", key: "link" }, row, ...warnings];
}

async function copyFrom(field) {
  field.focus({ preventScroll: true });
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy"); // Over plain HTTP there is no navigator.clipboard.
  }
}

function render({ model, el }) {
  const root = Object.assign(document.createElement("div"), { className: "cg" });
  root.dataset.lmSuppressShortcuts = "true"; // JupyterLab would take Enter and the arrows for itself.
  el.append(root);
  const closing = new AbortController();
  const { signal } = closing;
  const view = randomName();
  let page, waiting, slow, lost, keepFocus, link, tellOfWork, pupil, handIn;
  let askedAt = -Infinity;

  function send(action, buffers) {
    if (!action.timed) tellOfWork?.();
    // Nobody is waiting on a timer's action, and a chapter may still be running its cells.
    if (!model.tellsOfWaiting) waiting ??= setTimeout(() => ((slow = true), draw()), action.timed ? 6 * PATIENCE_MS : PATIENCE_MS);
    if (!action.timed && !["hello", "language"].includes(action.action)) askedAt = performance.now();
    if (!action.timed) link = undefined;
    try {
      model.send({ ...action, view }, undefined, buffers);
    } catch {
      lost = true;
      draw();
    }
  }

  function receive() {
    const answers = page?.answers;
    page = JSON.parse(model.get("_page"));
    if (page.answers !== answers) waiting = slow = clearTimeout(waiting);
    draw();
  }

  function draw() {
    const notice = (lost || slow) && ["p", { class: "cg-problem", role: "alert" }, page.notices[lost ? "lost" : "slow"]];
    const alerts = ["div", { class: "cg-alerts" }, ...[notice, page.problem, link && linkPanel(link)].filter(Boolean)];
    const hadFocus = root.contains(document.activeElement);
    const before = cardPlaces(root);
    const created = [];
    root.lang = page.lang;
    root.toggleAttribute("data-lost", Boolean(lost));
    patch(root, [page.body[1]["data-keeps"] ? withKeptWork(page.body, page) : page.body, alerts], created);
    fillFields(root);
    glide(before, created);
    for (const element of created) {
      const [delay, action] = element.described.after ?? [];
      if (action) setTimeout(() => !signal.aborted && root.contains(element) && send({ ...action, timed: true }), delay);
    }
    if (hadFocus) followPlay();
    created.find((element) => "focus" in element.dataset)?.focus({ preventScroll: true });
    reveal();
    if (page.problem && created.length) uncoverField();
  }

  // A refusal floats at the foot of the window, where it may lie over the field that it is about.
  function uncoverField() {
    const field = root.querySelector("input:focus");
    const top = root.querySelector(".cg-alerts").getBoundingClientRect().top;
    if (field?.getBoundingClientRect().bottom > top) field.scrollIntoView({ block: "center" });
  }

  // What a click has changed comes into view. Only a summons scrolls for a reader who has asked for nothing.
  function reveal() {
    for (const element of root.querySelectorAll("[data-reveal]")) {
      const isNews = element.revealed !== element.dataset.reveal;
      element.revealed = element.dataset.reveal;
      if (!isNews || performance.now() - askedAt > 6 * PATIENCE_MS) continue;
      element.scrollIntoView({ block: element.offsetHeight > innerHeight ? "start" : "nearest" });
    }
    for (const element of root.querySelectorAll("[data-summons]")) {
      if (element.summoned !== element.dataset.summons) element.scrollIntoView({ block: "nearest" });
      element.summoned = element.dataset.summons;
    }
  }

  // When the card under the keyboard's focus is played, focus waits on the felt and then goes to the next move.
  function followPlay() {
    const felt = root.querySelector(".cg-felt");
    const dropped = !root.contains(document.activeElement);
    if (!felt || !(dropped || (keepFocus && document.activeElement === felt))) return;
    const next = keepFocus && (felt.querySelector(".cg-card[data-move]") ?? felt.querySelector("[data-move], [data-next]"));
    (next || felt).focus({ preventScroll: true });
  }

  const on = (type, listener) => root.addEventListener(type, listener, { signal });

  on("click", (event) => {
    const target = event.target.closest("button");
    // The second half of a double click would land on whatever has taken the card's place.
    if (event.detail > 1 && target?.closest(".cg-felt, [data-once]")) return event.preventDefault();
    if (!target?.described) return;
    keepFocus = event.detail === 0;
    const { asks, language, closesLink } = target.dataset;
    if (closesLink !== undefined) {
      link.opener?.focus({ preventScroll: true });
      link = undefined;
      draw();
    } else if (asks) {
      const question = target.closest(".cg-felt").querySelector(`[data-question="${asks}"]`);
      question.classList.add("cg-asked");
      question.querySelector("button").focus();
    } else if (language) {
      stored("localStorage", "cardgames-language", language);
      window.dispatchEvent(new CustomEvent("cardgames-language", { detail: language }));
    } else if (target.described.send) {
      send(target.described.send);
    }
  });

  on("pointerdown", ({ target }) => (target.dragging = target.type === "range"));
  for (const type of ["pointerup", "pointercancel", "focusout"]) on(type, ({ target }) => (target.dragging = false));

  on("input", ({ target }) => {
    if (target.dataset.kept) cardgamesWork.type(target.dataset.kept, target.value);
    if (target.type === "range" && target.described.send) send({ ...target.described.send, value: Number(target.value) });
  });

  on("change", async ({ target }) => {
    const action = target.described?.send;
    if (!action || target.type === "range") return;
    if (target.type !== "file") return send({ ...action, value: target.type === "checkbox" ? target.checked : target.value });
    const file = action.file === "" ? { file: target.files[0]?.name } : {};
    const content = await target.files[0]?.slice(0, Number(target.dataset.limit) + 1).arrayBuffer();
    target.value = "";
    if (content) send({ ...action, ...file }, [content]);
  });

  const unfolded = ({ target }) => target.described?.send && send({ ...target.described.send, value: target.open });
  root.addEventListener("toggle", unfolded, { signal, capture: true });

  on("submit", (event) => {
    event.preventDefault();
    send({ ...event.target.described.send, value: Object.fromEntries(new FormData(event.target)) });
  });

  on("keydown", (event) => {
    // JupyterLab would cancel it, and the form would not be sent.
    if (event.key === "Enter" && event.target.form) event.stopPropagation();
    if (event.target.matches("select, input, textarea") || event.altKey || event.ctrlKey || event.metaKey) return;
    let holder = event.target;
    while (holder !== root && !holder.described?.keys) holder = holder.parentElement;
    const action = holder.described?.keys[event.key];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    send(action);
  });

  window.addEventListener("cardgames-language", ({ detail }) => send({ action: "language", lang: detail }), { signal });

  model.on("change:_page", receive);
  async function offerLink({ link: way, words }) {
    const offered = { href: new URL(way, location.href).href, words, opener: document.activeElement };
    link = offered;
    draw();
    offered.copied = await copyFrom(root.querySelector("[data-link]"));
    draw();
  }

  model.on("msg:custom", (message, buffers) => {
    if (message.work) return cardgamesWork.merge(message.work);
    if (message.view !== view) return;
    if (message.link) return offerLink(message);
    if (message.handIn) return handIn(message.handIn, new Blob(buffers));
    if (!message.download) return;
    const href = URL.createObjectURL(new Blob(buffers, { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: message.download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  });
  watchKernel(model, (now) => now !== Boolean(lost) && ((lost = now), draw()), signal);

  hearWithoutDelay(model);

  receive();
  const [tab, ...older] = tabNames();
  if (page.body[1]["data-keeps"]) {
    tellOfWork = keepInStep(page.body[1]["data-keeps"], send, signal);
    cardgamesWork.watch((isTyped) => (isTyped ? fillFields(root) : draw()), signal);
  }
  if (root.querySelector("[data-remembers]")) {
    const tellWho = () => pupil !== (pupil = cardgamesWork.pupil()) && send({ action: "browser", name: browserName(), tabs: older, pupil, timed: true });
    cardgamesWork.watch(tellWho, signal);
    tellWho();
  }
  const chapter = root.querySelector("[data-hand-in]")?.dataset.handIn;
  if (chapter) handIn = linkToClass(chapter, page.lang, send);
  send({
    action: "hello",
    lang: stored("localStorage", "cardgames-language") ?? navigator.language,
    tab,
  });
  clearTimeout(waiting); // A chapter may still be running its cells, and the reader has asked for nothing yet.
  waiting = undefined;

  return () => {
    clearTimeout(waiting);
    closing.abort();
  };
}

export default { render };
