// Where a class offers the published book, a chapter's Hand in asks it what is set, and sends it the worksheet.

function linkToClass(chapter, lang, send) {
  const prefix = document.cookie.match(/(?:^|; )cardgames-class="?(\/[^;"]*)/)?.[1];
  if (!prefix || !location.pathname.startsWith(`${prefix}book/`)) return;
  const address = `${prefix}homework/chapter/${chapter}?lang=${lang}`;
  const ask = (url, options) => fetch(url, { redirect: "error", ...options }).then((answer) => answer.json()).catch(() => ({}));
  ask(address).then((set) => set.homework?.length && send({ action: "set", ...set, timed: true }));
  return async (mark, body) => send({ action: "receipt", ...(await ask(`${address}&class=${mark}`, { method: "POST", body })), timed: true });
}
