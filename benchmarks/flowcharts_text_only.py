"""How far above chance a data set can be answered without its charts.

A logistic regression scores each choice by the words of the question, the words of the choice, each
pair of the two, the choice's place and its length. It learns on train and is judged on test.
"""

import argparse
import sys
from itertools import islice
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.feature_extraction import FeatureHasher
from sklearn.linear_model import SGDClassifier

from figtrace.flowcharts import read_questions

LEAST_QUESTIONS = 25_000
MOST_POINTS = 1.0


def features(question: dict, place: int) -> list[str]:
    choice = question["choices"][place]
    words = choice.split()
    traits = [*words, f"place {place}", f"{len(words)} words", f"{len(choice) // 3} long"]
    if choice in question["question"] and not choice.isdigit():
        traits.append("also in the question")
    asked = question["question"].rstrip("?").split()
    return [*asked, *traits, *(f"{word}|{trait}" for word in asked for trait in traits)]


def matrix(questions: list[dict]) -> csr_matrix:
    rows = (features(q, place) for q in questions for place in range(len(q["choices"])))
    return FeatureHasher(2**22, input_type="string", dtype=np.float32).transform(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a data set of 51,000 charts or more")
    parser.add_argument("--train", type=int, default=200_000, help="questions to learn from")
    options = parser.parse_args()
    train = list(islice(read_questions(options.folder, "train"), options.train))
    test = list(read_questions(options.folder, "test"))
    if len(test) < LEAST_QUESTIONS:
        sys.exit(f"{len(test):,} test questions are too few: {LEAST_QUESTIONS:,} are needed")

    right = [choice == question["answer"] for question in train for choice in question["choices"]]
    model = SGDClassifier(
        "log_loss", alpha=1e-4, max_iter=5, tol=None, average=True, random_state=0
    )
    scores = model.fit(matrix(train), right).decision_function(matrix(test))
    sizes = np.array([len(question["choices"]) for question in test])
    picks = [each.argmax() for each in np.split(scores, sizes.cumsum()[:-1])]
    hits = np.array([q["choices"][i] == q["answer"] for q, i in zip(test, picks, strict=True)])

    categories = np.array([question["category"] for question in test])
    groups = {name: categories == name for name in np.unique(categories)}
    for name, among in (groups | {"all": sizes > 0}).items():
        gain = 100 * (hits[among] - 1 / sizes[among])
        print(
            f"{name}: {among.sum():,} questions, {100 * hits[among].mean():.2f}% right, chance "
            f"{100 * (1 / sizes[among]).mean():.2f}%: {gain.mean():+.2f} "
            f"± {1.96 * gain.std() / among.sum() ** 0.5:.2f} points"
        )
    if 100 * (hits - 1 / sizes).mean() > MOST_POINTS:
        sys.exit(f"over the goal of {MOST_POINTS} point")


if __name__ == "__main__":
    main()
