"""``python -m fmlearn`` is the ``fmlearn`` command."""

import sys

from fmlearn.cli import main

if __name__ == "__main__":
    sys.exit(main())
