"""Bring the Chinese edition into step with the English.

python -m tools.chinese mark [NUMBER ...]       mark new and changed messages as fuzzy, and run nothing
python -m tools.chinese refresh [NUMBER ...]    also run the lessons, and store them in notebooks/zh
python -m tools.chinese check NUMBER ...        also test them, and lay their figures out for a phone

With no number, it takes every lesson that has a catalogue. `mark` starts a catalogue for a lesson that has none.
"""

import argparse
import os
import subprocess
import sys
import time

from fmlearn.language import VARIABLE


def main() -> None:
    os.environ.update({VARIABLE: "zh", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"})
    # The language must be set before these are imported.
    from tools.check import reads_on_a_phone
    from tools.chinese import catalogues, notebooks
    from tools.lessons import ROOT, folder_of, source_of

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("action", choices=["mark", "refresh", "check"])
    parser.add_argument("numbers", nargs="*", help="lesson numbers, such as 06")
    arguments = parser.parse_args()
    try:
        sources = [source_of(number.zfill(2)) for number in arguments.numbers] or catalogues.TRANSLATED
    except ValueError as error:
        parser.error(str(error))

    folders = [folder_of(source.name[:2]) for source in sources]
    for folder in folders if arguments.numbers else catalogues.folders():
        if waiting := len(catalogues.update(folder).fuzzy_entries()):
            print(f"{folder.relative_to(ROOT)}/zh.po: {waiting} marked fuzzy, and shown in English.")
    notebooks.refresh_practice()
    if arguments.action == "mark":
        return

    failed = []
    for source, folder in zip(sources, folders, strict=True):
        start = time.perf_counter()
        notebooks.refresh(source)
        print(f"zh/{source.stem}: {time.perf_counter() - start:.1f} s", flush=True)
        if arguments.action == "check":
            tests = [sys.executable, "-m", "pytest", "-q", "--tb=short", "tests/chinese", "-k", folder.name]
            if subprocess.run(tests, cwd=ROOT, env=os.environ | {VARIABLE: "en"}).returncode:
                failed.append(f"the tests of {source.name[:2]}")
            if not reads_on_a_phone(source):
                failed.append(f"the figures of {source.name[:2]} on a phone")
    if failed:
        sys.exit(f"In Chinese, these failed: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
