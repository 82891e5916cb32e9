"""Second readings of sentences that the parser did not see as a clause.

Each is a probe: the sentence with one small change that leaves the parser no choice. The probe's
parse must then pass every check that any other sentence does.
"""

from dataclasses import dataclass

from spacy.tokens import Doc, Token

from adversarial_nli.language import nouns
from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.verbs import lemmas_of

# Verbs that are never nouns, to stand in for one that was taken for a noun.
_STAND_INS = {"VBZ": "carries", "VBP": "carry"}
_FINITE = frozenset({"VBZ", "VBP", "VBD", "MD"})


@dataclass(frozen=True)
class Probe:
    """A text to parse, the position its root must have, and the word to put back there."""

    text: str
    root: int
    verb: str
    tag: str

    def restore(self, parsed: Doc) -> Doc:
        """The probe's parse with the sentence's own verb in place."""
        if len(parsed) <= self.root or parsed[self.root].dep_ != "ROOT":
            raise Doubt("no_main_verb")
        return Doc(
            parsed.vocab,
            words=[self.verb if token.i == self.root else token.text for token in parsed],
            spaces=[bool(token.whitespace_) for token in parsed],
            tags=[token.tag_ for token in parsed],
            pos=[token.pos_ for token in parsed],
            heads=[token.head.i for token in parsed],
            deps=[token.dep_ for token in parsed],
        )


def probe(doc: Doc) -> Probe | None:
    """A second reading of a sentence with no finite verb, if it is about a person or an animal."""
    if any(token.tag_ in _FINITE for token in doc):
        return None
    subject = next((token for token in doc if nouns.is_being(token)), None)
    if subject is None or any(token.pos_ in ("ADP", "VERB") for token in doc[: subject.i]):
        return None
    plural = nouns.is_plural(subject) or any(
        child.dep_ == "conj" for child in subject.rights if nouns.is_being(child)
    )
    inner = [token for token in doc[subject.i + 1 : -1] if _may_follow_subject(token)]
    tag = "VBP" if plural else "VBZ"
    verbs = [token for token in inner if _may_be_verb(token, tag)]
    if verbs:
        verb = verbs[0]
        text = f"{doc[: verb.i].text} {_STAND_INS[tag]} {doc[verb.i + 1 :].text}"
        return Probe(text, verb.i, verb.text, "recovered_verb")
    participles = [token for token in doc[subject.i :] if lemmas_of(token.lower_, "VBG")]
    if participles and participles[0] in inner and not _ends_in_verb(doc, tag):
        verb = participles[0]
        text = f"{doc[: verb.i].text} {'are' if plural else 'is'} {doc[verb.i :].text}"
        return Probe(text, verb.i + 1, verb.text, "caption")
    return None


def _may_follow_subject(token: Token) -> bool:
    return token.is_lower and token.nbor(-1).pos_ in ("NOUN", "PROPN", "PRON")


def _may_be_verb(token: Token, tag: str) -> bool:
    """Whether a word has the verb's form, and stands where no noun is likely to."""
    if not lemmas_of(token.lower_, "VB" if tag == "VBP" else tag) or nouns.is_being(token):
        return False
    after = token.nbor()
    if after.pos_ in ("DET", "NUM") or after.tag_ == "PRP$":
        return True
    return nouns.is_being(token.nbor(-1)) and after.pos_ in ("NOUN", "ADJ", "PROPN")


def _ends_in_verb(doc: Doc, tag: str) -> bool:
    """Whether a later noun may be the main verb, as in "The man wearing a hat smiles"."""
    return any(
        token.nbor(-1).pos_ == "NOUN"
        and token.head.dep_ != "prep"
        and token.nbor(-1).tag_ == ("NNS" if tag == "VBP" else "NN")
        and lemmas_of(token.lower_, "VB" if tag == "VBP" else tag)
        for token in doc[1:]
    )
