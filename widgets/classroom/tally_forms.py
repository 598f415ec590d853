"""The teacher's fold for games played with real cards, in any round."""

from functools import partial

from cardgames.classroom import tallies
from cardgames.classroom.rounds import Round
from cardgames.classroom.seating import Variant
from cardgames.classroom.store import Store
from cardgames.classroom.tallies import Tally
from widgets.classroom import words
from widgets.classroom.page import act
from widgets.classroom.staff import TeachersPart
from widgets.classroom.titles import game_title, round_choices
from widgets.screen.markup import Node, button, fold, select, tag


class WithTallies(TeachersPart):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._tally_round: int | None = None  # None follows the newest
        self._correcting: int | None = None

    def tally_fold(self, term: list[Round], lang: str) -> Node:
        chosen = next((each for each in term if each.number == self._tally_round), term[-1])
        send = act("tally_round", newest=term[-1].number)
        return fold(
            words.REAL_CARDS(lang),
            len(term) > 1 and select(words.WHICH_ROUND(lang), round_choices(term, lang), chosen.number, send),
            tag("p", words.TALLY_HELP(lang)),
            *(self._half(chosen, variant, lang) for variant in chosen.halves),
            key="tallies",
        )

    def _half(self, chosen: Round, variant: Variant, lang: str) -> Node:
        typed = tallies.typed_in(self.store, variant.id)
        after = typed[-1].id if typed else 0
        form = f"tally {variant.id} after {after}"  # A new name empties the form once its own tally is in.
        title = game_title(chosen.halves, variant, lang)
        return tag(
            "div.cg-stack",
            tag("h3", title),
            tag(
                "form.cg-row.cg-tally",
                *self._counts(form, variant, None, lang),
                tag("button.cg-button", words.ADD(lang)),
                send=act("tally", variant=variant.id, after=after),
                key=form,
            ),
            *(self._tally(variant, tally, lang) for tally in typed),
            role="group",
            aria_label=title,
            key=variant.id,
        )

    def _counts(self, form: str, variant: Variant, saved: Tally | None, lang: str) -> list[Node]:
        labels = {str(seat): words.SEAT(lang, n=seat) for seat in range(variant.game.players)}
        if tallies.can_be_drawn(variant.game) or (saved and saved.draws):
            labels["draws"] = words.DRAWS(lang)
        counts = [*map(str, saved.losses), str(saved.draws)] if saved else [""] * len(labels)
        return [
            self.drafts.field(form, name, label, count, inputmode="numeric")
            for (name, label), count in zip(labels.items(), counts, strict=False)
        ]

    def _tally(self, variant: Variant, tally: Tally, lang: str) -> Node:
        if tally.id == self._correcting:
            return tag(
                "form.cg-row.cg-tally.cg-panel",
                *self._counts(f"correction {tally.id}", variant, tally, lang),
                tag("button.cg-button.cg-main", words.SAVE(lang)),
                button(words.CANCEL(lang), act("edit_tally", tally=None)),
                send=act("correct_tally", tally=tally.id),
                key=tally.id,
            )
        text = words.TALLY if tally.draws else words.TALLY_OF_LOSSES
        undo = act("take_back", tally=tally.id, on=not tally.taken_back)
        return tag(
            "div.cg-row",
            tag(
                "s" if tally.taken_back else "span",
                text(lang, losses=", ".join(map(str, tally.losses)), draws=tally.draws),
            ),
            not tally.taken_back and button(words.CORRECT(lang), act("edit_tally", tally=tally.id), key="correct"),
            button((words.COUNT_AGAIN if tally.taken_back else words.TAKE_BACK)(lang), undo, data_once=True),
            key=tally.id,
        )

    def on_tally_round(self, newest: int, value: str) -> None:
        self._tally_round = None if int(value) == newest else int(value)

    def on_tally(self, variant: int, after: int, value: dict[str, str]) -> None:
        tallies.add(self.store, int(variant), *_typed(value), int(after))

    def on_edit_tally(self, tally: int | None) -> None:
        if tally is None:
            self.drafts.pop(f"correction {self._correcting}", None)
        self._correcting = tally

    def on_correct_tally(self, tally: int, value: dict[str, str]) -> None:
        earlier = tallies.correct(self.store, int(tally), *_typed(value))
        self.confirming.done(words.CORRECTED, partial(tallies.correct, self.store, int(tally), *earlier))
        self.on_edit_tally(None)

    def on_take_back(self, tally: int, on: bool) -> None:
        tallies.take_back(self.store, int(tally), bool(on))


def _typed(form: dict[str, str]) -> tuple[list[str], str]:
    seats = len(form.keys() - {"draws"})
    return [str(form[str(seat)]) for seat in range(seats)], str(form.get("draws", ""))
