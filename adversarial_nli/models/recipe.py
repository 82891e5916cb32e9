"""How a model is trained, and how a port on word vectors builds its vocabulary, as data."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from adversarial_nli.schema import Label


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """The settings of the one training loop. A setback is an epoch below the best so far."""

    optimizer: Literal["adam", "adagrad", "sgd"]
    learning_rate: float
    batch_size: int  # rows an update, over all processes
    epochs: int
    weight_decay: float = 0.0  # on matrices only; decoupled under Adam
    clip_norm: float | None = None
    clip_value: float | None = None
    warmup: float = 0.0  # the share of updates over which the rate rises from zero
    linear_decay: bool = False
    epoch_factor: float = 1.0  # multiplies the rate after every epoch
    setback_factor: float = 1.0  # multiplies the rate after a setback
    setback_restores: bool = False  # a setback goes back to the best weights
    max_setbacks: int | None = None  # in all
    patience: int | None = None  # setbacks in a row
    early_validations: tuple[int, ...] = ()  # updates of the first epoch that are validated too
    max_sentence_tokens: int | None = None  # a pair with a longer side is not trained on
    balance_fever: bool = False  # on FEVER, class weights and hashed unknown words are the default
    distil_weight: float = 1.0  # of a distilled row, against a labelled one
    state_weight: float = 0.0  # of the drift in a distilled row's hidden states
    edit_weight: float = 0.0  # of the loss on the tokens in which a set's claims differ
    damped_share: float = 0.0  # of a matrix's width: so many directions of its input are damped
    damped_gain: float = 1.0  # multiplies the rate of such a matrix
    cpu_pass_tokens: int | None = None  # on a CPU, a larger batch is divided, which saves memory


@dataclass(frozen=True, kw_only=True)
class WordRules:
    """Trained vectors cover the training words alone; frozen ones cover common words too."""

    glove: Literal["6B", "840B"]
    template: str  # how a pair is framed, in the syntax of `tokenizers`
    lower_case: bool = False
    trained: bool = False
    missing_deviation: float | None = None  # of vectors that GloVe lacks; else GloVe's own
    unknown_word: str | None = None  # every word that GloVe lacks shares this word's vector


# For any checkpoint that is not a port.
FINE_TUNING = Recipe(
    optimizer="adam",
    learning_rate=2e-5,
    batch_size=16,
    epochs=3,
    weight_decay=0.01,
    clip_norm=1.0,
    warmup=0.06,
    linear_decay=True,
)
# For a short run. It goes with frozen lower layers and no dropout, which spare a CPU much work.
QUICK_FINE_TUNING = replace(
    FINE_TUNING,
    learning_rate=5e-5,
    batch_size=32,
    epochs=1,
    distil_weight=9.0,
    state_weight=450.0,
    edit_weight=3.0,
    damped_share=0.25,
    damped_gain=6.0,
    cpu_pass_tokens=1536,
)


def label_settings(labels: tuple[Label, ...]) -> dict[str, Any]:
    """The entries of a transformers configuration that name a head's logits."""
    return {
        "id2label": {index: label.value for index, label in enumerate(labels)},
        "label2id": {label.value: index for index, label in enumerate(labels)},
    }
