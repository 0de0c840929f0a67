"""The course as a static site. ``python -m book`` builds it."""

from pathlib import Path

BOOK = Path(__file__).resolve().parent
ROOT = BOOK.parent
BUILD = ROOT / "build"
