// Joins a screen to the pupil's work in this browser. See keeping.py and work.js.

const TYPING_MS = 300;

// Gives a function to call before each action, so that Python acts on what is typed now.
function keepInStep(python, send, signal) {
  const { told, report, watch } = cardgamesWork;
  let known, pause;

  // All the screens of one Python share their work, so one of them is enough to pass on a change.
  function tell(isOwnBusiness) {
    const now = JSON.stringify(report());
    if (signal.aborted || now === known || (!isOwnBusiness && now === told[python])) return;
    known = told[python] = now;
    send({ action: "recall", ...JSON.parse(now), timed: true });
  }

  watch((isTyped) => {
    clearTimeout(pause);
    if (isTyped) pause = setTimeout(tell, TYPING_MS);
    else tell();
  }, signal);
  // The computer's copy may be changed from another address meanwhile.
  window.addEventListener("blur", () => (known = told[python] = undefined), { signal });
  window.addEventListener("focus", () => tell(), { signal });
  tell(true);
  return () => tell(true);
}

function fillFields(root) {
  for (const field of root.querySelectorAll("input[data-kept]")) {
    const text = cardgamesWork.read(field.dataset.kept) ?? "";
    if (field.value !== text) field.value = text;
  }
}

// Until Python has the work, a page shows the verdicts that were kept with it. A node's `kept` says what it shows.
function withKeptWork(node, page) {
  if (typeof node === "string") return node;
  const [name, { kept: [what, key, label] = [], ...attributes }, ...inside] = node;
  let children = inside.map((child) => withKeptWork(child, page));

  function verdictOn(answer) {
    const kept = cardgamesWork.readJSON(`verdict ${answer}`);
    return typeof page.notices[kept?.status] === "string" && kept.answer === cardgamesWork.read(`answer ${answer}`) ? kept : null;
  }

  const said = ({ words }) => String(words?.[page.lang] ?? words?.en ?? "").split("`").map((part, at) => (at % 2 ? ["code", {}, part] : part));
  const found = what && (what.startsWith("guess") ? cardgamesWork.readJSON(`guess ${key}`) : verdictOn(key));
  const headline = found && page.notices[found.status];
  if (what === "count") children = [label.replace("{right}", key.filter((each) => verdictOn(each)?.status === "passed").length)];
  else if (!found) return [name, attributes, ...children];
  if (what === "status") attributes["data-status"] = found.status;
  if (what === "verdict") children = [["p", { class: "cg-verdict" }, ["b", {}, headline], " ", ...said(found)]];
  if (what === "sign") Object.assign(attributes, { "data-done": found.status, "aria-label": `${label}: ${headline}` });
  if (what === "sign") children = [`${headline[0]} ${label}`];
  if (what === "guessed") attributes["data-predict"] = "answered";
  if (what === "guess" && found.words) children = [["p", {}, `${label}: `, ["b", {}, ...said(found)]]];
  return [name, attributes, ...children];
}
