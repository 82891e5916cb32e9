"""Second readings of sentences that the parser did not see as a clause.

Each is a variant of the sentence, with one small change that leaves the parser no choice. Its parse
must then pass every check that any other sentence does.
"""

from dataclasses import dataclass

from spacy.tokens import Doc, Token

from adversarial_nli.language.doubt import NoMainVerb
from adversarial_nli.language.en.articles import indefinite_article
from adversarial_nli.language.en.lexicon import nouns
from adversarial_nli.language.en.lexicon.features import FUNCTION_WORDS, NAMES, NOUNS, VERBS
from adversarial_nli.language.en.lexicon.verbs import lemmas_of
from adversarial_nli.language.en.tree import FINITE

# Forms of a verb that is never a noun, to stand in for one that was taken for a noun.
_STAND_INS = {"VBZ": "carries", "VBP": "carry", "VBG": "carrying"}
_USED_AS_NAMES = frozenset({"mom", "dad", "mother", "father", "grandma", "grandpa"})
_AFTER_VERB = FUNCTION_WORDS["path_preposition"] | {"after", "for"}
_ARTICLES = frozenset({"a", "an", "the", "some"})


@dataclass(frozen=True)
class Variant:
    """A text to parse, and the word to put back at `position`, which must have the role given."""

    text: str
    position: int
    word: str
    role: str
    tags: tuple[str, ...]

    def restore(self, parsed: Doc) -> Doc:
        """The variant's parse with the sentence's own word in place."""
        if len(parsed) <= self.position or parsed[self.position].dep_ != self.role:
            raise NoMainVerb("second_reading_failed")
        return Doc(
            parsed.vocab,
            words=[self.word if token.i == self.position else token.text for token in parsed],
            spaces=[bool(token.whitespace_) for token in parsed],
            tags=[token.tag_ for token in parsed],
            pos=[token.pos_ for token in parsed],
            lemmas=[token.lemma_ for token in parsed],
            heads=[token.head.i for token in parsed],
            deps=[token.dep_ for token in parsed],
        )


def variant(doc: Doc) -> Variant | None:
    """A second reading of a sentence about a person or an animal, if it looks misread."""
    subject = next((token for token in doc if nouns.is_being(token)), None)
    if subject is None or any(token.pos_ in ("ADP", "VERB") for token in doc[: subject.i]):
        return None
    article = _missing_article(subject)
    opening = f"{article} {doc[0].lower_}{doc[0].whitespace_}" if article else doc[0].text_with_ws

    def changed(word: Token, replacement: str, *tags: str, role: str = "ROOT") -> Variant:
        before, after = doc[1 : word.i].text_with_ws, word.whitespace_ + doc[word.i + 1 :].text
        position = word.i + bool(article) + replacement.count(" ")
        return Variant(opening + before + replacement + after, position, word.text, role, tags)

    plural = nouns.is_plural(subject) or any(
        child.dep_ == "conj" for child in subject.rights if nouns.is_being(child)
    )
    tag = "VBP" if plural else "VBZ"
    inner = [token for token in doc[subject.i + 1 : -1] if _may_follow_subject(token)]
    root = next(token for token in doc if token.dep_ == "ROOT")
    if root.pos_ != "VERB" or not any(token.tag_ in FINITE for token in doc):
        first = next((token.i for token in doc if token.tag_ in FINITE), len(doc))
        if verb := next((t for t in inner if t.i <= first and _may_be_verb(t, tag)), None):
            return changed(verb, _STAND_INS[tag], "recovered_verb")
    if not any(token.tag_ in FINITE for token in doc):
        verb = next((token for token in doc[subject.i :] if lemmas_of(token.lower_, "VBG")), None)
        rival = any(_may_be_main_verb(token, tag) for token in doc[subject.i + 1 :])
        if verb is not None and verb in inner and not rival:
            return changed(verb, f"{'are' if plural else 'is'} {verb.text}", "caption")
        return None
    if verb := _mistaken_participle(subject):
        return changed(verb, _STAND_INS["VBG"], "recovered_verb")
    if adverb := next((token for token in doc[subject.i + 1 :] if _mistaken_adverb(token)), None):
        return changed(adverb, "here", role="advmod")
    return changed(root, root.text, "headline") if article and root.i > subject.i else None


def _missing_article(subject: Token) -> str | None:
    """The article that a headline leaves out of "Young woman wins a race"."""
    doc = subject.doc
    plain = all(token.pos_ == "ADJ" for token in doc[: subject.i])
    named = doc[0].lower_ in NAMES["adjective"] or not doc[1:3].text.islower()
    common = subject.pos_ != "PRON" and not nouns.is_plural(subject)
    if not plain or named or not common or subject.lower_ in _USED_AS_NAMES | {"one", "other"}:
        return None
    return indefinite_article(doc[0].lower_).capitalize()


def _may_follow_subject(token: Token) -> bool:
    return token.is_lower and token.nbor(-1).pos_ in ("NOUN", "PROPN", "PRON")


def _may_be_verb(token: Token, tag: str) -> bool:
    """Whether a word has the verb's form, and stands where no noun is likely to."""
    if not lemmas_of(token.lower_, "VB" if tag == "VBP" else tag) or nouns.is_being(token):
        return False
    if token.pos_ == "ADP":  # "two women near a fountain"
        return False
    after = token.nbor()
    if after.pos_ in ("DET", "NUM") or after.tag_ == "PRP$":
        return True
    return nouns.is_being(token.nbor(-1)) and after.pos_ in ("NOUN", "ADJ", "PROPN")


def _mistaken_participle(subject: Token) -> Token | None:
    """The verb of "A man is entertaining a crowd", when it was taken for a noun or an adjective."""
    following = subject.doc[subject.i + 1 : subject.i + 4]
    if len(following) < 3:
        return None
    auxiliary, verb, after = following
    progressive = auxiliary.lower_ in ("is", "are") and lemmas_of(verb.lower_, "VBG")
    return verb if progressive and verb.dep_ != "ROOT" and after.lower_ in _ARTICLES else None


def _mistaken_adverb(token: Token) -> bool:
    """Whether the "indoors" of "plays football indoors" was taken for the head of the object."""
    after_noun = token.nbor(-1).pos_ == "NOUN"
    return after_noun and token.dep_ == "dobj" and token.lower_ in FUNCTION_WORDS["setting_adverb"]


def _may_be_main_verb(token: Token, tag: str) -> bool:
    """Whether a later noun may be the verb, as in "The man wearing a hat smiles"."""
    before, form = token.nbor(-1), "VB" if tag == "VBP" else tag
    if before.pos_ == "NOUN" and token.lower_ in VERBS["no_passive"] | VERBS["path"]:
        return True
    if token.head.dep_ == "prep" or not lemmas_of(token.lower_, form):
        return False
    colour = before.lower_ in NOUNS["colour"] and not nouns.is_in(token, "clothing")
    goes_on = before.pos_ == "NOUN" and token.doc[token.i + 1 : token.i + 2].text in _AFTER_VERB
    return colour or goes_on or before.tag_ == ("NNS" if tag == "VBP" else "NN")
