"""The pictures on the felt: cards, players and the headscarf. A page holds one sheet of them, and refers to it."""

from cardgames.cards import ALL_CARDS, Card, faces
from cardgames.language import LANGUAGES
from widgets.screen.markup import Node, tag

_FACE = (
    '<circle cx="24" cy="26" r="15" fill="#f9dcc0"/><circle cx="18.5" cy="25" r="1.8" fill="#222"/>'
    '<circle cx="29.5" cy="25" r="1.8" fill="#222"/>'
    '<path d="M19 32q5 4 10 0" fill="none" stroke="#a33" stroke-width="1.8" stroke-linecap="round"/>'
)
_PICTURES = {
    "person": _FACE + '<path d="M8 26Q6 8 24 8t16 18q-3-9-10-10-8 5-18 3-3 3-4 7z" fill="#6b4226"/>',
    "bot": '<path d="M24 12V6" stroke="#cfd8dc" stroke-width="2"/><circle cx="24" cy="5" r="2.6" fill="#ffd97a"/>'
    '<rect x="9" y="12" width="30" height="28" rx="8" fill="#cfd8dc"/>'
    '<circle cx="18" cy="24" r="3.2" fill="#263238"/>'
    '<circle cx="30" cy="24" r="3.2" fill="#263238"/>'
    '<path d="M18 33h12" stroke="#263238" stroke-width="2"/>',
    "headscarf": '<path fill-rule="evenodd" fill="#d81e32" stroke="#7c0d19" '
    'd="M24 1Q46 7 44 28q-2 13-17 14l9 5-10 1-2-4-2 4-10-1 9-5Q6 41 4 28 2 7 24 1z'
    'M24 15q-13 3-13 13 1 11 13 12 12-1 13-12 0-10-13-13z"/>'
    + "".join(
        f'<circle cx="{x}" cy="{y}" r="1.7" fill="#fff"/>'
        for x, y in [(24, 8), (15, 11), (33, 11), (9, 19), (39, 19), (7.5, 29), (40.5, 29)]
    ),
}
_ICONS = {
    "first": "M5 5h3v14H5zM19 5v14L9 12z",
    "back": "M17 5v14L6 12z",
    "forward": "M7 5v14l11-7z",
    "last": "M16 5h3v14h-3zM5 5v14l10-7z",
    "play": "M12 1a11 11 0 1 0 .01 0zM9 7l8 5-8 5z",
    "pause": "M6 5h4v14H6zM14 5h4v14h-4z",
}


def _face_id(card: Card, lang: str) -> str:
    return f"{lang if card.letter(lang) != card.letter() else 'en'}{card.order}"


def sheet() -> dict[str, dict[str, str]]:
    """Every picture by its name, and the parts that they share. The page makes an image of each."""
    cards = {_face_id(card, lang): faces.face(card, lang) for card in ALL_CARDS for lang in LANGUAGES}
    return {"parts": faces.SHAPES, "cards": cards | {"back": faces.BACK}, "avatars": _PICTURES}


def card(one: Card | None, lang: str = "en") -> Node:
    """A card's face, or for None its back."""
    return tag("span.cg-face", data_picture="#cg-back" if one is None else f"#cg-{_face_id(one, lang)}")


def avatar(is_bot: bool, headscarf: bool) -> Node:
    scarf = headscarf and tag("span", data_picture="#cg-headscarf")
    return tag("span.cg-avatar", scarf, data_picture="#cg-bot" if is_bot else "#cg-person")


def icon(name: str) -> Node:
    return tag("svg.cg-icon", tag("path", d=_ICONS[name], fill_rule="evenodd"), viewBox="0 0 24 24", aria_hidden="true")
