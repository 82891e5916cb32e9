"""Contrast sets on who does what to whom, from any sentence of a pair, whatever its label."""

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from spacy.tokens import Doc

from adversarial_nli.language.clauses.hidden_verbs import check_hidden_verbs
from adversarial_nli.language.clauses.phrases import check_articles
from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.lexicon import nouns
from adversarial_nli.language.lexicon.features import LOGIC
from adversarial_nli.language.sentences import MAX_CHARACTERS, has_open_quote, split_sentences
from adversarial_nli.language.statements.arguments import is_lone_pronoun
from adversarial_nli.language.statements.assertion import children, finite_word
from adversarial_nli.language.statements.exchange import exchanged
from adversarial_nli.language.statements.writing import written
from adversarial_nli.language.tools import Tools
from adversarial_nli.runtime.hashing import stable_random
from adversarial_nli.schema import Pair, Skip
from adversarial_nli.transforms.sets.claims import stems
from adversarial_nli.transforms.sets.contrast_set import ContrastSet, is_piece
from adversarial_nli.transforms.sets.passage import Passage
from adversarial_nli.transforms.sets.role_kinds import KINDS, Swap

_LONG_PAGE = 6  # sentences. Of such a premise, only the one most like the hypothesis is read
_CAPTION = re.compile(r"[A-Za-z][a-z ,'-]+\.?")


def analyse(
    pairs: Sequence[Pair], tools: Tools, *, prose: bool = True
) -> list[list[ContrastSet | Skip]]:
    """A set for each pair's hypothesis, and one for its premise if that is another sentence.

    Captions get the small parser. With `prose`, what it cannot read gets the large one.
    """
    passages = [_passages(pair) for pair in pairs]
    distinct = {p for each in passages for p in each if len(p.sentence) <= MAX_CHARACTERS}
    quick = tools.parser.parse(passage.sentence for passage in distinct)
    found = {
        passage: _set_of(passage, quick[passage.sentence])
        for passage in distinct
        if _is_caption(quick[passage.sentence])
    }
    unsettled = [
        passage
        for passage in distinct
        if prose and _is_unread(found.get(passage)) and _has_two_roles(quick[passage.sentence])
    ]
    docs = tools.prose_parser.parse(passage.sentence for passage in unsettled)
    found |= {passage: _set_of(passage, docs[passage.sentence]) for passage in unsettled}
    passed_over = Skip("no_two_roles" if prose else "not_a_plain_caption")
    return [[found.get(passage, passed_over) for passage in each] for each in passages]


def rewrite(pair: Pair, found: list[ContrastSet | Skip], rng: Random) -> list[Pair] | Skip:
    sets = [each for each in found if isinstance(each, ContrastSet)]
    rows = [row for number, each in enumerate(sets, 1) for row in each.rows(pair, number)]
    return rows or next(each for each in found if isinstance(each, Skip))


def _passages(pair: Pair) -> list[Passage]:
    if around := Passage.around(pair):
        return [around]
    sides = [tuple(split_sentences(text)) for text in (pair.hypothesis, pair.premise)]
    short = [side for side in sides if len(side) == 1 or (len(side) == 2 and side[0][0] == "[")]
    passages = [Passage(side, len(side) - 1) for side in short or sides[:1]]
    if len(sides[1]) > _LONG_PAGE:
        words = stems(pair.hypothesis)
        passages.append(Passage((max(sides[1], key=lambda text: len(words & stems(text))),), 0))
    return passages


def _is_caption(doc: Doc) -> bool:
    """A plain description of a scene, which the small parser reads well enough."""
    root = doc[:].root
    subject = next(iter(children(root, "nsubj", "nsubjpass")), root)
    tense = finite_word(root)
    about_a_being = nouns.is_being(nouns.referent(subject)) and subject.pos_ != "PRON"
    scene = subject.left_edge.i == 0 and not (tense and tense.tag_ in ("VBD", "MD"))
    return bool(_CAPTION.fullmatch(doc.text)) and about_a_being and scene


def _is_unread(found: ContrastSet | Skip | None) -> bool:
    return found in (None, Skip("no_two_roles"), Skip("not_one_statement"))


