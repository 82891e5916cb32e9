"""The metrics against scikit-learn, and the interval against exact and simulated answers."""

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn import metrics as reference

from adversarial_nli.evaluation.evaluate_module import PairMetrics
from adversarial_nli.evaluation.intervals import interval
from adversarial_nli.evaluation.results import ScoredRow
from adversarial_nli.evaluation.summary import summarise
from adversarial_nli.schema import THREE_WAY

LABELS = E, N, C = ["entailment", "neutral", "contradiction"]


def figures(gold, said, supports=None, groups=None):
    rows = (
        ScoredRow(
            id=str(n),
            group_id=str(groups[n] if groups else n),
            premise="",
            hypothesis="",
            label=gold[n],
            prediction=said[n],
            probabilities={E: supports[n] if supports else 0.5} if said[n] else {},
        )
        for n in range(len(gold))
    )
    return summarise(rows, THREE_WAY, file=None, digest="", n_dropped=0)


@pytest.mark.parametrize("seed", range(5))
def test_the_metrics_equal_scikit_learns(seed):
    random = np.random.default_rng(seed)
    gold = random.choice(LABELS, 200, p=random.dirichlet([3, 3, 3]))
    said = np.where(random.random(200) < seed / 5, gold, random.choice(LABELS, 200))
    supports = (random.random(200) / 2 + (said == E) / 4).round(1).tolist()
    found = figures(gold, said, supports)
    assert found.accuracy == pytest.approx(reference.accuracy_score(gold, said))
    assert found.kappa == pytest.approx(reference.cohen_kappa_score(gold, said))
    matrix = reference.confusion_matrix(gold, said, labels=LABELS)
    assert found.confusion == matrix.tolist()
    rate = 1 - reference.recall_score(gold != E, said != E)
    assert found.false_accept_rate == pytest.approx(rate)
    assert found.false_reject_rate == pytest.approx(
        1 - reference.recall_score(gold == E, said == E)
    )
    assert found.auroc == pytest.approx(reference.roc_auc_score(gold == E, supports))


def test_an_unreadable_answer_counts_against_every_figure():
    found = figures([E, E, C, C], [E, None, C, None], [0.9, None, 0.1, None])
    assert (found.n_unreadable, found.accuracy, found.auroc) == (2, 0.5, 0.25)
    assert found.false_accept_rate == found.false_reject_rate == 0.5
    assert found.confusion == [[1, 0, 0], [0, 0, 0], [0, 0, 1]]


def test_figures_with_no_meaning_are_null():
    found = figures([E, E], [E, N])
    assert (found.kappa, found.false_accept_rate, found.auroc) == (None, None, None)
    assert figures([C], [C]).false_reject_rate is None
    assert (found.n_pairs, found.pair_accuracy, found.pair_ci95) == (0, None, None)


def test_pair_accuracy_needs_both_right_and_leaves_out_rows_with_no_twin():
    found = PairMetrics(keep_in_memory=True).compute(
        predictions=[C, C, C, E, E],
        references=[C, C, C, C, C],
        contrast_predictions=["", E, C, E, C],
        contrast_references=["", E, E, E, E],
        groups=list("abcde"),
    )
    assert (found["n_pairs"], found["pair_accuracy"]) == (4, 0.25)


@pytest.mark.parametrize(("right", "n"), [(1, 1), (0, 10), (10, 10), (7, 20), (870, 1000)])
def test_for_independent_rows_the_interval_is_clopper_and_pearsons(right, n):
    exact = binomtest(right, n).proportion_ci()
    found = interval([1] * right + [0] * (n - right), range(n))
    assert found == pytest.approx((exact.low, exact.high), abs=0.006)


def test_copies_of_a_row_in_its_group_do_not_narrow_the_interval():
    values = [1] * 30 + [0] * 20
    assert interval(values * 5, [*range(50)] * 5) == pytest.approx(interval(values, range(50)))


def test_the_interval_covers_the_truth_when_rows_of_a_group_agree():
    random, covered = np.random.default_rng(0), 0
    for _ in range(100):
        groups = np.repeat(np.arange(60), random.choice([2, 8], 60))
        values = random.random(len(groups)) < random.beta(0.3, 0.1, 60)[groups]
        low, high = interval(values.tolist(), groups.tolist())
        covered += low <= 0.75 <= high
    assert covered >= 92


def test_the_interval_of_accuracy_resamples_groups():
    groups = np.repeat(range(7), 2).tolist()
    assert figures([E] * 14, [E, N] * 7, groups=groups).ci95 == interval([1, 0] * 7, groups)


def test_the_evaluate_module_takes_sets_and_supports():
    labels, blank = [E, C, C, E], [""] * 4
    found = PairMetrics(keep_in_memory=True).compute(
        predictions=labels,
        references=labels,
        contrast_predictions=blank,
        contrast_references=blank,
        groups=["a"] * 4,
        set_ids=["a"] * 4,
        supports=[0.9, 0.1, 0.7, 0.6],
    )
    assert (found["set_accuracy"], found["auroc"]) == (1, 0.75)
