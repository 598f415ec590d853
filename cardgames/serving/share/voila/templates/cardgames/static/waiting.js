// What a page shows before Python answers, and in its place if it never does. Written for browsers of any age.

// While the page has this class, book.css leaves the folds of predictions to the widgets.
document.documentElement.classList.add("with-python");

// As widgets/screen/work.js keeps it.
function keptValue(key) {
  var book = new URL(document.documentElement.getAttribute("data-book") || ".", location.href).pathname;
  return JSON.parse(localStorage.getItem("cardgames-work-2 " + book + " " + key) || "[]")[1];
}

// The folds of a prediction that has been answered open before they are first drawn. See widgets/predict/.
var opening = new MutationObserver(function () {
  [].forEach.call(document.querySelectorAll('details[class^="after-"]:not([open])'), function (fold) {
    try {
      if (keptValue((keptValue("current") || "first") + "/guess " + fold.classList[0].slice("after-".length))) fold.open = true;
    } catch (forbidden) {}
  });
});
opening.observe(document.documentElement, { childList: true, subtree: true });

function doWithoutPython(must) {
  document.documentElement.classList.toggle("with-python", !must);
  if (!must) return;
  [].forEach.call(document.querySelectorAll(".book-live > noscript"), function (still) {
    still.outerHTML = '<div class="book-still">' + still.textContent + "</div>";
  });
}

// Python gets twenty seconds to start, and three to come back.
var secondsLeft = 20;
document.addEventListener("DOMContentLoaded", function () { opening.disconnect(); });
setInterval(function () {
  secondsLeft = window.kernelIsConnected && kernelIsConnected() ? 3 : secondsLeft - 1;
  doWithoutPython(secondsLeft <= 0 || window.isTooOld);
}, 1000);
