// Draws the trees of trees.py. A view outlives a redraw, so focus and a dragging finger do too.

let screens;

// Takes the module of bundle.py.
export const drawScreensWith = (module) => (screens = module);

const element = (name, properties = {}) => Object.assign(document.createElement(name), properties);

// Each kind makes an element, and a function that shows a tree in it. `send` takes a message of ipywidgets' protocol.
const KINDS = {
  // As much of anywidget's model as our screens use.
  screen(send, first) {
    const [el, listeners] = [element("div", { className: "cg-host" }), {}];
    let { page } = first;
    let close;
    const model = {
      get: () => page,
      on: (event, listener) => (listeners[event] = listener),
      send: (content, _, buffers = []) => send({ method: "custom", content, buffers: buffers.map((each) => [...new Uint8Array(each)]) }),
      tellsOfWaiting: true,
    };
    return {
      el,
      show(tree) {
        const isNew = page !== (page = tree.page);
        if (!close) close = screens.render({ model, el });
        else if (isNew) listeners["change:_page"]();
      },
      hear: (content, buffers) => listeners["msg:custom"](content, buffers.map((each) => new Uint8Array(each))),
      close: () => close(),
    };
  },

  box: () => ({
    el: element("div"),
    show({ classes }) {
      this.el.className = ["widget-box", ...classes].join(" ");
    },
  }),

  html() {
    const [el, content] = [element("div", { className: "widget-html" }), element("div", { className: "widget-html-content" })];
    let shown;
    el.append(content);
    return {
      el,
      show({ html, width }) {
        el.style.maxWidth = width ?? "";
        if (shown !== html) content.innerHTML = shown = html;
      },
    };
  },

  button(send) {
    const el = element("button", { className: "jupyter-button", type: "button" });
    el.onclick = () => el.ariaDisabled !== "true" && send({ method: "custom", content: { event: "click" } });
    return {
      el,
      show({ label, disabled }) {
        el.textContent = label;
        el.setAttribute("aria-disabled", (el.ariaDisabled = String(disabled)));
      },
    };
  },

  slider(send, { trait, continuous }) {
    const [el, label, readout] = [element("label", { className: "widget-slider" }), element("span"), element("output")];
    const handle = element("input", { type: "range" });
    let told;
    handle.setAttribute("role", "slider"); // show/sliders.py finds it by this, and gives it a name.
    handle.addEventListener("input", () => (readout.value = label.textContent && handle.value));
    handle.addEventListener(continuous ? "input" : "change", () => send({ method: "update", state: { [trait]: Number(handle.value) } }));
    el.append(label, handle, readout);
    return {
      el,
      show(tree) {
        Object.assign(handle, { min: tree.min, max: tree.max, step: tree.step });
        if (told !== (told = tree.value)) handle.value = told;
        label.textContent = tree.label;
        readout.value = tree.label && handle.value;
      },
    };
  },
};

export const views = new Map();

// Shows these trees in `parent`, in place of what it showed. `send` takes a widget's name and its message.
export function place(trees, parent, send) {
  for (const child of [...parent.children]) {
    if (!trees.some(({ name, kind }) => views.get(name)?.el === child && views.get(name).tree.kind === kind)) remove(child);
  }
  trees.forEach((tree, at) => {
    if (!views.has(tree.name)) views.set(tree.name, KINDS[tree.kind]((message) => send(tree.name, message), tree));
    const { el } = views.get(tree.name);
    if (parent.children[at] !== el) parent.insertBefore(el, parent.children[at] ?? null);
    redraw(tree, send);
  });
}

export function redraw(tree, send) {
  const view = views.get(tree.name);
  if (!view) return;
  view.tree = tree;
  view.show(tree);
  if (tree.kind === "box") place(tree.children, view.el, send);
}

function remove(el) {
  for (const [name, view] of views) {
    if (!el.contains(view.el)) continue;
    view.close?.();
    views.delete(name);
  }
  el.remove();
}
