"""The tokens by which a language model says yes or no, and whether it writes them at all."""

from collections.abc import Mapping
from typing import Any

import torch

from adversarial_nli.errors import ModelError
from adversarial_nli.models.easy_pairs import HYPOTHESES, PREMISES
from adversarial_nli.models.huggingface.classifier import Classifier
from adversarial_nli.models.huggingface.prompted import Generative
from adversarial_nli.models.replies.words import read_token

LEAST_ODDS = 0.01  # of yes and no together, against the likeliest first token


def answer_tokens(
    tokenizer: Any, words: Mapping[str, bool], name: str, *, mid_text: bool
) -> tuple[list[int], ...]:
    """The tokens that begin a yes, and those that begin a no, in the usual spellings of `words`.

    SentencePiece starts each text with a space, which an answer `mid_text` may lack.
    """
    sides: dict[bool, set[int]] = {True: set(), False: set()}
    vocabulary = tokenizer.get_vocab() if mid_text else {}
    for word, yes in words.items():
        spellings = [gap + w for w in (word, word.capitalize(), word.upper()) for gap in ("", " ")]
        firsts = [ids[0] for ids in tokenizer(spellings, add_special_tokens=False)["input_ids"]]
        firsts += [vocabulary[each] for each in spellings if each in vocabulary]
        telling = {token for token in firsts if read_token(tokenizer.decode([token])) is yes}
        # T5 writes "0" as a bare space and then the digit, and some vocabularies spell by letters.
        sides[yes] |= telling or set(firsts) - {tokenizer.unk_token_id}
    yes_only, no_only = sides[True] - sides[False], sides[False] - sides[True]
    if not (yes_only and no_only):
        raise ModelError(f"{name} has no first token that tells apart {', '.join(words)}")
    return sorted(yes_only), sorted(no_only)


@torch.no_grad()
def check_answers(model: Classifier) -> None:
    """Raise if a language model would start its reply to most easy pairs with something else."""
    if not isinstance(model, Generative):
        return
    odds = model.vocabulary_logits(model.collate(model.encode(PREMISES, HYPOTHESES))).softmax(-1)
    yes, no = model.answer_tokens
    held = odds[:, yes + no].sum(dim=-1)
    if (held / odds.amax(dim=-1)).median() < LEAST_ODDS:
        instead = model.tokenizer.decode([int(odds.mean(dim=0).argmax())])
        raise ModelError(
            f"{model.name} starts its reply to easy pairs with {instead!r}, and gives yes and no "
            f"only {held.median():.2%}: change --prompt, or serve the model and use --endpoint"
        )
