"""Choose the words that a new port knows, and the vectors that they start from."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from adversarial_nli.errors import InputError
from adversarial_nli.models.ports.word_tokenizer import (
    BEGIN,
    END,
    PAD,
    UNKNOWN,
    bucket_token,
    words_in,
)
from adversarial_nli.models.recipe import WordRules
from adversarial_nli.sources.glove import read_glove

HASH_BUCKETS = 10_000  # Kim, Malon and Kadav, section 4.1
COMMON_WORDS = 400_000  # all of GloVe 6B, and the most frequent fifth of 840B

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Vocabulary:
    """`table` has a row for each of `words`, of which the first `trained` are to be trained."""

    words: list[str]
    table: torch.Tensor
    trained: int


def build_vocabulary(
    texts: Sequence[str], vectors: Path, rules: WordRules, *, hash_buckets: int
) -> Vocabulary:
    """Cover the training `texts`. Missing vectors are drawn from torch's global generator."""
    written = words_in(texts, lower_case=rules.lower_case)
    wanted = written | {word.lower() for word in written} | {rules.unknown_word or UNKNOWN}
    glove = read_glove(vectors, wanted, first=0 if rules.trained else COMMON_WORDS)
    seen = {word if word in glove else word.lower() for word in written}
    missing = sorted(seen - glove.keys())
    if len(missing) == len(seen):
        raise InputError(f"{vectors} has a vector for none of the words in the training data")
    logger.info(f"{vectors.name} has {len(seen) - len(missing):,} of {len(seen):,} training words")

    reserved = {PAD, UNKNOWN, BEGIN, END}
    known = [word for word in glove if word not in reserved and (word in seen or not rules.trained)]
    found = torch.from_numpy(np.stack([glove[word] for word in known]))
    # With buckets or a shared vector, training must meet unknown words as scoring will.
    drawn = [UNKNOWN, BEGIN, END, *([] if hash_buckets or rules.unknown_word else missing)]
    draws = torch.randn(len(drawn), found.shape[1])
    if rules.missing_deviation is None:
        draws = draws * float(found.numpy().std()) + float(found.numpy().mean())
    else:
        draws *= rules.missing_deviation
    if rules.unknown_word in glove:
        draws[0] = torch.from_numpy(glove[rules.unknown_word])
    buckets = torch.randn(hash_buckets, found.shape[1])
    return Vocabulary(
        words=[*drawn, *known, *map(bucket_token, range(hash_buckets)), PAD],
        table=torch.cat([draws, found, buckets, torch.zeros_like(found[:1])]),
        trained=len(drawn) + len(known) if rules.trained else 0,
    )
