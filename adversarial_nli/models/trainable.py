"""The model that a training run starts from, with the recipe that suits it."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from adversarial_nli.hashing import stable_hash
from adversarial_nli.models.classifier import Classifier
from adversarial_nli.models.ports import PORTS
from adversarial_nli.models.recipe import FINE_TUNING, Recipe, label_settings
from adversarial_nli.models.vocabulary import HASH_BUCKETS, build_vocabulary
from adversarial_nli.models.word_tokenizer import WordTokenizer
from adversarial_nli.schema import Label
from adversarial_nli.sources.glove import download_glove


def recipe_for(classifier: Classifier) -> Recipe:
    """A port's own recipe, whether it is new or saved; else the one for fine-tuning."""
    for port in PORTS.values():
        if isinstance(classifier.network, port.network):
            return port.recipe
    return FINE_TUNING


def new_word_port(
    name: str,
    labels: tuple[Label, ...],
    texts: Sequence[str],
    *,
    vectors: Path | None = None,
    hash_unknown: bool = False,
    hidden_size: int | None = None,
) -> Classifier:
    """An untrained port that knows the words of `texts`. Its revision is a hash of its vectors."""
    port = PORTS[name]
    assert port.words is not None
    buckets = HASH_BUCKETS if hash_unknown else 0
    vocabulary = build_vocabulary(
        texts, vectors or download_glove(port.words.glove), port.words, hash_buckets=buckets
    )
    tokenizer = WordTokenizer.over(
        vocabulary.words,
        template=port.words.template,
        lower_case=port.words.lower_case,
        hash_buckets=buckets,
    )
    config = port.network.config_class(
        vocab_size=len(vocabulary.words),
        trained_words=vocabulary.trained,
        embedding_size=vocabulary.table.shape[1],
        pad_token_id=tokenizer.pad_token_id,
        **label_settings(labels),
    )
    config.hidden_size = hidden_size or config.hidden_size
    network = port.network(config)
    network.vectors.fill(vocabulary.table)
    table = hashlib.sha256(vocabulary.table.numpy().data).hexdigest()
    return Classifier(network, tokenizer, labels, name, stable_hash(vocabulary.words, table))
