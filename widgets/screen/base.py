"""What all our widgets share: drawing, actions, languages, traits, and failures that show."""

import json
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from threading import RLock
from typing import Any, ClassVar, TypeVar

import anywidget
import traitlets
from ipywidgets import Layout

from cardgames.language import LANGUAGES, BadInput, Text, grammar_of, language_code, quoted, spoken_language
from cardgames.notebooks import WIDGET
from cardgames.solving.effort import Thinking, unpaused
from widgets.screen import art
from widgets.screen.assets import assets
from widgets.screen.host import Host
from widgets.screen.interact_cleanup import bring_back, current_slide
from widgets.screen.markup import Node, action, button, tag
from widgets.screen.stills import offer_still, with_how_to_wake

Result = TypeVar("Result")
WIDGET_KEYWORDS = ("layout", "tooltip", "tabbable")
_ART = f"addArt({json.dumps(art.sheet(), ensure_ascii=False)});\n"


class Screen(anywidget.AnyWidget):
    """A widget whose page is described in Python.

    A subclass writes `describe`, and a `do_<name>` method for each `action(name)` in its page. The page is redrawn
    after every action. Whatever a `do_` method is given comes from the browser, and must be checked.
    """

    _esm = _ART + assets(
        *(f"screen/{name}.js" for name in ("patch", "private_parts", "work", "keeping", "address_bar", "class_link")),
        "felt/motion.js",
        "screen/screen.js",
    )
    _css = assets("screen/screen.css", "felt/felt.css")
    _page = traitlets.Unicode().tag(sync=True)
    _is_drawn = False
    _changes_under_way = 0

    host: ClassVar[Host] = Host()
    usual_lang: ClassVar[str | None] = None  # A translated chapter sets it for all its widgets.

    lang = traitlets.Unicode("en")

    def __init__(self, lang: str | None = None, **keywords: Any) -> None:
        """Call this last: it draws the first page. Without `lang`, the browser's language is used.

        `keywords` are ipywidgets' own, such as `layout`.
        """
        if unknown := [name for name in keywords if name not in WIDGET_KEYWORDS]:
            raise BadInput(_NO_SUCH_KEYWORD, name=quoted(unknown[0]), known=", ".join(WIDGET_KEYWORDS))
        self._owns_layout = not isinstance(keywords.get("layout"), Layout)
        lang = self.page_language() if lang is None else lang
        self.lang = "en" if lang is None else language_code(lang)
        self._lang_is_fixed = lang is not None
        self._problem: Text | None = None
        self._lock = RLock()
        self._answers = 0
        self._made_for_a_slide = current_slide() is not None
        self._asking_view: object = None
        self._css = self.host.unless_sent(self._css + assets("screen/boxes.css", "screen/print.css"))
        self._esm = self._script()
        page = self._render()
        try:
            super().__init__(_page=page, _dom_classes=["cg-host"], **keywords)
        except traitlets.TraitError as error:
            raise BadInput(" ".join(str(error).split())) from None
        self._is_drawn = True
        self._update_traits()
        self.on_msg(self._receive)

    def _script(self) -> str:
        """All of it, or on a page that has had it already, a few lines that use that copy."""
        whole: str = self._esm
        if self.host.sent is None:
            return whole
        shared = f"{assets('screen/shared_script.js')}\nconst shared = sharedScript('{hash(whole)}');\n"
        if self.host.unless_sent(whole):
            return f"{whole.replace(_ART, self.host.unless_sent(_ART))}\n{shared}shared.give(render);"
        return shared + "export default { render: async (view) => (await shared.loaded)(view) };"

    @classmethod
    def page_language(cls) -> str | None:
        """That of the prose around the widgets. Where there is one, they keep to it, and have no switch."""
        return cls.usual_lang or cls.host.language

    @traitlets.validate("lang")
    def _checked_lang(self, proposal: Any) -> str:
        return language_code(proposal.value)

    @traitlets.observe("lang")
    def _lang_was_set(self, _: object) -> None:
        if self._is_drawn and not self._changes_under_way:
            self._lang_is_fixed = True
            self.redraw()

    def trait_values_now(self) -> dict[str, object]:
        """What the public traits should hold. They are set after every redraw, which is when observers hear of it.

        A trait that a reader may set has an observer of its own, which acts only if the value is not already so.
        """
        return {}

    def _update_traits(self) -> None:
        for name in self.trait_values_now():
            # Asked anew for each, because a reader's observer may have changed the widget meanwhile.
            if getattr(self, name) is not (value := self.trait_values_now()[name]):
                self.set_trait(name, value)

    def describe(self) -> Node:
        """The page as it should look now, in `self.lang`."""
        raise NotImplementedError

    def still(self) -> str | None:
        """HTML for where no kernel runs, such as a saved notebook."""
        return None

    def arrived(self, tab: str) -> None:
        """A browser has begun to show this widget. `tab` is a random name that survives a reload of its page."""

    def hurry(self) -> bool:
        """Do now the next thing that the reader would have to wait for. False if there is none."""
        return False

    def language_switch(self) -> Node:
        buttons = (
            button(grammar_of(other).name, action("language", lang=other), lang=other, data_language=other)
            for other in LANGUAGES
            if other != self.lang and not self.page_language()
        )
        return tag("span.cg-languages", *buttons)

    def offer_download(self, name: str, content: str | bytes) -> None:
        data = content.encode() if isinstance(content, str) else content
        self.send({"download": name, "view": self._asking_view}, [data])

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Change the screen from any thread. It is redrawn afterwards, and a failure shows on it."""
        with self._lock:
            self._changes_under_way += 1
            try:
                yield
            except Exception as error:
                self._problem = explain(error)
            finally:
                self._changes_under_way -= 1
            self.redraw()

    def redraw(self) -> None:
        with self._lock:
            try:
                self._page = self._render()
                self._update_traits()
            except Exception as error:
                self._problem = explain(error)
                self._page = self._framed(json.loads(self._page)["body"])

    def in_background(self, work: Callable[[], Result], then: Callable[[Callable[[], Result]], None]) -> None:
        """Do slow work while the screen goes on answering. `then` gets a function that gives its result, or raises."""
        self.think(unpaused(work), then)

    def think(
        self,
        thinking: Thinking[Result],
        then: Callable[[Callable[[], Result]], None],
        is_wanted: Callable[[], bool] = lambda: True,
    ) -> None:
        """The same for work that can pause. At a pause it is given up, unless it `is_wanted` still."""

        def steps() -> Iterator[None]:
            outcome: Future[Result] = Future()
            try:
                while is_wanted():
                    yield next(thinking)
                return
            except StopIteration as end:
                outcome.set_result(end.value)
            except Exception as error:
                outcome.set_exception(error)
            with self.changing():
                then(outcome.result)

        self.host.step_by_step(steps())

    def do_hello(self, lang: str, tab: str) -> None:
        if not self._lang_is_fixed:
            self.lang = spoken_language(lang) or "en"
        self.arrived(str(tab))

    def do_language(self, lang: str) -> None:
        if not self.page_language():  # The switch may be in another notebook.
            self.lang = spoken_language(lang) or self.lang

    def do_dismiss(self) -> None:
        self._problem = None

    def _receive(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        with self.changing():
            arguments = dict(message)
            self._answers += 1
            self._asking_view = arguments.pop("view", None)
            if not arguments.pop("timed", False):
                self._problem = None
            if buffers:
                arguments["content"] = bytes(buffers[0])
            getattr(self, f"do_{arguments.pop('action')}")(**arguments)

    def _render(self) -> str:
        return self._framed(self.describe())

    def _framed(self, body: Node) -> str:
        problem = self._problem and tag(
            "div.cg-problem",
            tag("p", self._problem.words(self.lang), role="alert"),
            button(_CLOSE(self.lang), action("dismiss")),
            key="problem",
        )
        notices = {name: text.words(self.lang) for name, text in self.notices().items()}
        page = {"body": body, "problem": problem, "lang": self.lang, "notices": notices, "answers": self._answers}
        return json.dumps(page, ensure_ascii=False, separators=(",", ":"))

    def notices(self) -> dict[str, Text]:
        """What the browser says by itself when it cannot reach Python."""
        return _NOTICES

    def _repr_mimebundle_(self, **options: Any) -> Any:
        slide = current_slide()
        if self._made_for_a_slide:
            bring_back(self)
            if slide:
                slide.widgets.append(self)
        bundle = super()._repr_mimebundle_(**options)
        # What `interact` shows is never saved, so it needs no still.
        if bundle and not slide and (picture := self.still()):
            picture = with_how_to_wake(picture, self.lang)
            bundle[0]["text/html"] = offer_still(picture, "ipywidgets anywidget", self.lang)
        if bundle:
            bundle[1][WIDGET] = self.about_itself()
        return bundle

    def about_itself(self) -> dict[str, Any]:
        """Saved with its output. A page keeps room for a widget by its kind."""
        return {"kind": type(self).__name__.lower()}

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def close(self) -> None:
        # ipywidgets would keep the layout, a widget of its own, alive for ever.
        if self.comm is not None and self._owns_layout:
            self.layout.close()
        super().close()


def widget_keywords(options: dict[str, Any]) -> dict[str, Any]:
    """Takes ipywidgets' own keywords out of a game's options."""
    return {name: options.pop(name) for name in WIDGET_KEYWORDS if name in options}


def explain(error: Exception) -> Text:
    if isinstance(text := getattr(error, "text", None), Text):  # as a `BadInput` has
        return text
    return _FAILURE.filled(error=f"{type(error).__name__}: {error}"[:400])


_NO_SUCH_KEYWORD = Text("There is no keyword {name}: besides its own, a widget takes {known}.")
_CLOSE = Text("Close")
_FAILURE = Text("Something went wrong. {error}")
_NOTICES = {
    "slow": Text("No answer yet. Python may be busy with another cell; if nothing happens, reload the page."),
    "lost": Text("The connection to Python is lost. Reload the page, or in JupyterLab run this cell again."),
}
