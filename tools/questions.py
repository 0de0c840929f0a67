"""Print versions of a lesson's practice questions, to read them over: python -m tools.questions 04

Their figures are saved in build/questions.
"""

import argparse

from fmlearn.practice import kinds
from tools.lessons import ROOT


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="+", help="numbers, such as 04")
    parser.add_argument("--versions", type=int, default=2)
    parser.add_argument("--seed", default="0")
    arguments = parser.parse_args()
    folder = ROOT / "build/questions"
    folder.mkdir(parents=True, exist_ok=True)
    for kind in kinds(number.zfill(2) for number in arguments.lessons):
        for index, question in enumerate(kind.versions(arguments.versions, arguments.seed), 1):
            print(f"## {kind.name}, version {index}: {kind.title}\n\n{question.text}\n")
            if question.figure:
                path = folder / f"{kind.name}-{index}.png"
                path.write_bytes(question.figure.png())
                print(f"![{question.figure.alt}]({path.relative_to(ROOT)})\n")
            for letter, option in question.options.items():
                print(f"({letter}) {option}")
            print(f"Answer: {question.key}")
            for value, message in question.exercise.mistakes:
                print(f"Mistake {value}: {message}")
            print(f"\n{question.solution}\n")


if __name__ == "__main__":
    main()
