// <cg-folds name="after-4a" open> opens the page's folds of that class; without `open` it hides them. See folds.py.

class Folds extends HTMLElement {
  static get observedAttributes() {
    return ["name", "open"];
  }

  connectedCallback() {
    this.attributeChangedCallback();
  }

  attributeChangedCallback() {
    const [name, open] = [this.getAttribute("name"), this.hasAttribute("open")];
    if (!name) return;
    const style = document.getElementById(name) ?? document.head.appendChild(document.createElement("style"));
    style.id = name;
    // The animation announces a fold that is drawn later, as JupyterLab does while the reader scrolls.
    style.textContent = open
      ? `details.${name} { display: block !important; animation: cg-unfold 1ms } details.${name} > summary { display: none }
         @keyframes cg-unfold { from { opacity: 1 } }`
      : `@media screen { details.${name} { display: none !important } }`;
    for (const fold of document.querySelectorAll(`details.${name}`)) fold.open = open;
  }
}

if (!customElements.get("cg-folds")) {
  customElements.define("cg-folds", Folds);
  document.addEventListener("animationstart", (event) => event.animationName === "cg-unfold" && (event.target.open = true));
}
