"""Contrast sets on which name, date or amount a statement is about. Nothing is invented."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, product
from random import Random

import regex
from spacy.tokens import Doc

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.entities.names import split_title
from adversarial_nli.language.sentences import MAX_CHARACTERS, split_sentences
from adversarial_nli.language.statements.apart import check_apart, check_roles_differ
from adversarial_nli.language.statements.assertion import finite_word
from adversarial_nli.language.statements.bindings import bindings, stem
from adversarial_nli.language.statements.mentions import Mention, candidates, find_mentions
from adversarial_nli.language.statements.renaming import Renaming
from adversarial_nli.language.statements.restatements import restatements
from adversarial_nli.language.statements.writing import written
from adversarial_nli.language.tools import Tools
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.schema import Label, Pair, Skip
from adversarial_nli.transforms.sets.claims import check_claim, is_spelled_out, stems
from adversarial_nli.transforms.sets.contrast_set import ContrastSet
from adversarial_nli.transforms.sets.passage import Passage

_EVIDENCE = 6  # sentences of a premise that are parsed: those that share most with the claim
_REACH = 4  # sentences on each side of one in a passage, in which a second mention is sought
_GENDERED = regex.compile(r"(?i)\b(?:he|she|his|her|him|actress|wife|husband|son|daughter)\b")


@dataclass(frozen=True)
class _Plan:
    """What to parse for a pair: `evidence` for its claim, and the `nearby` of a `passage`."""

    evidence: Sequence[str] = ()
    passage: Passage | None = None
    nearby: Sequence[str] = ()
    reason: str = "no_two_of_a_kind"


def analyse(pairs: Sequence[Pair], tools: Tools) -> list[ContrastSet | Skip]:
    """A set for each supported pair, whose hypothesis is a claim or a sentence of the premise."""
    passages = [Passage.around(pair) for pair in pairs]
    claims = tools.parser.parse(
        pair.hypothesis
        for pair, passage in zip(pairs, passages, strict=True)
        if not passage and _may_give_a_set(pair)
    )
    plans = [_plan(pair, passage, claims) for pair, passage in zip(pairs, passages, strict=True)]
    docs = tools.prose_parser.parse(t for plan in plans for t in (*plan.evidence, *plan.nearby))
    found: list[ContrastSet | Skip] = []
    for pair, plan in zip(pairs, plans, strict=True):
        made: ContrastSet | Skip = Skip(plan.reason)
        if plan.evidence:
            made = _from_claim(pair, claims[pair.hypothesis], [docs[t] for t in plan.evidence])
        if isinstance(made, Skip) and plan.passage and plan.nearby:
            made = _from_passage(plan.passage, {text: docs[text] for text in plan.nearby})
        found.append(made)
    return found


def rewrite(pair: Pair, found: ContrastSet | Skip, rng: Random) -> list[Pair] | Skip:
    return found if isinstance(found, Skip) else found.rows(pair)


def _may_give_a_set(pair: Pair) -> bool:
    fits = len(pair.hypothesis) <= MAX_CHARACTERS
    return (
        fits
        and pair.label is Label.ENTAILMENT
        and any(candidates(pair.hypothesis, pair.premise).values())
    )


def _plan(pair: Pair, passage: Passage | None, claims: Mapping[str, Doc]) -> _Plan:
    """The large parser is spared every sentence that can be seen to give nothing."""
    if not _may_give_a_set(pair):
        return _Plan(
            reason="no_two_of_a_kind" if pair.label is Label.ENTAILMENT else "not_entailment"
        )
    if passage:
        window = passage.sentences[max(passage.at - _REACH, 0) : passage.at + _REACH + 1]
        return _Plan(passage=passage, nearby=_with_rivals(pair.hypothesis, window))
    title, start = split_title(pair.premise)
    sentences = split_sentences(pair.premise[start:])
    evidence: Sequence[str] = ()
    reason = "claim_goes_beyond_premise"
    if is_spelled_out(claims[pair.hypothesis], pair.premise):
        words, reason = stems(pair.hypothesis), "no_two_of_a_kind"
        usable = [text for text in dict.fromkeys(sentences) if len(text) <= MAX_CHARACTERS]
        ranked = sorted(usable, key=lambda text: -len(words & stems(text)))
        best = list(dict.fromkeys([*ranked[:_EVIDENCE], *_rivalling(pair.hypothesis, ranked)]))
        evidence = best if _with_rivals(pair.hypothesis, best, title) else ()
    if len(sentences) <= _EVIDENCE:
        return _Plan(evidence, reason=reason)
    # A long page seldom allows a complete exchange. The claim is then its own premise.
    alone = Passage((pair.hypothesis,), 0)
    return _Plan(evidence, alone, _with_rivals(pair.hypothesis, alone.sentences), reason)


def _rivalling(claim: str, ranked: Sequence[str]) -> Iterator[str]:
    """For each class of mention in the claim, the first sentences that hold some other one."""
    for name, own in candidates(claim).items():
        yield from islice((text for text in ranked if own and candidates(text)[name] - own), 3)


def _with_rivals(sentence: str, texts: Sequence[str], title: str = "") -> list[str]:
    """Those of `texts` that may hold a mention of a class in which `sentence` has a rival."""
    context = " ".join(texts)
    held = {text: candidates(text, context) for text in texts if len(text) <= MAX_CHARACTERS}
    named = candidates(f"See {title}")
    classes = [
        name
        for name, own in candidates(sentence, context).items()
        if own and len(named[name].union(*(each[name] for each in held.values()))) > 1
    ]
    return [text for text, each in held.items() if any(each[name] for name in classes)]


def _from_passage(passage: Passage, docs: Mapping[str, Doc]) -> ContrastSet | Skip:
    if (doc := docs.get(passage.sentence)) is None:
        return Skip("no_two_of_a_kind")
    if sum(token.dep_ == "ROOT" for token in doc) != 1 or not finite_word(doc[:].root):
        return Skip("not_one_statement")
    if passage.is_quoted:
        return Skip("inside_quotation")
    hypotheses = list(dict.fromkeys(map(written, restatements(doc))))

    def sets(renaming: Renaming) -> Iterator[ContrastSet]:
        check_roles_differ(*renaming.mentions)
        here = (mention for mention in renaming.mentions if mention.span.doc is doc)
        words = {stem(role.lemma) for mention in here for role in bindings(mention.head)}
        about = regex.compile(rf"(?i)\b(?:{'|'.join(map(regex.escape, words))})")

        def edit(neighbour: str) -> str | None:
            try:
                repeats = renaming.sides(neighbour) and about.search(neighbour)
                return None if repeats else renaming.apply(neighbour)
            except Doubt:
                return None

        premises = passage.premises(renaming.apply(passage.sentence), edit)
        for hypothesis in hypotheses:
            if renaming.sides(hypothesis) and len(renaming.sides(premises[0])) == 2:
                yield renamed_set(premises, hypothesis, renaming, passage.sentence)

    own = find_mentions(doc)
    others = [
        mention for each in docs.values() if each is not doc for mention in find_mentions(each)
    ]
    return _best([*combinations(own, 2), *product(own, others)], "", sets)


def _from_claim(pair: Pair, claim: Doc, evidence: list[Doc]) -> ContrastSet | Skip:
    title, start = split_title(pair.premise)

    def sets(renaming: Renaming) -> Iterator[ContrastSet]:
        check_claim(claim, evidence, renaming, title)
        premises = pair.premise, renaming.apply(pair.premise)
        yield renamed_set(premises, pair.hypothesis, renaming, pair.premise[start:])

    mentions = [mention for doc in evidence for mention in find_mentions(doc, title)]
    claimed = [m for m in mentions if any(form in pair.hypothesis for form in m.forms)]
    couples = (both for both in combinations(mentions, 2) if any(m in claimed for m in both))
    return _best(couples, title, sets, pair.hypothesis)


def renamed_set(
    premises: tuple[str, str], hypothesis: str, renaming: Renaming, sentence: str = ""
) -> ContrastSet:
    """The order of the two things is that in `sentence`, as far as it holds them."""
    held = renaming.sides(hypothesis)
    in_premise = renaming.sides(f"{sentence} {premises[0]}")
    hypotheses = hypothesis, renaming.apply(hypothesis)
    same_order = held == in_premise if len(held) == 2 else None
    return ContrastSet(premises, hypotheses, renaming.mentions[0].kind, same_order)


def _best(
    couples: Iterable[tuple[Mention, Mention]],
    title: str,
    make: Callable[[Renaming], Iterable[ContrastSet]],
    claim: str | None = None,
) -> ContrastSet | Skip:
    """Of all the sets that two mentions give, one that nothing gives away, if there is one."""
    sets, doubts, reasons = [], set(), []
    for one, other in couples:
        names = frozenset({one.forms[-1], other.forms[-1]})
        if (one.kind, one.sort) != (other.kind, other.sort) or len(names) == 1:
            continue
        apart = False
        try:
            renaming = Renaming(one, other, title)
            check_apart(one, other)
            apart = True
            if claim is None or renaming.sides(claim):
                sets += [(names, one.span.doc is not other.span.doc, s) for s in make(renaming)]
        except Doubt as doubt:
            reasons.append(doubt.reason)
            if not apart or doubt.reason == "same_role":
                doubts.add(names)  # it holds for their other mentions too
    # Within one sentence is best. But for a claim, that sentence alone gives such a set already.
    ranked = [
        (
            (
                each.is_verbatim,
                far != bool(claim),
                _is_gendered(each),
                stable_hash(each.hypotheses),
            ),
            each,
        )
        for names, far, each in sets
        if names not in doubts and each.is_sound
    ]
    if not ranked:
        return Skip(reasons[-1] if reasons else "no_two_of_a_kind")
    return min(ranked, key=lambda entry: entry[0])[1]


def _is_gendered(each: ContrastSet) -> bool:
    return each.kind == "person" and bool(_GENDERED.search(each.premises[0]))
