"""Read a parse as a `Sentence`."""

import re

from spacy.tokens import Doc

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.lexicon import nouns
from adversarial_nli.language.en.links import find_links
from adversarial_nli.language.en.mentions import find_mentions
from adversarial_nli.language.en.predicates import predicate_at, predicates_of
from adversarial_nli.language.en.terms.attitudes import find_attitudes
from adversarial_nli.language.en.terms.modals import find_modals
from adversarial_nli.language.en.terms.numbers import find_numbers
from adversarial_nli.language.en.terms.opposites import find_opposites
from adversarial_nli.language.en.tree import SUBJECTS, children, finite_word
from adversarial_nli.language.en.wording.restated import clause_words
from adversarial_nli.language.sentence import Sentence

_CAPTION = re.compile(r"[A-Za-z][a-z ,'-]+\.?")


def read_sentence(doc: Doc, title: str = "") -> Sentence:
    """A parse keeps its `Sentence`, so every kind, claim and neighbour shares one reading."""
    if (sentence := doc.user_data.get(key := f"sentence {title}")) is None:
        one_root = sum(token.dep_ == "ROOT" for token in doc) == 1
        is_statement = one_root and finite_word(doc[:].root) is not None
        sentence = doc.user_data[key] = Sentence(
            doc[:],
            mentions=tuple(find_mentions(doc, title)),
            predicates=predicates_of(doc),
            links=tuple(find_links(doc)),
            terms=(
                *find_opposites(doc),
                *find_numbers(doc),
                *find_modals(doc),
                *find_attitudes(doc),
            ),
            is_statement=is_statement,
            is_caption=_is_caption(doc),
            is_plain=is_statement and _is_plain(doc),
            title=title,
        )
    return sentence


def _is_plain(doc: Doc) -> bool:
    try:
        return bool((main := predicate_at(doc[:].root)) and clause_words(main))
    except Doubt:
        return False


def _is_caption(doc: Doc) -> bool:
    if not _CAPTION.fullmatch(doc.text):
        return False
    root = doc[:].root
    subject, tense = next(iter(children(root, *SUBJECTS)), root), finite_word(root)
    about_a_being = nouns.is_being(nouns.referent(subject)) and subject.pos_ != "PRON"
    return (
        about_a_being and subject.left_edge.i == 0 and not (tense and tense.tag_ in ("VBD", "MD"))
    )
