// A page of the class loads itself afresh when its kernel has gone. The store gives it the same seat and hand.
(async () => {
  const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  let asking;
  // A request that was open while the phone slept may never be answered.
  document.addEventListener("visibilitychange", () => document.hidden || asking?.abort());

  // Voila never asks again for a script that the Wi-Fi dropped, and shows an error in place of the widget.
  setInterval(() => /^Error/.test(document.querySelector("main").innerText) && !document.querySelector(".cg") && location.reload(), 5000);

  while (true) {
    asking = new AbortController();
    const patience = setTimeout(() => asking.abort(), 35000);
    const answer = await fetch(`${baseUrl}api/kernels/${kernelId}/watch`, { signal: asking.signal }).catch(() => null);
    clearTimeout(patience);
    if (answer?.status === 409) return showThatAnotherPageTookOver();
    if (answer?.status === 404 && !document.hidden) return location.replace(location.pathname);
    if (answer?.status !== 204) await new Promise((resume) => setTimeout(resume, 1000));
  }

  function showThatAnotherPageTookOver() {
    const [sentence, action] = navigator.language.startsWith("ru")
      ? ["Класс открыт в другой вкладке или на другом устройстве. ", "Продолжить здесь"]
      : ["The class is open in another tab or on another device. ", "Carry on here"];
    const note = Object.assign(document.createElement("p"), { className: "book-text", textContent: sentence });
    note.append(Object.assign(document.createElement("a"), { href: location.pathname, textContent: action }));
    document.querySelector("main").replaceChildren(note);
  }
})();
