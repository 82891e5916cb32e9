"""Contrast sets of short claims about an encyclopedia's page, whose title is the `source_id`.

They are for training alone: their labels are looser than a test's may be.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random

from spacy.tokens import Doc

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.entities.names import page_name
from adversarial_nli.language.sentences import MAX_CHARACTERS
from adversarial_nli.language.statements.apart import check_apart, check_roles_differ
from adversarial_nli.language.statements.mentions import Mention, find_mentions
from adversarial_nli.language.statements.renaming import Renaming
from adversarial_nli.language.statements.short_claims import page_subjects, short_claims
from adversarial_nli.language.tools import Tools
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.schema import Pair, Skip
from adversarial_nli.transforms.sets.contrast_set import ContrastSet
from adversarial_nli.transforms.sets.entity_swap import renamed_set
from adversarial_nli.transforms.sets.passage import Passage

MOST = 3  # sets from one sentence
_REACH = 2  # sentences on each side, in which a second mention is sought


def analyse(pairs: Sequence[Pair], tools: Tools) -> list[list[ContrastSet]]:
    windows = [_window(pair) for pair in pairs]
    docs = tools.prose_parser.parse(text for window in windows for text in window)
    return [
        _best(pair.source_id, docs[pair.hypothesis], [docs[text] for text in window])
        if pair.hypothesis in window
        else []
        for pair, window in zip(pairs, windows, strict=True)
    ]


def rewrite(pair: Pair, found: list[ContrastSet], rng: Random) -> list[Pair] | Skip:
    rows = [row for number, each in enumerate(found, 1) for row in each.rows(pair, number)]
    return rows or Skip("no_two_of_a_kind")


def _window(pair: Pair) -> list[str]:
    if not (passage := Passage.around(pair)):
        return []
    near = passage.sentences[max(passage.at - _REACH, 0) : passage.at + _REACH + 1]
    return [text for text in near if len(text) <= MAX_CHARACTERS]


def _best(title: str, doc: Doc, window: list[Doc]) -> list[ContrastSet]:
    """Those whose claim holds both things come first, and then those with a short premise."""
    ranked = sorted(
        _sets(title, doc, window),
        key=lambda s: (s.same_order is None, len(s.premises[0]), stable_hash(s.hypotheses)),
    )
    chosen: dict[str, ContrastSet] = {}
    for each in ranked:
        chosen.setdefault(each.hypotheses[0], each)
    return list(chosen.values())[:MOST]


def _sets(title: str, doc: Doc, window: list[Doc]) -> Iterator[ContrastSet]:
    names = page_subjects(doc, page_name(title))
    claims = {mention: short_claims(mention.head, names) for mention in _mentions(doc, title)}
    true = {claim for each in claims.values() for claim in each}
    rivals = [mention for each in window for mention in _mentions(each, title)]
    found, doubts = [], set()
    for one, other in product(claims, rivals):
        couple = frozenset({one.forms[-1], other.forms[-1]})
        if len(couple) == 1 or (one.kind, one.sort) != (other.kind, other.sort):
            continue
        text = " ".join(each.text for each in window if each is doc or each is other.span.doc)
        try:
            check_apart(one, other)
            check_roles_differ(one, other)
            renaming = Renaming(one, other, title)
            premises = f"[{title}] {text}", renaming.apply(f"[{title}] {text}")
            holds_both = len(renaming.sides(premises[0])) == 2
            for claim in claims[one]:
                made = renamed_set(premises, claim, renaming)
                if holds_both and renaming.sides(claim) and made.hypotheses[1] not in true:
                    found.append((couple, made))
        except Doubt:
            doubts.add(couple)  # it holds for their other mentions too
    return (made for couple, made in found if couple not in doubts and made.is_sound)


def _mentions(doc: Doc, title: str) -> list[Mention]:
    """Those that a test may use, and the titles of other works."""
    found = list(find_mentions(doc, title))
    for entity in (each for each in doc.ents if each.label_ == "WORK_OF_ART"):
        span = entity[entity[0].text == '"' : len(entity) - (entity[-1].text == '"')]
        free = not any(m.span.start < span.end and span.start < m.span.end for m in found)
        if span and free and '"' not in span.text and span.text not in title:
            found.append(Mention("work", "", span, (span.text,)))
    return found
