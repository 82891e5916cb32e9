"""Choosing a threshold from supports."""

import numpy as np
import pytest
from scipy.special import expit, logit
from scipy.stats import norm
from sklearn.metrics import roc_curve

from adversarial_nli.teaching.operating_point import choose_threshold


@pytest.mark.parametrize(
    ("others", "most", "expected"),
    [
        ([0.1, 0.1, 0.2, 0.7], None, (0.3, 0.25, 0)),
        ([0.1, 0.1, 0.2, 0.7], 0.25, (0.3, 0.25, 0)),
        ([0.1, 0.1, 0.2, 0.7], 0.2, (0.75, 0, 0.5)),
        ([0.1, 0.1, 0.2, 0.7], 1, (0.3, 0.25, 0)),
        ([0.1, 1], 0, (0.25, 0.5, 0)),
    ],
)
def test_a_threshold_lies_between_two_supports(others, most, expected):
    assert choose_threshold([0.4, 0.6, 0.8, 0.9], others, most) == expected


@pytest.mark.parametrize(
    ("supported", "others"),
    [([1], [0]), ([0.51, 0.99], [0.48, 0.49]), ([1, 1, 1, 0.6], [0.1, 0.3]), ([0.6], [0, 0, 0.5])],
)
def test_rows_that_can_be_parted_are(supported, others):
    assert choose_threshold(supported, others)[1:] == (0, 0)


@pytest.mark.parametrize("support", [0, 0.5, 1])
def test_a_model_with_one_answer_still_gets_a_threshold(support):
    choice = choose_threshold([support] * 3, [support] * 2)
    assert 0 < choice.threshold < 1 and choice.false_accepts + choice.false_rejects == 1


@pytest.mark.parametrize("best", [0.02, 0.5, 0.9])
def test_it_does_better_on_new_rows_than_the_peak_of_the_curve(best):
    rng, centre = np.random.default_rng(0), logit(best)

    def accuracy(threshold):
        off = logit(threshold) - centre
        return (norm.sf(off - 1) + norm.cdf(off + 1)) / 2

    chosen, peaks = [], []
    for _ in range(40):
        yes, no = (expit(rng.normal(centre + shift, 1, 100)).round(6) for shift in (1, -1))
        accepts, hits, thresholds = roc_curve([1] * 100 + [0] * 100, [*yes, *no])
        chosen.append(accuracy(choose_threshold(yes, no).threshold))
        peaks.append(accuracy(thresholds[np.argmax(hits - accepts)]))
    assert accuracy(best) - np.mean(chosen) < (accuracy(best) - np.mean(peaks)) * 0.7
