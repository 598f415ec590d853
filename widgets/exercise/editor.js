// <cg-editor data-kept="answer 3.4" starter="…">: a text area over its own coloured copy. What is typed is kept at once.

if (!customElements.get("cg-editor")) {
  const INDENT = "    ";
  const SIGNS = ':()[]=_"♠♥♦♣'; // A phone's keyboard hides these, or lacks them.
  const KINDS = {
    comment: /#.*/,
    string: /"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/,
    keyword: /(?:and|as|assert|break|class|continue|def|del|elif|else|except|False|finally|for|from|global|if|import|in|is|lambda|None|nonlocal|not|or|pass|raise|return|True|try|while|with|yield)\b/,
    number: /\d[\d_.]*/,
    slip: /[“”„‘’«»\xa0]/,
  };
  const TOKENS = new RegExp(`${Object.values(KINDS).map(({ source }) => `(${source})`).join("|")}|\\w+| +|[^]`, "g");
  const element = (name, properties) => Object.assign(document.createElement(name), properties);

  const coloured = (code) => {
    const lines = [element("div")];
    for (const [token, ...groups] of code.matchAll(TOKENS)) {
      const kind = Object.keys(KINDS)[groups.findIndex(Boolean)];
      token.split("\n").forEach((part, at) => {
        if (at) lines.push(element("div"));
        if (part) lines.at(-1).append(kind ? element("span", { className: `cg-${kind}`, textContent: part }) : part);
      });
    }
    for (const line of lines) line.normalize();
    return lines;
  };

  class CodeEditor extends HTMLElement {
    static get observedAttributes() {
      return ["label", "indent", "unindent"];
    }

    connectedCallback() {
      if (!this.field) this.setUp();
      this.watching = new AbortController();
      cardgamesWork.watch(() => this.show(), this.watching.signal);
      this.show();
    }

    disconnectedCallback() {
      this.watching.abort();
    }

    attributeChangedCallback() {
      if (!this.field) return;
      const labelled = { label: this.field, indent: this.keys[0], unindent: this.keys[1] };
      for (const [name, part] of Object.entries(labelled)) part.setAttribute("aria-label", this.getAttribute(name));
      this.show();
    }

    setUp() {
      const field = (this.field = element("textarea", { name: "code", spellcheck: false, autocapitalize: "off", autocomplete: "off" }));
      const [box, row] = [element("div", { className: "cg-code" }), element("div", { className: "cg-keys", hidden: true })];
      const keys = [["→", () => this.indent()], ["←", () => this.unindent()], ...[...SIGNS].map((sign) => [sign, () => this.insert(sign)])];
      this.keys = keys.map(([textContent, act]) => element("button", { type: "button", textContent, onclick: () => (field.focus(), act()) }));
      this.copy = element("div");
      this.copy.setAttribute("aria-hidden", "true");
      field.setAttribute("autocorrect", "off");
      field.oninput = () => cardgamesWork.type(this.dataset.kept, field.value);
      field.onkeydown = (event) => void (!event.isComposing && this.press(event) && event.preventDefault());
      field.onfocus = () => void (row.hidden = this.isLeaving = false);
      field.onblur = () => this.show();
      row.onmousedown = (event) => event.preventDefault(); // A phone would put its keyboard away.
      row.append(...this.keys);
      box.append(this.copy, field);
      this.replaceChildren(box, row);
      this.attributeChangedCallback();
    }

    // An editor that was left empty offers its first lines again.
    show() {
      const { field } = this;
      const kept = cardgamesWork.read(this.dataset.kept);
      const isBeingRewritten = document.activeElement === field && kept === field.value;
      const code = kept?.trim() || isBeingRewritten ? kept : (this.getAttribute("starter") ?? "");
      if (field.value !== code) field.value = code;
      if (this.shown !== (this.shown = field.value)) this.copy.replaceChildren(...coloured(field.value));
    }

    // Whether the key has been dealt with.
    press({ key, shiftKey, ctrlKey, metaKey }) {
      const { selectionStart: start, selectionEnd: end, value, form } = this.field;
      const before = value.slice(this.lineStart(), start);
      const wasLeaving = this.isLeaving;
      if (key !== "Shift") this.isLeaving = key === "Escape";
      if (key === "Enter" && (shiftKey || ctrlKey || metaKey)) form.querySelector("[type=submit]")?.click();
      else if (key === "Enter") this.insert(`\n${/^ */.exec(before)[0]}${/^[^#]*:\s*(#.*)?$/.test(before) ? INDENT : ""}`);
      else if (key === "Tab" && !wasLeaving) shiftKey ? this.unindent() : this.indent();
      else if (key === "Backspace" && start === end && /^( {4})+$/.test(before)) this.insert("", start - INDENT.length, end);
      else return false;
      return true;
    }

    lineStart() {
      return this.field.value.slice(0, this.field.selectionStart).lastIndexOf("\n") + 1;
    }

    indent() {
      this.changeLines((line) => INDENT + line);
    }

    unindent() {
      this.changeLines((line) => line.replace(/^( {1,4}|\t)/, ""));
    }

    changeLines(change) {
      const { selectionStart: start, selectionEnd: end, value } = this.field;
      const [first, last] = [this.lineStart(), `${value}\n`.indexOf("\n", Math.max(start, end - 1))];
      const lines = value.slice(first, last).split("\n").map(change).join("\n");
      const moved = Math.max(first, end + lines.length - (last - first));
      if (lines !== value.slice(first, last)) this.insert(lines, first, last);
      this.field.setSelectionRange(start === end ? moved : first, moved);
    }

    // Only `execCommand` leaves the browser's Undo working.
    insert(text, start = this.field.selectionStart, end = this.field.selectionEnd) {
      this.field.setSelectionRange(start, end);
      document.execCommand(text ? "insertText" : "delete", false, text);
    }
  }

  customElements.define("cg-editor", CodeEditor);
}
