"""SVG as a widget describes its page, and as text."""

from html import escape
from typing import Any

Element = list[Any]  # [name, attributes, *children]


def element(name: str, *children: Element | str, **attributes: object) -> Element:
    values = {key: round(each, 2) if isinstance(each, float) else each for key, each in attributes.items()}
    return [name, {key.strip("_").replace("_", "-"): value for key, value in values.items()}, *children]


def written(part: Element | str) -> str:
    if isinstance(part, str):
        return escape(part)
    name, attributes, *children = part
    values = {key: f"{each:g}" if isinstance(each, float) else escape(str(each)) for key, each in attributes.items()}
    opening = name + "".join(f' {key}="{value}"' for key, value in values.items())
    return f"<{opening}>{''.join(map(written, children))}</{name}>" if children else f"<{opening}/>"
