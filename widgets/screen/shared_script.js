// A served page gets each script once, since a chapter's dozens of copies would slow it. Later widgets wait for that one.

function sharedScript(name) {
  const shared = ((globalThis.cardgamesScripts ??= {})[name] ??= {});
  shared.loaded ??= new Promise((give) => (shared.give = give));
  return shared;
}
