"""Whether a claim rests on its premise, and on one of two mentions there and not on the other."""

from collections.abc import Sequence
from functools import lru_cache

import regex
from spacy.tokens import Doc, Token

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.lexicon.features import LOGIC, NAME_CUES, VERBS
from adversarial_nli.language.statements.apart import check_roles_differ
from adversarial_nli.language.statements.bindings import Binding, bindings, distance, stem
from adversarial_nli.language.statements.renaming import Renaming

_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM")
_UNSURE = LOGIC["hedge"] | {"or", "than", "before", "after", "since", "until", "between", "only"}
_BOTH_WAYS = NAME_CUES["mutual"] | VERBS["symmetric"] | {"know"}
_LONG_CLAIM = 16  # tokens
_LONG_PREMISE = 1_000  # characters


@lru_cache(maxsize=4096)
def stems(text: str) -> frozenset[str]:
    return frozenset(word[:4] for word in regex.findall(r"\w+", text.lower()))


def is_spelled_out(claim: Doc, premise: str) -> bool:
    """Whether the premise has the claim's words, but for one verb, or a third against a long page.

    A label of "supported" often rests on knowledge of the world, which an exchange would defeat.
    """
    known, content = stems(premise), _content(claim)
    missing = [t for t in content if stems(f"{t.text} {t.lemma_}").isdisjoint(known)]
    one_verb = [token.pos_ for token in missing] == ["VERB"]
    long_claim = len(premise) > _LONG_PREMISE and len(missing) <= len(content) / 3
    return not missing or one_verb or long_claim


def check_claim(claim: Doc, evidence: Sequence[Doc], renaming: Renaming, title: str) -> None:
    """Raise `Doubt` unless the claim, with the two exchanged, is one that the evidence lacks."""
    held = renaming.sides(claim.text)
    heads = {side: _heads(claim, renaming, side) for side in held}
    said = {side: [role for head in heads[side] for role in bindings(head)] for side in held}
    near = [t for each in heads.values() for head in each for t in claim if distance(t, head) < 3]
    unsure = any(t.lower_ in _UNSURE for t in (near if len(claim) > _LONG_CLAIM else claim))
    if unsure or {token.lemma_ for token in near} & _BOTH_WAYS:
        raise Doubt("true_of_both")
    if any(m.kind == "person" and " " not in m.forms[1] for m in renaming.mentions) and title:
        raise Doubt("part_of_a_name")  # in an encyclopedia, a lone word is a surname or a title
    if any(
        head.dep_ in ("nummod", "compound", "nmod")
        and head.head.pos_ == "PROPN"
        and head.head.ent_type_ != "DATE"
        for each in heads.values()
        for head in each
    ):
        raise Doubt("part_of_a_name")  # "the 1994 World Cup"
    if any(_is_misplaced(word, evidence) for word in claim if word.dep_ == "amod"):
        raise Doubt("claim_goes_beyond_premise")
    if len(held) == 2:
        check_roles_differ(*renaming.mentions)
        first, second = ({role.key for role in said[side]} for side in held)
        if not first or not second or first & second:
            raise Doubt("same_role")
        return
    [side] = held
    own = renaming.mentions[side]
    rivals = [head for doc in evidence for head in _heads(doc, renaming, 1 - side)]
    rivals.append(renaming.mentions[1 - side].head)
    theirs = [role for head in rivals for role in bindings(head)]
    if {role.key for role in said[side] if role.at_verb} & {role.key for role in theirs}:
        fits = False
    else:
        fits = any(_fits(role, bindings(own.head), theirs, own.is_name) for role in said[side])
    named = stems(f"{title} {' '.join(own.forms)}")
    others = [t for t in claim if stems(t.text).isdisjoint(stems(" ".join(own.forms)))]
    specific = any(t.pos_ in ("PROPN", "NUM") or (t.is_title and t.pos_ == "NOUN") for t in others)
    acts = any(t.dep_ == "dobj" and t.pos_ == "NOUN" and t.head.lemma_ != "have" for t in others)
    passive = any(t.dep_ == "nsubjpass" and t.pos_ == "NOUN" for t in others)
    if own.is_name and not (specific or acts or passive):
        raise Doubt("true_of_both")  # "is famous" and "was a child" may hold of anyone
    in_cast = {"star", "play", "portr", "rol", "chara"}
    if all(in_cast & {role.key[0] for role in roles} for roles in (said[side], theirs)):
        raise Doubt("true_of_both")
    telling = [t for t in _content(claim) if t in near and stems(t.text).isdisjoint(named)]
    only_theirs = {role.key[0] for role in theirs} - {role.key[0] for role in bindings(own.head)}
    if any(stem(word.lemma_) in only_theirs for word in telling):
        raise Doubt("true_of_both")  # "made a record", beside "her 1971 recording"
    if (
        not fits
        and claim[:].root.lemma_ in ("be", "have")
        and not any(t.pos_ == "VERB" for t in telling)
    ):
        raise Doubt("true_of_both")  # a state outlasts an event: "was in England", "was a member"
    if not fits and not any(_is_nearer(word, own.head, rivals, evidence) for word in telling):
        raise Doubt("unclear_role")


def _content(claim: Doc) -> list[Token]:
    words = (token for token in claim if token.pos_ in _CONTENT and stems(token.text))
    return [token for token in words if token.lemma_.lower() not in LOGIC["light"]]


def _is_misplaced(adjective: Token, evidence: Sequence[Doc]) -> bool:
    """Whether the evidence has an adjective and its noun, but says it of some other noun."""
    same, nouns = (
        [token for doc in evidence for token in doc if stem(token.lemma_) == stem(word.lemma_)]
        for word in (adjective, adjective.head)
    )
    return bool(same and nouns) and all(distance(a, noun) > 2 for a in same for noun in nouns)


def _heads(doc: Doc, renaming: Renaming, side: int) -> list[Token]:
    spans = (doc.char_span(*at, alignment_mode="expand") for at in renaming.find(doc.text, side))
    return [span.root for span in spans if span]


def _fits(said: Binding, own: list[Binding], rival: list[Binding], is_name: bool) -> bool:
    """Whether the claim puts a mention in the slot that it has in the premise."""
    vague = said.lemma in LOGIC["light"]
    shared = not said.at_verb and said.key[0] in {each.key[0] for each in rival}
    if shared or (vague and said.key[0] != "star" and (is_name or not said.at_verb)):
        return False  # "is a person" and "a 2011 film" may hold of both
    if said.key in {each.key for each in own} - {each.key for each in rival}:
        return True
    # "made $5" for "earned $5"
    return vague and not is_name and said.slot in {b.slot for b in own} - {b.slot for b in rival}


def _is_nearer(word: Token, own: Token, rivals: list[Token], evidence: Sequence[Doc]) -> bool:
    """Whether the evidence has this word of the claim beside one mention, and not the other."""
    found = [token for doc in evidence for token in doc if stem(token.lemma_) == stem(word.lemma_)]
    if not found:
        return False
    mine = min(distance(token, own) for token in found)
    return mine <= 2 and mine < min(distance(token, rival) for token in found for rival in rivals)
