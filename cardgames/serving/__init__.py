"""The servers behind `cardgames serve`, `lab` and `classroom`. The commands are public; these modules are not."""

from pathlib import Path

SHARE = Path(__file__).resolve().parent / "share"

__all__: list[str] = []
