// A published page. It draws each widget at once as it was published, and holds the reader's clicks until Python has it.

import { startExamples } from "./examples.js";
import { judging } from "./judging.js";
import { keepForOffline } from "./keeping-offline.js";
import { drawScreensWith, place, redraw, views } from "./views.js";
import screens from "./widgets.js";
import { words } from "./words.js";

const edition = JSON.parse(document.getElementById("edition").textContent);
const assets = Object.fromEntries(Object.entries(edition.assets).map(([kind, way]) => [kind, new URL(way, location.href).href]));
const cells = new Map(); // by id
const requests = []; // Python takes one at a time.
const judge = judging(assets, edition.seconds, (judged, outcome) => ask({ judged, outcome }));
let underWay = {};
let chores = 0;
let python, hasStarted, isBroken, isKept;

// The tab keeps its games, and how their tables last looked. A browser may forbid that; they are then merely forgotten.
function ofThisTab(what, value, storage = "sessionStorage") {
  const key = `cardgames-${what} ${location.pathname}`;
  try {
    if (value) window[storage].setItem(key, JSON.stringify(value));
    return JSON.parse(window[storage].getItem(key)) ?? {};
  } catch {
    return {};
  }
}

// The last games played outlive the tab. See widgets/table/memory.py.
const lastPlayed = (files) => ofThisTab("last-played", files, "localStorage");

function keepTables(files) {
  const before = ofThisTab("tables");
  const changed = Object.entries(files).filter(([name, text]) => name.startsWith("last-") && text !== before[name]);
  ofThisTab("tables", files);
  if (changed.length) lastPlayed({ ...lastPlayed(), ...Object.fromEntries(changed) });
}

const cellOf = (name) => cells.get(name.slice(0, name.lastIndexOf("/")));
const isByReader = ({ method, content }) => Boolean(method) && !content?.timed && !["hello", "language"].includes(content?.action);
const holdsClick = (request) => (request.early ?? [request]).some(isByReader);

function send(to, message) {
  const cell = cellOf(to);
  const queue = cell.isAsked ? requests : cell.early;
  const last = queue.at(-1);
  if (message.method === "update" && last?.method === "update" && last.to === to) queue.pop(); // Only the handle's latest place matters.
  queue.push({ to, ...message });
  if (isByReader(message)) cell.failure = undefined;
  queueMicrotask(carryOn);
}

function ask(request) {
  requests.push(request);
  carryOn();
}

// Sliders and simulations wait until they are in sight, since some of them load NumPy.
function nextRequest() {
  const asleep = [...cells.values()].filter((cell) => !cell.isAsked && !cell.failure);
  const clicked = asleep.find(holdsClick);
  if (!clicked && requests.length) return requests.shift();
  const cell = clicked ?? asleep.find((each) => each.isNear) ?? (chores ? null : asleep.find((each) => each.isEager));
  if (!cell) return chores ? {} : null;
  cell.isAsked = true;
  return { show: cell.id, early: cell.early.splice(0) };
}

function carryOn() {
  if (isBroken) return;
  if (!underWay && (underWay = nextRequest())) python.post(underWay);
  for (const cell of cells.values()) {
    const isItsOwn = (request) => request?.show === cell.id || (request?.to && cellOf(request.to) === cell);
    const isAwaited = [cell, ...[underWay, ...requests].filter(isItsOwn)].some(holdsClick);
    const isEmpty = !cell.isDrawn && !cell.failure;
    cell.el.toggleAttribute("data-waiting", isAwaited || isEmpty);
    const note = cell.failure ?? (isAwaited ? words(hasStarted ? "working" : "early") : isEmpty ? words("starting") : "");
    if (cell.note.textContent !== note) cell.note.textContent = note;
  }
  if (!underWay && !isKept) isKept = setTimeout(keepForOffline, 1500, edition.root);
}

function draw(cell, tree) {
  cell.isDrawn = true;
  place(tree ? [tree] : [], cell.room, send);
}

function hear(message) {
  if ("chores" in message) {
    [chores, underWay, hasStarted] = [message.chores, null, true];
    document.documentElement.dataset.python = "ready";
    carryOn();
  } else if (message.failed) {
    const cell = cells.get(message.cell);
    Object.assign(cell, { failure: message.failed, isAsked: false, early: underWay.early.filter((each) => !isByReader(each)) });
  } else if (message.cell) {
    draw(cells.get(message.cell), message.tree);
    cells.get(message.cell).el.toggleAttribute("data-awake", true);
  } else if (message.changed) redraw(message.changed, send);
  else if (message.from) views.get(message.from)?.hear(message.content, message.buffers);
  else if (message.tables) keepTables(message.tables);
  else if (message.judge) judge.judge(message.judge);
  else if (message.stop) judge.stop(message.stop);
  else giveUp(message.broken);
}

function giveUp(reason) {
  console.warn(reason);
  isBroken = true;
  for (const cell of cells.values()) {
    place([], cell.room, send);
    cell.el.replaceChildren(cell.still);
    cell.el.removeAttribute("data-waiting");
  }
  doWithoutEdition();
}

function begin() {
  const address = location.search.replace(/[?&](theme|lang)=[^&]*/g, "").slice(1);
  const seenKey = () => `seen ${cardgamesWork.pupil()} ${address}`;
  const seen = ofThisTab(seenKey());
  const nearness = new IntersectionObserver(
    (changes) => {
      for (const { target, isIntersecting } of changes) cells.get(target.dataset.cell).isNear = isIntersecting;
      carryOn();
    },
    { rootMargin: "300px" },
  );
  for (const el of document.querySelectorAll("[data-cell]")) {
    const id = el.dataset.cell;
    const [still, room] = el.children;
    const note = Object.assign(document.createElement("p"), { className: "book-note" });
    const tree = seen[id] ?? edition.trees[id];
    note.setAttribute("role", "status");
    room.classList.add("book-tree");
    el.replaceChildren(room, note);
    cells.set(id, { id, el, still, room, note, early: [], isEager: !tree || tree.kind === "screen" });
    if (tree) draw(cells.get(id), tree);
    nearness.observe(el);
  }
  window.addEventListener("pagehide", () => {
    const tables = [...cells.keys()].map((id) => [id, views.get(`${id}/1`)]).filter(([, view]) => view?.el.querySelector("[data-remembers]"));
    ofThisTab(seenKey(), Object.fromEntries(tables.map(([id, view]) => [id, view.tree])));
  });
  document.addEventListener("focusin", ({ target }) => target.closest("[data-exercise] cg-editor") && judge.warmUp());
  carryOn();
}

function newPython(opening, hear) {
  const made = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  made.onmessage = ({ data }) => hear(data);
  made.onerror = (event) => hear({ broken: event.message });
  made.postMessage(assets);
  made.postMessage(opening);
  return { post: (request) => made.postMessage(request), close: () => made.terminate() };
}

function startPython() {
  const tables = ofThisTab("tables", { ...ofThisTab("tables"), ...lastPlayed() });
  python = newPython({ plan: edition.plan, query: location.search.slice(1), tables }, hear);
}

// A tab in the background paints nothing.
const afterPainting = () =>
  new Promise((done) => {
    requestAnimationFrame(() => setTimeout(done));
    setTimeout(done, 200);
  });

drawScreensWith(screens);
if (!isTooOld) startExamples((hear) => newPython({ plan: edition.examples }, hear));
if (!edition.plan.runs.length) keepForOffline(edition.root);
else if (!isTooOld) {
  // The text is painted first and then the cards, since Python takes all the network and processor that it can get.
  afterPainting().then(begin).then(afterPainting).then(startPython).catch(giveUp);
}
