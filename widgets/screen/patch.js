// Makes elements match a page from markup.py: [tag, attributes, ...children].
// Elements are kept wherever possible, so that focus and open folds survive a redraw.

const SVG = "http://www.w3.org/2000/svg";
const NOT_ATTRIBUTES = new Set(["key", "send", "keys", "after", "value"]);

function nameOf(node) {
  return typeof node === "string" ? "#text" : `${node[0]} ${node[1].key ?? ""}`;
}

function create(node, parent) {
  if (typeof node === "string") return document.createTextNode("");
  const isSvg = node[0] === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, node[0]) : document.createElement(node[0]);
}

function update(element, node, created) {
  if (typeof node === "string") {
    if (element.data !== node) element.data = node;
    return;
  }
  const [, wanted, ...children] = node;
  const had = element.described ?? {};
  element.described = wanted;
  for (const name in had) if (!(name in wanted)) element.removeAttribute(name);
  for (const [name, value] of Object.entries(wanted)) {
    if (!NOT_ATTRIBUTES.has(name) && had[name] !== value) element.setAttribute(name, value === true ? "" : value);
  }
  if (!wanted["own-children"]) patch(element, children, created);
  if (wanted.type === "checkbox" && wanted.send) element.checked = Boolean(wanted.checked);
  if (!("value" in wanted)) return;
  // What somebody is typing or dragging is left alone. A list always shows what Python holds.
  const typedIn = element.matches("input:not([type=range]), textarea") && had.value === wanted.value;
  if (!element.dragging && !typedIn && (element.value !== String(wanted.value) || !("value" in had))) {
    element.value = wanted.value;
  }
}

// New elements are added to the list `created`.
function patch(parent, nodes, created) {
  const spare = new Map();
  for (const child of parent.childNodes) {
    if (!spare.has(child.patchName)) spare.set(child.patchName, []);
    spare.get(child.patchName).push(child);
  }
  const kept = nodes.map((node) => spare.get(nameOf(node))?.shift());
  for (const unused of spare.values()) unused.forEach((child) => child.remove());
  nodes.forEach((node, place) => {
    const child = kept[place] ?? create(node, parent);
    child.patchName = nameOf(node);
    if (parent.childNodes[place] !== child) parent.insertBefore(child, parent.childNodes[place] ?? null);
    update(child, node, created);
    if (!kept[place] && child.described) created.push(child);
  });
}
