// A page's examples. Each run goes to a Python apart from the page's own, which Stop simply ends: see chapters/examples.py.

import { drawScreensWith, place, redraw, views } from "./views.js";

const PATIENCE_MS = 60_000;
const changed = {}; // the code that was last run, by the ids of the examples
let connect, spare, hasScreens;

// It takes one request at a time. `owner` is the example that it works for.
class Python {
  constructor() {
    Object.assign(this, { requests: [], isBusy: true, chores: 0 });
    let heard = Promise.resolve();
    this.line = connect((message) => (heard = heard.then(() => this.isEnded || this.hear(message))));
  }

  ask(request) {
    const last = this.requests.at(-1);
    if (request.method === "update" && last?.method === "update" && last.to === request.to) this.requests.pop();
    this.requests.push(request);
    this.carryOn();
  }

  carryOn() {
    if (!this.isBusy && (this.requests.length || this.chores)) {
      this.isBusy = true;
      this.line.post(this.requests.shift() ?? {});
      this.clock = setTimeout(() => this.owner?.stop("slow"), PATIENCE_MS);
    }
    this.owner?.showWhetherBusy();
  }

  async hear(message) {
    if ("script" in message) return (hasScreens ??= loadScreens(message));
    if ("chores" in message) {
      Object.assign(this, { chores: message.chores, isBusy: clearTimeout(this.clock) });
      this.carryOn();
    } else if ("broken" in message) {
      if (this.owner) this.owner.stop(message.isTheCodes ? "crashed" : "unloaded");
      else this.end();
    } else this.owner?.hear(message);
  }

  end() {
    this.isEnded = true;
    clearTimeout(this.clock);
    this.line.close();
    if (spare === this) spare = undefined;
  }
}

// A served page has these only as parts of its own widgets.
async function loadScreens({ script, styles }) {
  document.head.append(Object.assign(document.createElement("style"), { textContent: styles }));
  drawScreensWith((await import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })))).default);
}

class Example {
  constructor(el) {
    const part = (name) => el.querySelector(`[data-part=${name}]`);
    const [form, editor] = [el.querySelector("form"), el.querySelector("cg-editor")];
    Object.assign(this, { el, editor, id: el.dataset.example, original: editor.getAttribute("starter"), pupil: cardgamesWork.pupil() });
    for (const name of ["stop", "back", "note", "room", "saved"]) this[name === "stop" ? "stopButton" : name] = part(name);
    this.send = (to, message) => this.python?.ask({ to, ...message });
    form.onsubmit = (event) => (event.preventDefault(), this.run());
    form.addEventListener("focusin", () => this.python || (spare ??= new Python()));
    this.stopButton.onclick = () => this.stop("stopped");
    this.back.onclick = () => this.goBack();
    cardgamesWork.watch(() => this.followWork());
    this.followWork();
  }

  get code() {
    const kept = cardgamesWork.read(this.editor.dataset.kept);
    return kept?.trim() ? kept : this.original;
  }

  followWork() {
    if (this.pupil !== (this.pupil = cardgamesWork.pupil())) {
      this.putAside = undefined;
      this.stop();
    }
    const isChanged = this.code !== this.original;
    if (isChanged) this.putAside = undefined;
    this.back.hidden = !(isChanged || this.putAside || this.shown !== undefined);
    this.back.textContent = this.back.dataset[this.putAside ? "mine" : "original"];
    this.showWhetherBusy();
  }

  run() {
    if (this.running === this.code) return;
    if (this.python?.isBusy) this.stop();
    this.python ??= spare ?? new Python();
    if (spare === this.python) spare = undefined;
    Object.assign(this, { running: this.code, why: undefined });
    Object.assign(this.python, { owner: this, requests: [] });
    this.python.ask({ run: this.id, code: this.running, changed });
  }

  hear(message) {
    if (message.changed) redraw(message.changed, this.send);
    else if (message.from) views.get(message.from)?.hear(message.content, message.buffers);
    else if (message.tree) {
      this.show(message.tree, this.running);
      if (!message.hasFailed) changed[this.id] = this.shown;
      if (!message.isLive) {
        spare?.end();
        [spare, this.python.owner, this.python] = [this.python];
      }
      this.followWork();
    }
  }

  // Without a tree, the book's own output comes back.
  show(tree, code) {
    place([], this.room, this.send);
    if (tree) place([tree], this.room, this.send);
    Object.assign(this, { shown: code, running: undefined });
    this.saved.hidden = Boolean(tree);
  }

  stop(why) {
    this.python = this.python?.end();
    this.why = why;
    delete changed[this.id];
    this.show();
    this.followWork();
  }

  // The reader's own version is one press away too, until they type again.
  goBack() {
    const [mine, now] = [this.putAside, this.code];
    this.stop();
    cardgamesWork.type(this.editor.dataset.kept, mine ?? "");
    this.putAside = mine || now === this.original ? undefined : now;
    this.followWork();
  }

  showWhetherBusy() {
    const isBusy = Boolean(this.python?.isBusy);
    const isStale = this.code !== (this.shown ?? this.original);
    const words = this.note.dataset[this.running === undefined ? (this.why ?? (isStale && "stale")) : "running"] ?? "";
    if (this.note.textContent !== words) this.note.textContent = words;
    // A move at a table is over before Stop would show.
    if (!isBusy) this.soon = clearTimeout(this.soon);
    else this.soon ??= setTimeout(() => (this.stopButton.hidden = false), 500);
    if (!isBusy || this.running !== undefined) this.stopButton.hidden = !isBusy;
  }
}

// `newPython(hear)` starts one, and gives its `post` and `close`.
export function startExamples(newPython) {
  connect = newPython;
  for (const el of document.querySelectorAll("[data-example]")) new Example(el);
}

// The way of a served page.
export const overASocket = (address) => (hear) => {
  const socket = new WebSocket(new URL(address, location.href).href.replace(/^http/, "ws"));
  let hasStarted;
  socket.onmessage = ({ data }) => ((hasStarted = true), hear(JSON.parse(data)));
  socket.onclose = ({ code }) => hear({ broken: true, isTheCodes: hasStarted && code === 4000 });
  return { post: (request) => socket.send(JSON.stringify(request)), close: () => socket.close() };
};
