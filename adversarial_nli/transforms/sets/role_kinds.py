"""The kinds of `role_swap`. Each finds two phrases, and a sentence that tells them apart."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from spacy.tokens import Token

from adversarial_nli.language.clauses.phrases import Phrase
from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.lexicon import nouns
from adversarial_nli.language.lexicon.features import LOGIC, NAME_CUES, NOUNS, VERBS
from adversarial_nli.language.statements.arguments import read_argument, shortened, subject_of
from adversarial_nli.language.statements.assertion import children, frame_of
from adversarial_nli.language.statements.events import Event, read_event, read_group
from adversarial_nli.language.statements.exchange import exchanged
from adversarial_nli.language.statements.restatements import restatement
from adversarial_nli.language.statements.writing import written
from adversarial_nli.transforms.clauses.reversal import roles_match
from adversarial_nli.transforms.sets.contrast_set import is_piece

_TWO_WAY_VERBS = LOGIC["equative"] | NAME_CUES["mutual"] | VERBS["mutual"] | {"speak", "talk"}
_ONE_WAY_LINKS = ("from", "into", "on", "upon", "to", "for", "under", "over", "through")


@dataclass(frozen=True)
class Swap:
    """Two phrases, what the sentence says of them, and the same once they have traded places.

    `first` is the one that comes first in the true hypothesis, if that holds both.
    """

    kind: str
    phrases: tuple[Phrase, Phrase]
    hypotheses: tuple[str, str]
    first: Phrase | None


def events(verb: Token, caption: bool) -> Iterator[Swap]:
    """The clause in its other voice, and in its own without what can go."""
    event = read_event(verb, caption=caption)
    agent, patient = event.agent, event.patient
    _check_one_way(verb, event.group.lemma, agent, patient)
    embedded = verb.dep_ in ("relcl", "acl")
    for passive in (not event.passive, event.passive):
        same_voice = passive == event.passive
        hypotheses = _both_ways(event, passive=passive, short=caption and (same_voice or embedded))
        if caption and same_voice and is_piece(hypotheses[0], verb.doc.text):
            hypotheses = _reworded(event) or hypotheses
        kind = "relative_clause" if embedded else "shortened" if same_voice else "voice"
        yield Swap(kind, (agent, patient), hypotheses, patient if passive else agent)


def recipients(verb: Token, caption: bool) -> Iterator[Swap]:
    """From "hands a girl a balloon", "hands a balloon to a girl", and the other way round."""
    subject, gifts = subject_of(verb), children(verb, "dobj")
    marked = [t for t in children(verb, "dative", "prep") if t.lower_ == "to"]
    takers = [n for to in marked for n in children(to, "pobj")] or children(verb, "dative")
    if verb.lemma_ not in LOGIC["giving"] or not subject or len(gifts) != 1 or len(takers) != 1:
        return
    if verb.dep_ in ("acl", "relcl") and subject.dep_ != "nsubj":
        return
    if children(verb, "auxpass", "prt", "xcomp", "ccomp") or (caption and not _is_being(takers[0])):
        return
    frame = frame_of(verb)
    giver, gift, taker = (read_argument(n, whole=not caption) for n in (subject, *gifts, *takers))
    group = read_group(verb, giver, passive=False, caption=caption)
    _check_one_way(verb, "give", giver, taker)

    def sentence(one: Phrase, other: Phrase) -> str:
        what, whom = gift.text(subject=False), other.text(subject=False)
        rest = [whom, what] if marked and caption else [what, "to", whom]
        verbs = group.conjugate(one.agreement, passive=False)
        return written([one.text(subject=True), *verbs, *rest, *frame, "."])

    yield Swap("recipient", (giver, taker), (sentence(giver, taker), sentence(taker, giver)), giver)


def attachments(verb: Token, caption: bool) -> Iterator[Swap]:
    """From "The nurse behind the pilot is waving", who it is that waves."""
    subjects = children(verb, "nsubj")
    if verb.dep_ != "ROOT" or not subjects or not _is_being(subjects[0]):
        return
    frame, subject = frame_of(verb), read_argument(subjects[0], whole=False)
    group = read_group(verb, subject, passive=False, caption=caption)
    for noun, touching in _nouns_beside(subject.head):
        shared = LOGIC["moving"] - ({"fall", "jump"} if _is_being(noun) and not touching else set())
        if group.lemma in shared or nouns.is_in(noun, "clothing", "body_part", "colour", "setting"):
            continue
        other = read_argument(noun, whole=False)
        _check_one_way(verb, group.lemma, subject, other, mutual=False)
        rest = _predicate(verb, group.lemma)
        one, two = (
            written(
                [shortened(p), *group.conjugate(p.agreement, passive=False), *rest, *frame, "."]
            )
            for p in (subject, other)
        )
        yield Swap("attachment", (subject, other), (one, two), None)


def relations(verb: Token, caption: bool) -> Iterator[Swap]:
    """Two phrases in a clause that has no other voice: "is a unit of", "belongs to"."""
    subjects = children(verb, "nsubj", "nsubjpass")
    if caption or not subjects or not (subject := subject_of(verb)):
        return
    for kind, lemma, noun in _related(verb):
        one, other = read_argument(subject, whole=True), read_argument(noun, whole=True)
        _check_one_way(verb, lemma, one, other)
        words, edits = restatement(verb), exchanged(one, other)
        if any(token not in words for phrase in (one, other) for token in phrase.span):
            raise Doubt("tangled_phrase")
        yield Swap(kind, (one, other), (written(words), written(words, edits)), one)


# The rarer kinds come first, since a sentence gives one set.
KINDS: tuple[Callable[[Token, bool], Iterator[Swap]], ...] = (
    recipients,
    attachments,
    events,
    relations,
)


def _both_ways(event: Event, *, passive: bool, short: bool) -> tuple[str, str]:
    agent, patient = phrases = event.agent, event.patient
    texts = [shortened(phrase) if short else phrase.text(subject=True) for phrase in phrases]
    return (
        event.sentence(agent, patient, texts, passive=passive),
        event.sentence(patient, agent, texts[::-1], passive=passive),
    )


def _reworded(event: Event) -> tuple[str, str] | None:
    """A caption's clause in the simple present, if it is a part of its sentence and progressive."""
    whole = is_piece(event.verb.doc.text, _both_ways(event, passive=event.passive, short=True)[0])
    if whole or not event.group.progressive:
        return None
    simple = replace(event, group=replace(event.group, progressive=False))
    return _both_ways(simple, passive=event.passive, short=True)


