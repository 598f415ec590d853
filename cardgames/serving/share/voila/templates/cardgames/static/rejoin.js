// A page of the class loads itself afresh when its kernel has gone. The store gives it the same seat and hand.
(async () => {
  const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  let asking;
  // A request that was open while the phone slept may never be answered.
  document.addEventListener("visibilitychange", () => document.hidden || asking?.abort());

  // Voila ends the kernel as soon as a link is followed. A reload would then call off the way to a slow page.
  let leftAt = 0;
  addEventListener("beforeunload", () => (leftAt = Date.now()));
  for (const kind of ["pageshow", "pointerdown", "keydown"]) addEventListener(kind, () => (leftAt = 0), true);
  const isLeaving = () => Date.now() - leftAt < 30000;

  // Voila never asks again for a script that the Wi-Fi dropped, and shows an error in place of the widget.
  setInterval(() => /^Error/.test(document.querySelector("main").innerText) && !document.querySelector(".cg") && location.reload(), 5000);

  while (true) {
    asking = new AbortController();
    const patience = setTimeout(() => asking.abort(), 35000);
    const answer = await fetch(`${baseUrl}api/kernels/${kernelId}/watch`, { signal: asking.signal }).catch(() => null);
    clearTimeout(patience);
    if (answer?.status === 409) return showThatAnotherPageTookOver();
    if (answer?.status === 404 && !document.hidden && !isLeaving()) return location.replace(location.pathname);
    if (answer?.status !== 204) await new Promise((resume) => setTimeout(resume, 1000));
  }

  function showThatAnotherPageTookOver() {
    const notes = [...document.getElementById("taken-over").content.children];
    const lang = document.querySelector("main [lang]")?.lang ?? navigator.language.split("-")[0];
    const note = notes.find((each) => each.lang === lang) ?? notes[0];
    note.querySelector("a").href = location.pathname;
    document.querySelector("main").replaceChildren(note);
  }
})();
