"""What our scripts use of ipywidgets' and anywidget's insides is still where they look for it."""

from tests.browser.conftest import SLOW_START
from tests.browser.pupil import answer

SPY = """import anywidget

class Spy(anywidget.AnyWidget):
    _esm = "export default { render({ model }) { window.spied = model } }"

Spy()"""

SLOW_SCRIPTS = """window.Blob = class extends Blob {
    constructor(parts, options) {
        const pause = ";await new Promise((done) => setTimeout(done, 2500));";
        super(options?.type === "text/javascript" ? [...parts, pause] : parts, options);
    }
};"""

KERNEL = {
    "widget_manager.kernel.status": "string",
    "widget_manager.kernel.connectionStatus": "string",
    "widget_manager.kernel.isDisposed": "boolean",
    "widget_manager.kernel.statusChanged.connect": "function",
    "widget_manager.kernel.connectionStatusChanged.connect": "function",
    "widget_manager.kernel.disposed.connect": "function",
}
RESTORING = {
    "jupyterapp.widgetManager.restored.emit": "function",
    "jupyterapp.widgetManager.restored.connect": "function",
}


def moved(page, owner, parts):
    """The parts that the page's `owner` no longer has."""
    page.wait_for_function("() => window.spied")
    kind = f"path => typeof path.split('.').reduce((found, name) => found?.[name], {owner})"
    return [path for path, expected in parts.items() if page.evaluate(kind, path) != expected]


def check_kernel(page):
    gone = moved(page, "window.spied", KERNEL)
    assert not gone, f"An upgrade has moved {gone} from a widget's model: mend widgets/screen/private_parts.js."


def test_in_voila(page, notebook_url):
    page.goto(notebook_url(SPY))
    check_kernel(page)
    gone = moved(page, "window", RESTORING)
    # Our template sets restoredStatus on the manager itself, so ipywidgets' own is looked for behind it.
    if not page.evaluate("'restoredStatus' in Object.getPrototypeOf(window.jupyterapp?.widgetManager ?? {})"):
        gone.append("restoredStatus")
    assert not gone, (
        f"An upgrade has moved {gone} from the widget manager: mend the Voila template's ipywidgets_internals.js."
    )


def test_a_widget_whose_script_loads_slowly_still_hears_python(page, notebook_url):
    page.add_init_script(SLOW_SCRIPTS)
    page.goto(notebook_url("from widgets import Table\nTable('road', 2, seed=1)"))
    page.locator("[data-move]").first.press("Enter")
    page.locator(".cg-felt:not([data-step='0'])").wait_for()


def test_after_run_all_on_a_slow_computer_every_widget_answers(new_page, lab, run_all):
    cells = ["from widgets import Exercise", *(f"Exercise('{chapter}.2')" for chapter in range(1, 5))]
    page = new_page(viewport={"width": 1280, "height": 2400})
    page.add_init_script(SLOW_SCRIPTS)
    page.goto(lab.notebook(*cells))
    page.locator("#jp-main-statusbar").get_by_text("| Idle").wait_for()
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    run_all(page)
    for chapter in range(1, 5):
        answer(page, f"{chapter}.2", "987", "wrong")
    assert any(SLOW_START in fault for fault in page.faults)  # anywidget gave up on them, which is the case to test.


def test_in_jupyterlab(page, lab, run_all):
    page.goto(lab.notebook(SPY))
    run_all(page)
    check_kernel(page)
