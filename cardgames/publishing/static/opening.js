// Runs before a published page is drawn. Written for browsers of any age.

function readersLanguage() {
  var asked = /[?&]lang=([a-z]+)/.exec(location.search), chosen;
  try { chosen = localStorage.getItem("cardgames-language"); } catch (forbidden) {}
  return (asked && asked[1]) || chosen || navigator.language.split("-")[0];
}

// The book's bare address leads to the reader's language, and any address with `lang` to that one.
function followLanguage(translations, isStart) {
  var isAsked = /[?&]lang=/.test(location.search) || (isStart && /\/$/.test(location.pathname));
  var way = isAsked && translations[readersLanguage()];
  if (way) location.replace(way + location.search);
}

function followTheme() {
  if (!/[?&]theme=dark/i.test(location.search)) return;
  document.body.className = document.body.className.replace("theme-light", "theme-dark");
  document.body.setAttribute("data-jp-theme-light", "false");
}

// waiting.js asks this, and shows the saved pictures while the answer is no.
function kernelIsConnected() {
  return document.documentElement.getAttribute("data-python") !== "failed";
}

function doWithoutEdition() {
  document.documentElement.setAttribute("data-python", "failed");
  secondsLeft = 0;
  doWithoutPython(true);
}
