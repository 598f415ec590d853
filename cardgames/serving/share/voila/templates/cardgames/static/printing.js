// Paper has no folds to open, so all but those of code are opened while a page is printed.
{
  const opened = [];
  const unfold = () => {
    for (const fold of document.querySelectorAll(".book-page details:not([open]):not(.book-code):not(.cg details)")) {
      fold.open = true;
      opened.push(fold);
    }
  };
  const foldAgain = () => opened.splice(0).forEach((fold) => (fold.open = false));
  addEventListener("beforeprint", unfold);
  addEventListener("afterprint", foldAgain);
  matchMedia("print").addEventListener("change", ({ matches }) => (matches ? unfold() : foldAgain()));
}