def _related(verb: Token) -> Iterator[tuple[str, str, Token]]:
    """The kind of tie, the word that makes it, and the noun at its other end."""
    for role in children(verb, "attr"):
        if role.lemma_ in LOGIC["tie"] | NOUNS["one_way"]:
            links = (link for link in children(role, "prep") if link.lower_ in ("of", "to"))
            yield from (("relation", role.lemma_, n) for p in links for n in children(p, "pobj"))
    link = next((t for t in verb.rights if t.dep_ == "prep" and t.i == verb.i + 1), None)
    one_way = link and link.lower_ in _ONE_WAY_LINKS and verb.lemma_ not in _TWO_WAY_VERBS
    if link and one_way and verb.pos_ == "VERB" and not children(verb, "dobj", "agent", "ccomp"):
        yield from (("relation", verb.lemma_, noun) for noun in children(link, "pobj"))
    if verb.lemma_ in LOGIC["control"]:
        for act in children(verb, "xcomp"):
            if act.lemma_ not in VERBS["no_passive"] and not children(act, "nsubj"):
                yield from (("infinitive", act.lemma_, noun) for noun in children(act, "dobj"))


def _nouns_beside(head: Token) -> Iterator[tuple[Token, bool]]:
    """The nouns in the phrases that describe `head`, and whether it may be touching each."""
    for child in head.rights:
        if child.dep_ in ("acl", "relcl") and child.lemma_ not in VERBS["symmetric"]:
            touching = child.lemma_ not in ("chase", "watch", "follow")
            yield from ((noun, touching) for noun in children(child, "dobj"))
        for noun in (t for t in child.subtree if t.dep_ == "pobj" and child.dep_ != "relcl"):
            link = head.doc[child.left_edge.i : noun.left_edge.i].text.lower()
            if link in LOGIC["near"]:
                yield noun, False


def _predicate(verb: Token, lemma: str) -> list[str]:
    """What a verb needs after it: its object, or nothing."""
    rest = [t for t in verb.rights if t.dep_ not in ("punct", "advcl", "cc", "conj")]
    if not rest:
        return []
    if rest[0].dep_ == "dobj" and not children(verb, "prt") and lemma not in VERBS["placement"]:
        return [read_argument(rest[0], whole=False).text(subject=False)]
    if lemma in VERBS["no_passive"] and lemma != "look" and {t.dep_ for t in rest} == {"prep"}:
        return []
    raise Doubt("complex_predicate")


def _is_being(noun: Token) -> bool:
    return noun.ent_type_ == "PERSON" or nouns.is_being(nouns.referent(noun))


def _check_one_way(verb: Token, word: str, one: Phrase, other: Phrase, mutual: bool = True) -> None:
    """Raise `Doubt` wherever the sentence could still hold once the two have traded places."""
    doc = verb.doc
    if word in VERBS["symmetric"] or (mutual and word in LOGIC["equative"] - {"make", "cover"}):
        raise Doubt("symmetric_verb")
    heads = {p.referent.lemma_.lower() for p in (one, other)}
    inside = [token for phrase in (one, other) for token in phrase.span]
    elsewhere = {token.lemma_.lower() for token in doc if token not in inside and token != verb}
    if roles_match(one, other) or heads & elsewhere:
        raise Doubt("roles_match")
    peers = _is_being(one.head) == _is_being(other.head) or other.head.pos_ == "PROPN"
    both_ways = {"together", "each", "another", "mutual", "versa"} & elsewhere
    tied = mutual and peers and (word in VERBS["mutual"] or heads & NAME_CUES["mutual"])
    if both_ways or tied or (word != "be" and verb.lemma_ in elsewhere - {"be", "have"}):
        raise Doubt("premise_may_hold_both_ways")
