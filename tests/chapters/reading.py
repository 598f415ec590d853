"""The saved notebooks, read as a reader meets them. nbval shows separately that their outputs are up to date."""

import re
from functools import cache

import nbformat

from cardgames.book import BOOK, contents
from chapters.translations import MADE_FOR_EACH

NOTEBOOKS = sorted(path.name for path in BOOK.glob("*.ipynb"))
CHAPTERS = [each.notebook for each in contents.chapters()]
BOTH_BOOKS = [*NOTEBOOKS, *(f"ru/{name}" for name in NOTEBOOKS)]
TEACHERS = BOOK.parent / "docs" / "teacher" / "lesson-plans.md"


@cache
def notebook(name):
    return nbformat.read(BOOK / name, as_version=4)


def own_cells(name):
    cells = (cell for cell in notebook(name).cells if cell.id not in MADE_FOR_EACH)
    return [cell for cell in cells if "exercise" not in cell.metadata.get("tags", [])]


def shown_cells(name):
    """Those whose code a page shows."""
    code = (cell for cell in own_cells(name) if cell.cell_type == "code")
    return [cell for cell in code if not {"hide-input", "remove-input"} & set(cell.metadata.get("tags", ()))]


def headings_at(name):
    """Each cell, with the last heading that has been met by its end."""
    heading = ""
    for cell in own_cells(name):
        heading = [heading, *re.findall(r"(?m)^##+ (.*)", cell.source if cell.cell_type == "markdown" else "")][-1]
        yield cell, heading


def prose(name):
    return "\n\n".join(cell.source for cell in own_cells(name) if cell.cell_type == "markdown")


def outputs(cells, kind="text/plain"):
    found = [output for cell in cells for output in cell.get("outputs", [])]
    return [each.data[kind] if "data" in each else each.text for each in found if kind in each.get("data", [kind])]


def sections(name):
    """Each section's heading, prose and computed text. What comes before the first heading has none."""
    found = [["", "", ""]]
    for cell in own_cells(name):
        if cell.cell_type == "code":
            found[-1][2] += "\n".join(outputs([cell])) + "\n"
            continue
        for part in re.split(r"^(?=## )", cell.source, flags=re.MULTILINE):
            if part.startswith("## "):
                found.append([part.splitlines()[0][3:], "", ""])
            found[-1][1] += part + "\n"
    return found


def words(text):
    return len(re.findall(r"[^\W\d_][\w’-]*", re.sub(r"\]\([^)]*\)|<[^>]*>|\$[^$]*\$", " ", text)))
