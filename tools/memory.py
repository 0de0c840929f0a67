"""A process's peak memory, for the benchmarks."""

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # Windows has no such module, and the tests import this one
    from resource import struct_rusage


def peak_bytes(usage: "struct_rusage") -> int:
    """The most memory that a process held. macOS reports it in bytes, and Linux in KiB."""
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
