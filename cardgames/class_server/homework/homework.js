// The forms work without this, except for the drop. It sends files, follows a marking, and guards what was typed.

const alertOf = (text) => Object.assign(document.createElement("p"), { className: "problem typed", role: "alert", textContent: text });

let isSent = false;
let isChanged = false;
let isInReach = false;
addEventListener("pageshow", () => (isSent = isInReach = false));
addEventListener("input", ({ target }) => (isChanged ||= Boolean(target.closest(".guarded"))));
addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (isSent) return event.preventDefault();
  const isGuarded = form.matches(".guarded");
  if (!isGuarded || isInReach) {
    isSent = isGuarded || !isChanged;
    return;
  }
  // The browser's own page of error would take what was typed with it.
  event.preventDefault();
  isInReach = await fetch(location.href).then((answer) => answer.status < 500, () => false);
  if (isInReach) return form.requestSubmit(submitter);
  form.querySelector(".problem[role=alert]")?.remove();
  form.append(alertOf(form.dataset.failed));
  form.lastChild.scrollIntoView();
});
addEventListener("beforeunload", (event) => isChanged && !isSent && event.preventDefault());

addEventListener("change", ({ target }) => {
  const { most, tooLarge } = target.dataset;
  if (most) target.setCustomValidity(target.files[0]?.size > most ? tooLarge : "");
  if (target.closest("[data-drop]")) sendFiles([...target.files].map((file) => [file.name, file]));
});

async function filesIn(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((give, fail) => entry.file(give, fail))]];
  const reader = entry.createReader();
  const found = [];
  for (let batch; (batch = await new Promise((give, fail) => reader.readEntries(give, fail))).length; ) {
    for (const each of batch) if (!/^(\.|__MACOSX)/.test(each.name)) found.push(...(await filesIn(each)));
  }
  return found;
}

async function sendFiles(files) {
  const { dataset } = drop;
  const counts = { new: 0, known: 0 };
  const problems = [];
  for (const [at, [name, file]] of files.entries()) {
    document.querySelector("[data-sent]").textContent = `${dataset.sending} ${at + 1} / ${files.length}`;
    const address = `${dataset.drop}&${new URLSearchParams({ name, saved: Math.max(0, file.lastModified) })}`;
    const send = () => fetch(address, { method: "POST", body: file }).then((answer) => answer.json());
    const answer = file.size > dataset.most ? { problem: dataset.tooLarge } : await send().catch(() => ({ problem: dataset.failed }));
    if (answer.problem) problems.push(`${name}: ${answer.problem}`);
    for (const kind in counts) counts[kind] += answer[kind] ?? 0;
  }
  sessionStorage.setItem("cardgames-not-sent", problems.join("\n"));
  location.replace(`${location.pathname}?${new URLSearchParams({ lang: document.documentElement.lang, ...counts })}`);
}

const drop = document.querySelector("[data-drop]");
if (drop) {
  // A file that misses the box would otherwise replace the page.
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    if (event.target.matches("form input[type=file]")) return;
    event.preventDefault();
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const both = items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
    const files = await Promise.all(both.map(([entry, file]) => (entry?.isDirectory ? filesIn(entry) : [[file.name, file]])));
    if (files.length) sendFiles(files.flat());
  });
  const problems = sessionStorage.getItem("cardgames-not-sent");
  sessionStorage.removeItem("cardgames-not-sent");
  if (problems) drop.parentElement.after(alertOf(problems));
}

// A reload would call off a link, a download or a drop that is under way.
async function redraw() {
  const html = await fetch(location.href).then((answer) => answer.text()).catch(() => "");
  const main = new DOMParser().parseFromString(html, "text/html").querySelector("main");
  if (!main) return false;
  main.querySelector("#fill")?.replaceWith(document.querySelector("#fill")); // with what was typed into it
  document.querySelector("main").replaceWith(main);
  return true;
}

async function follow(bar) {
  const job = await fetch(bar.dataset.progress).then((answer) => answer.json()).catch(() => ({ running: true }));
  if (!job.running && (await redraw())) return document.querySelectorAll("[data-progress]").forEach(follow);
  if (job.of) {
    Object.assign(bar, { max: job.of, value: job.done });
    document.querySelector("[data-count]").textContent = `${job.done} / ${job.of}`;
  }
  setTimeout(follow, 700, bar);
}
document.querySelectorAll("[data-progress]").forEach(follow);