def _has_two_roles(doc: Doc) -> bool:
    """Whether the small parser sees enough for the large one to be worth its time."""
    heads = [t for t in doc if t.pos_ in ("NOUN", "PROPN") and t.dep_ != "compound"]
    linked = (t.head for t in heads if t.dep_ == "pobj" and t.head.head.pos_ == "VERB")
    after_verb = any(link.dep_ == "agent" or link.i == link.head.i + 1 for link in linked)
    beside = any(t.dep_ == "pobj" and t.head.lower_ in LOGIC["near"] for t in heads)
    second = after_verb or beside or any(t.dep_ in ("dobj", "attr") for t in heads)
    first = any(t.dep_ in ("nsubj", "nsubjpass", "ROOT") for t in heads)
    return second and (first or any(map(is_lone_pronoun, doc)))


def _set_of(passage: Passage, doc: Doc) -> ContrastSet | Skip:
    """One of the sentence's sets. The sentence alone decides which, so a repeat gives no other."""
    if sum(token.dep_ == "ROOT" for token in doc) != 1 or not finite_word(doc[:].root):
        return Skip("not_one_statement")
    if has_open_quote(doc.text) or passage.is_quoted or doc.text[0] in '"“':
        return Skip("inside_quotation")
    sets, reasons, caption = [], [], _is_caption(doc)
    for kind in KINDS:
        for verb in (token for token in doc if token.pos_ in ("VERB", "AUX")):
            try:
                for swap in kind(verb, caption):
                    if caption:
                        check_articles(doc[:])
                        check_hidden_verbs(verb, swap.phrases[1].span, swap.phrases[1].head)
                    sets.append(_crossed(passage, doc, swap, verb.lemma_))
            except Doubt as doubt:
                reasons.append(doubt.reason)
    sound = [each for each in sets if each.is_sound]
    if not sound:
        telling = [reason for reason in reasons if reason not in ("no_object", "no_subject")]
        return Skip(telling[0] if telling else "no_two_roles")
    return _chosen(sound, stable_random(doc.text), alone=caption and len(passage.sentences) == 1)


def _chosen(sets: list[ContrastSet], rng: Random, *, alone: bool) -> ContrastSet:
    """A rare kind if there is one. Else each order as often, so that no rule of order passes."""
    if sets[0].kind in ("recipient", "attachment"):
        return sets[0]
    reworded = [each for each in sets if not each.is_verbatim] or sets
    same_order = [each for each in reworded if each.same_order]
    if same_order and rng.random() < 0.9:
        return rng.choice(same_order)
    whole = [each for each in sets if is_piece(each.premises[0], each.hypotheses[0])]
    chosen = rng.choice([each for each in reworded if not each.same_order] or reworded)
    if alone and whole and chosen.kind == "voice" and rng.random() < 0.5:
        # Captions are nearly all active, so half of the changes of voice run the other way.
        return replace(chosen, premises=chosen.hypotheses, hypotheses=whole[0].hypotheses)
    return chosen


def _crossed(passage: Passage, doc: Doc, swap: Swap, verb: str) -> ContrastSet:
    one, other = sorted(swap.phrases, key=lambda phrase: phrase.span.start)
    texts = [phrase.span.text for phrase in swap.phrases]
    names = all(t.pos_ == "PROPN" for p in swap.phrases for t in p.span) and (
        one.agreement == other.agreement
    )
    either = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, texts))})(?!\w)")
    telling = [t for p in swap.phrases for t in p.span if t.pos_ == "PROPN" or t == p.referent]
    stems = [re.escape(token.lemma_[:6]) for token in telling if token.pos_ != "PRON"] + [
        verb[:5]
    ] * (verb != "be")
    mention = re.compile(rf"\b(?:{'|'.join(stems)})", re.IGNORECASE)

    def edit(neighbour: str) -> str | None:
        if mention.search(either.sub("", neighbour) if names else neighbour):
            return None
        return either.sub(lambda m: texts[m[0] == texts[0]], neighbour) if names else neighbour

    premises = passage.premises(written(doc, exchanged(one, other)), edit)
    return ContrastSet(
        premises, swap.hypotheses, swap.kind, swap.first is one if swap.first else None
    )
