"""The oddness baseline: how many contrast sets pass on how each text sounds alone?

A linear classifier of word pairs and positions learns to say whether a sentence was edited. A pair
is accepted if its premise and its claim get the same answer. It needs scikit-learn.

python eval/oddness.py role_swap
"""

import argparse
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.svm import LinearSVC

from adversarial_nli.errors import AdversarialNLIError, UsageError
from adversarial_nli.evaluation.options import ScoreOptions
from adversarial_nli.evaluation.results import ScoredRow
from adversarial_nli.evaluation.selection import RowSet, config_rows
from adversarial_nli.evaluation.summary import summarise
from adversarial_nli.evaluation.word_rules import sentences, words
from adversarial_nli.report.terminal import ResultTable
from adversarial_nli.schema import SET_SIZE, TWO_WAY, Label, Pair

REACH = 5  # words: the two of a pair stand at most this far apart
COSTS = (0.03, 0.3)  # of a training error
CUTS = np.linspace(-1, 1, 21)  # the oddness over which a text counts as edited

Numbers = NDArray[np.float64]
# How odd a premise is, from the oddness of its sentences and the words that each has of the claim.
READINGS: dict[str, Callable[[Numbers, list[int]], float]] = {
    "its oddest sentence": lambda oddness, _: oddness.max(),
    "the mean of its sentences": lambda oddness, _: oddness.mean(),
    "its sentence closest to the claim": lambda oddness, shared: oddness[np.argmax(shared)],
}


def features(sentence: str) -> Iterator[str]:
    tokens = ("^", *words(sentence), "$")
    voice = "by" in tokens
    for place, word in enumerate(tokens):
        yield from (word, f"{word} @{place}", f"{word} @{place - len(tokens)}")
        yield f"{word} @{3 * place // len(tokens)}/3 {voice}"
        yield " ".join(tokens[place : place + 2])
        yield " ".join(tokens[place : place + 3])
        yield from (f"{word} .. {later}" for later in tokens[place + 1 : place + 1 + REACH])


_vectors = HashingVectorizer(analyzer=features, binary=True, norm=None).transform


def examples(rows: Iterable[Pair]) -> dict[str, bool]:
    """Whether each sentence was edited. One that an original premise has too was not."""
    edited, original = set[str](), set[str]()
    for row in rows:
        is_edited = "counterfactual" in row.tags
        (edited if is_edited else original).update(sentences(row.premise))
        if row.label == Label.ENTAILMENT:
            (edited if is_edited else original).add(row.hypothesis)
    return {text: text not in original for text in sorted(edited | original)}


def oddness(model: LinearSVC, rows: Sequence[Pair]) -> tuple[dict[str, Numbers], Numbers]:
    """That of each row's premise, in each reading, and of its claim."""
    texts = list({text for row in rows for text in (*sentences(row.premise), row.hypothesis)})
    known = dict(zip(texts, model.decision_function(_vectors(texts)), strict=True))
    premises = []
    for row in rows:
        parts, claim = sentences(row.premise), set(words(row.hypothesis))
        own = np.array([known[part] for part in parts])
        shared = [len(claim.intersection(words(part))) for part in parts]
        premises.append([read(own, shared) for read in READINGS.values()])
    claims = np.array([known[row.hypothesis] for row in rows])
    return dict(zip(READINGS, np.transpose(premises), strict=True)), claims


def accepted(premises: Numbers, claims: Numbers, cuts: Sequence[float]) -> NDArray[np.bool_]:
    return (premises > cuts[0]) == (claims > cuts[1])


def answers(
    train: Sequence[Pair], validation: Sequence[Pair], test: Sequence[Pair]
) -> tuple[NDArray[np.bool_], str]:
    """Which test rows are accepted, and how premises were read. Validation sets choose all else."""
    taught = examples(train)
    vectors, edited = _vectors(list(taught)), list(taught.values())
    validation = sorted(validation, key=lambda row: row.set_id or "")
    gold = np.array([row.label == Label.ENTAILMENT for row in validation])
    tried = []
    for cost in COSTS:
        model = LinearSVC(C=cost, class_weight="balanced", dual=True, tol=0.01, random_state=0)
        premises, claims = oddness(model.fit(vectors, edited), validation)
        for reading, *cuts in product(READINGS, CUTS, CUTS):
            right = accepted(premises[reading], claims, cuts) == gold
            passed = right.reshape(-1, SET_SIZE).all(axis=1).sum()
            tried.append(((passed, -sum(map(abs, cuts))), model, reading, cuts))
    _, model, reading, cuts = max(tried, key=lambda each: each[0])
    premises, claims = oddness(model, test)
    return accepted(premises[reading], claims, cuts), reading


def _pairs(rows: RowSet) -> list[Pair]:
    pairs = [Pair.from_row(row, TWO_WAY) for row in rows.dataset.to_list() if row["set_id"]]
    if not pairs or len(pairs) != SET_SIZE * len({pair.set_id for pair in pairs}):
        raise UsageError(f"{rows.name} is not made of whole contrast sets")
    return pairs


def _scored(row: Pair, is_accepted: bool) -> ScoredRow:
    kept = ("id", "group_id", "set_id", "tags", "premise", "hypothesis", "label")
    said = TWO_WAY[not is_accepted]
    return ScoredRow(**{k: getattr(row, k) for k in kept}, prediction=said, probabilities={})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("config", help="a configuration of contrast sets, as NAME or NAME/TAG")
    parser.add_argument("--source", help="as for `adversarial-nli run`")
    parser.add_argument(
        "--train-source", help="another source for the train split, such as an export"
    )
    parser.add_argument("--train-limit", type=int, metavar="N", help="train on a sample of N rows")
    args = parser.parse_args()
    options = ScoreOptions(model="oddness", source=args.source)
    training = ScoreOptions(model="oddness", source=args.train_source or args.source)
    try:
        test = _pairs(rows := config_rows(args.config, "test", options))
        validation = _pairs(config_rows(args.config, "validation", options))
        train = _pairs(config_rows(args.config, "train", training, args.train_limit))
    except AdversarialNLIError as error:
        raise SystemExit(f"error: {error}") from None
    said, reading = answers(train, validation, test)
    result = summarise(map(_scored, test, said), TWO_WAY, file=None, digest="", n_dropped=0)
    print(ResultTable([args.config], slices=True).lines(args.config, result))
    print(f"\nTrained on {len(train) // SET_SIZE:,} sets. A premise is as odd as {reading}.")
    print(f"Digest of the test rows: {rows.rows_digest}")


if __name__ == "__main__":
    main()
