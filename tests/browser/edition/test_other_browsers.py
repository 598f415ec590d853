"""One table and one exercise in Firefox and in WebKit."""

import json

from tests.browser.other_browsers import PATIENCE_SECONDS
from tests.browser.test_other_browsers import make_a_move, other_browser  # noqa: F401 (a fixture)
from tests.contents import EXERCISES
from tests.servers import wait_until

BOX = "document.querySelector('[data-exercise=\"3.4\"]')"
TYPE_AND_CHECK = f"""(() => {{
  const field = {BOX}?.querySelector("textarea");
  if (!field) return false;
  field.focus();
  field.select();
  document.execCommand("insertText", false, {json.dumps(EXERCISES["3.4"].solved)});
  field.form.requestSubmit();
  return true;
}})()"""


def test_a_table_and_an_exercise(other_browser, site):  # noqa: F811
    other_browser.open(site.url + "03-last-three-cards.html")
    try:
        wait_until(lambda: other_browser.evaluate("document.documentElement.dataset.python"), PATIENCE_SECONDS)
        wait_until(lambda: make_a_move(other_browser), PATIENCE_SECONDS)
        wait_until(lambda: other_browser.evaluate(TYPE_AND_CHECK), PATIENCE_SECONDS)
        wait_until(lambda: other_browser.evaluate(f"{BOX}.dataset.status") != "blank", PATIENCE_SECONDS)
        assert other_browser.evaluate(f"{BOX}.dataset.status") == "passed"
    finally:
        print(other_browser.evaluate(f"{BOX}?.innerText"))  # shown if the test failed
