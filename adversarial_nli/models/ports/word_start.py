"""Start a port that reads word vectors."""

import hashlib
from functools import partial
from typing import Any

from adversarial_nli.models.huggingface.classifier import Classifier
from adversarial_nli.models.ports.port import Port, Quick, Start
from adversarial_nli.models.ports.vocabulary import HASH_BUCKETS, build_vocabulary
from adversarial_nli.models.ports.word_tokenizer import WordTokenizer
from adversarial_nli.models.recipe import Recipe, WordRules, label_settings
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.sources.glove import download_glove


def word_port(name: str, network: Any, recipe: Recipe, quick: Quick, rules: WordRules) -> Port:
    new = partial(_new, name, network, rules)
    settings = ("vectors", "hash_unknown", "hidden_size")
    return Port(name, network, WordTokenizer, recipe, quick, new, settings)


def _new(name: str, kind: Any, rules: WordRules, start: Start) -> Classifier:
    """It knows the words of the training texts. Its revision is a hash of its vectors."""
    labels, buckets = start.labels, HASH_BUCKETS if start.hash_unknown else 0
    vectors = start.vectors or download_glove(rules.glove)
    vocabulary = build_vocabulary(start.texts, vectors, rules, hash_buckets=buckets)
    tokenizer = WordTokenizer.over(
        vocabulary.words,
        template=rules.template,
        lower_case=rules.lower_case,
        hash_buckets=buckets,
    )
    config = kind.config_class(
        vocab_size=len(vocabulary.words),
        trained_words=vocabulary.trained,
        embedding_size=vocabulary.table.shape[1],
        pad_token_id=tokenizer.pad_token_id,
        **label_settings(labels),
        **start.config,
    )
    config.hidden_size = start.hidden_size or config.hidden_size
    network = kind(config)
    network.vectors.fill(vocabulary.table)
    network.rule_out(start.absent)
    table = hashlib.sha256(vocabulary.table.numpy().data).hexdigest()
    return Classifier(network, tokenizer, labels, name, stable_hash(vocabulary.words, table))
