"""How often the reader refuses a file that it should, and one that it should not. Every file is simulated.

python -m benchmarks.refusals [--files 200]

Each kind of file is drawn at 60, 300 and 1,500 rows, with 5% to 95% positives and an AUC from 0.64 to 0.96.
"""

import argparse
import io
from collections.abc import Callable

import numpy as np

from fmlearn.datasets import read_predictions

SIZES = (60, 300, 1500)


class Draw:
    """Labels ``y``, a standard normal score ``z`` that is higher for positives, and its true probability ``p``."""

    def __init__(self, rng: np.random.Generator, n: int) -> None:
        self.rng, self.n = rng, n
        share, gap = rng.choice([0.05, 0.2, 0.5, 0.8, 0.95]), rng.uniform(0.5, 2.5)
        self.y = rng.permutation(np.arange(n) < share * n).astype(int)
        self.z = rng.normal(gap * (self.y - 0.5))
        self.logit = gap * self.z + np.log(share / (1 - share))
        self.p = 1 / (1 + np.exp(-self.logit))
        self.confidence = np.maximum(self.p, 1 - self.p)
        self.predicted = (self.p >= 0.5).astype(int)

    def rating(self, low: int, high: int) -> np.ndarray:
        return np.clip(np.round((low + high) / 2 + self.z * (high - low) / 5), low, high).astype(int)

    def failing(self, scores: np.ndarray, code: int) -> np.ndarray:
        """The code takes the place of 3% of the scores."""
        return np.where(self.rng.permutation(self.n) < 0.03 * self.n, code, scores)

    def features(self) -> dict[str, np.ndarray]:
        return {
            "id": np.arange(self.n),
            "sex": (self.z + self.rng.normal(size=self.n) > 0).astype(int),
            "age": np.round(self.rng.normal(50 + 5 * self.y, 12)).astype(int),
            "town": self.rng.integers(40, size=self.n),
            "fold": np.arange(self.n) % 10,
            "predicted": self.predicted,
        }

    def repeated(self, column: str) -> dict[str, np.ndarray]:
        """A third of the cases, three times each, with a slightly different score each time."""
        case = np.tile(np.arange(self.n // 3), 3)
        return {column: case, "label": self.y[case], "score": self.rng.normal(self.z[case], 0.1)}


Kinds = dict[str, Callable[[Draw], dict[str, np.ndarray]]]
ORDINARY: Kinds = {
    "Probabilities": lambda d: {"score": d.p},
    "Probabilities to one decimal": lambda d: {"score": d.p.round(1)},
    "Probabilities, beside six other columns": lambda d: {"score": d.p} | d.features(),
    "Similarities near 0.8": lambda d: {"score": np.clip(0.8 + 0.05 * d.z, 0, 1)},
    "Logits": lambda d: {"score": d.logit},
    "Margins to one decimal": lambda d: {"score": d.z.round(1)},
    "Whole margins": lambda d: {"score": (3 * d.z).round()},
    "Ratings -1 to 1": lambda d: {"score": d.rating(-1, 1)},
    "Ratings -3 to 3": lambda d: {"score": d.rating(-3, 3)},
    "Ratings 1 to 5": lambda d: {"score": d.rating(1, 5)},
    "Ratings 0 to 99": lambda d: {"score": d.rating(0, 99)},
}
FAULTY: Kinds = {
    "The predicted class's probability, alone": lambda d: {"score": d.confidence},
    "The same, beside the predicted labels": lambda d: {"score": d.confidence, "predicted": d.predicted},
    "-1 among ratings 1 to 9": lambda d: {"score": d.failing(d.rating(1, 9), -1)},
    "-1 among ratings 0 to 10": lambda d: {"score": d.failing(d.rating(0, 10), -1)},
    "-1 among verdicts 0 and 1": lambda d: {"score": d.failing(d.rating(0, 1), -1)},
    "-1 among probabilities": lambda d: {"score": d.failing(d.p, -1)},
    "-999 among logits": lambda d: {"score": d.failing(d.logit, -999)},
    "Cases three times, in a column id": lambda d: d.repeated("id"),
    "Cases three times, in a column k": lambda d: d.repeated("k"),
}


def is_refused(columns: dict[str, np.ndarray]) -> bool:
    rows = zip(*(map(str, column.tolist()) for column in columns.values()), strict=True)
    try:
        read_predictions(io.BytesIO("\n".join(map(",".join, [list(columns), *rows])).encode()))
    except ValueError:
        return True
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=200, help="of each kind and size")
    files, rng = parser.parse_args().files, np.random.default_rng(0)
    for title, kinds in ("Ordinary file", ORDINARY), ("Faulty file", FAULTY):
        print(f"\n| {title} | {' | '.join(f'Refused at {n:,} rows' for n in SIZES)} |\n" + "|---" * 4 + "|")
        for name, kind in kinds.items():
            shares = []
            for n in SIZES:
                refused: list[bool] = []
                while len(refused) < files:
                    draw = Draw(rng, n)
                    table = {"label": draw.y} | kind(draw)
                    # If every row is predicted positive, the predicted class's probability is no fault.
                    if np.ptp(table["label"]) and (
                        kinds is ORDINARY or not np.array_equal(table["score"], draw.p)
                    ):
                        refused.append(is_refused(table))
                shares.append(np.mean(refused))
            print(f"| {name} | {' | '.join(f'{share:.1%}' for share in shares)} |", flush=True)


if __name__ == "__main__":
    main()
