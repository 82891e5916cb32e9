"""Whether a claim rests on its premise, and on one of two mentions there and not on the other."""

from collections.abc import Sequence

from spacy.tokens import Doc, Token

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.edits.renaming import Renaming
from adversarial_nli.language.en.edits.symmetry import TWO_WAY_WORDS
from adversarial_nli.language.en.lexicon.features import LOGIC
from adversarial_nli.language.en.screening import content_words
from adversarial_nli.language.en.slots import Slot, slots_of
from adversarial_nli.language.en.tree import distance
from adversarial_nli.language.en.words import families, family

_UNSURE = LOGIC["hedge"] | LOGIC["negation"] | LOGIC["condition"]
_UNSURE |= {"or", "than", "before", "after", "since", "until", "between", "only"}
_UNSURE |= {"ahead", "behind", "co"}  # a rank, or a shared part
_LONG_CLAIM = 16  # tokens


def check_claim(claim: Doc, evidence: Sequence[Doc], renaming: Renaming, title: str) -> None:
    """Raise `Doubt` unless the claim, with the two exchanged, is one that the evidence lacks."""
    held = renaming.sides(claim.text)
    heads = {side: _heads(claim, renaming, side) for side in held}
    said = {side: [role for head in heads[side] for role in slots_of(head)] for side in held}
    near = [t for each in heads.values() for head in each for t in claim if distance(t, head) < 3]
    unsure = any(t.lower_ in _UNSURE for t in (near if len(claim) > _LONG_CLAIM else claim))
    if unsure:
        raise Doubt("claim_is_hedged_or_relative")
    if {token.lemma_ for token in near} & (TWO_WAY_WORDS | {"know"}):
        raise Doubt("claim_has_a_two_way_word")
    if any(m.type == "person" and " " not in m.forms[1] for m in renaming.mentions) and title:
        raise Doubt(
            "lone_name_on_a_page"
        )  # in an encyclopedia, a lone word is a surname or a title
    if any(
        head.dep_ in ("nummod", "compound", "nmod")
        and head.head.pos_ == "PROPN"
        and head.head.ent_type_ != "DATE"
        for each in heads.values()
        for head in each
    ):
        raise Doubt("mention_modifies_a_name")  # "the 1994 World Cup"
    if any(_is_misplaced(word, evidence) for word in claim if word.dep_ == "amod"):
        raise Doubt("claim_moves_an_adjective")
    if len(held) == 2:
        first, second = ({role.key for role in said[side]} for side in held)
        if not first or not second:
            raise Doubt("claim_gives_no_role")
        is_change = {"from", "to"} <= {role for _, role in first | second}
        if first & second or (is_change and not renaming.mentions[0].is_name):
            raise Doubt("same_role_in_claim")
        return
    [side] = held
    own = renaming.mentions[side]
    rivals = [head for doc in evidence for head in _heads(doc, renaming, 1 - side)]
    rivals.append(renaming.mentions[1 - side].head)
    theirs = [role for head in rivals for role in slots_of(head)]
    if {role.key for role in said[side] if role.at_verb} & {role.key for role in theirs}:
        fits = False
    else:
        fits = any(_fits(role, slots_of(own.head), theirs, own.is_name) for role in said[side])
    named = families(f"{title} {' '.join(own.forms)}")
    others = [t for t in claim if families(t.text).isdisjoint(families(" ".join(own.forms)))]
    specific = any(t.pos_ in ("PROPN", "NUM") or (t.is_title and t.pos_ == "NOUN") for t in others)
    acts = any(t.dep_ == "dobj" and t.pos_ == "NOUN" and t.head.lemma_ != "have" for t in others)
    passive = any(t.dep_ == "nsubjpass" and t.pos_ == "NOUN" for t in others)
    if own.is_name and not (specific or acts or passive):
        raise Doubt("claim_may_hold_of_anyone")  # "is famous" and "was a child" may hold of anyone
    in_cast = families("star play portray portrayal role character")
    if all(in_cast & {role.key[0] for role in roles} for roles in (said[side], theirs)):
        raise Doubt("both_are_in_the_cast")
    telling = [t for t in content_words(claim) if t in near and families(t.text).isdisjoint(named)]
    only_theirs = {role.key[0] for role in theirs} - {role.key[0] for role in slots_of(own.head)}
    if any(family(word.lemma_) in only_theirs for word in telling):
        raise Doubt("claim_has_a_word_of_the_rival")  # "made a record", beside "her 1971 recording"
    if (
        not fits
        and claim[:].root.lemma_ in ("be", "have")
        and not any(t.pos_ == "VERB" for t in telling)
    ):
        raise Doubt(
            "state_may_hold_of_both"
        )  # a state outlasts an event: "was in England", "was a member"
    if not fits and not any(_is_nearer(word, own.head, rivals, evidence) for word in telling):
        raise Doubt("claim_is_not_tied_to_mention")


def _is_misplaced(adjective: Token, evidence: Sequence[Doc]) -> bool:
    """Whether the evidence has an adjective and its noun, but says it of some other noun."""
    same, nouns = (
        [token for doc in evidence for token in doc if family(token.lemma_) == family(word.lemma_)]
        for word in (adjective, adjective.head)
    )
    return bool(same and nouns) and all(distance(a, noun) > 2 for a in same for noun in nouns)


def _heads(doc: Doc, renaming: Renaming, side: int) -> list[Token]:
    spans = (doc.char_span(*at, alignment_mode="expand") for at in renaming.find(doc.text, side))
    return [span.root for span in spans if span]


def _fits(said: Slot, own: list[Slot], rival: list[Slot], is_name: bool) -> bool:
    """Whether the claim puts a mention in the slot that it has in the premise."""
    vague = said.lemma in LOGIC["light"]
    shared = not said.at_verb and said.key[0] in {each.key[0] for each in rival}
    if shared or (vague and said.key[0] != "star" and (is_name or not said.at_verb)):
        return False  # "is a person" and "a 2011 film" may hold of both
    if said.key in {each.key for each in own} - {each.key for each in rival}:
        return True
    # "made $5" for "earned $5"
    return vague and not is_name and said.role in {b.role for b in own} - {b.role for b in rival}


def _is_nearer(word: Token, own: Token, rivals: list[Token], evidence: Sequence[Doc]) -> bool:
    """Whether the evidence has this word of the claim beside one mention, and not the other."""
    found = [
        token for doc in evidence for token in doc if family(token.lemma_) == family(word.lemma_)
    ]
    if not found:
        return False
    mine = min(distance(token, own) for token in found)
    return mine <= 2 and mine < min(distance(token, rival) for token in found for rival in rivals)
