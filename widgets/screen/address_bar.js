// <cg-address query="game=road"> keeps the page's address in step with the reader's choices, so a reload keeps them.

class AddressBar extends HTMLElement {
  static get observedAttributes() {
    return ["query"];
  }

  attributeChangedCallback(name, before, query) {
    if (before === null) return; // Nothing has been chosen yet.
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.show(query), 300); // Safari throws at more than 100 changes in 30 seconds.
  }

  show(query) {
    const address = new URL(location.href);
    const theme = address.searchParams.get("theme");
    address.search = query;
    if (theme) address.searchParams.set("theme", theme);
    history.replaceState(history.state, "", address);
  }
}

if (!customElements.get("cg-address")) customElements.define("cg-address", AddressBar);
