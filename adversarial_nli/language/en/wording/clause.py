"""A clause as its parts, and the one way to write it, in either voice."""

from dataclasses import dataclass, replace

from spacy.tokens import Token

from adversarial_nli.language.en.lexicon.features import FUNCTION_WORDS
from adversarial_nli.language.en.lexicon.verbs import VerbGroup
from adversarial_nli.language.en.phrases.arguments import shortened
from adversarial_nli.language.en.phrases.phrases import Phrase
from adversarial_nli.language.en.writing import Changes, Words, tokens_in, write


@dataclass(frozen=True, kw_only=True)
class Clause:
    """`beside_verb` comes before a passive's "by", and `closing` after all the roles.

    If it is `short`, its agent and patient lose the adjectives that can go. A `double_object`
    has its recipient before its patient.
    """

    verb: Token
    group: VerbGroup
    agent: Phrase
    patient: Phrase | None = None
    recipient: Phrase | None = None
    passive: bool = False
    double_object: bool = False
    short: bool = False
    opening: Words = ()
    adverbs: tuple[str, ...] = ()
    particle: str = ""
    is_prepositional: bool = False  # its `particle` is that of a verb such as "look at"
    beside_verb: Words = ()
    closing: Words = ()
    stop: str = "."

    @property
    def phrases(self) -> list[Phrase]:
        """In the order in which they are written."""
        found = [each for each in (self.agent, self.patient, self.recipient) if each]
        return found[::-1] if self.passive else found

    @property
    def tokens(self) -> list[Token]:
        """The sentence's own words that it keeps."""
        rest = tokens_in([*self.opening, *self.beside_verb, *self.closing])
        return [*(token for phrase in self.phrases for token in phrase.span), self.verb, *rest]

    def exchanged(self, one: Phrase, other: Phrase) -> "Clause":
        """With each of the two in any role that the other has."""
        new = {one.head: other, other.head: one}
        patient, recipient = (p and new.get(p.head, p) for p in (self.patient, self.recipient))
        agent = new.get(self.agent.head, self.agent)
        return replace(self, agent=agent, patient=patient, recipient=recipient)

    def text(self, changes: Changes | None = None) -> str:
        def said(phrase: Phrase, *, subject: bool = False) -> str:
            own = shortened(phrase) if self.short and not changes else phrase
            return own.text(subject=subject, changes=changes)

        subject, *_ = self.phrases
        rest: list[Token | str] = [self.particle]
        if self.passive:
            rest += [*self.beside_verb, "by", said(self.agent)]
        elif self.patient and self.recipient:
            what, whom = said(self.patient), said(self.recipient)
            rest += [whom, what] if self.double_object else [what, "to", whom]
        elif self.patient:
            before_particle = self.patient.head.tag_ == "PRP" and not self.is_prepositional
            rest.insert(0 if before_particle else 1, said(self.patient))  # "picks him up"
            rest += self.beside_verb
        words = [*self.opening, said(subject, subject=True), *self._verbs(), *rest, *self.closing]
        text = write((word for word in words if isinstance(word, Token) or word), changes)
        return text.replace(",,", ",").rstrip(",").removesuffix(self.stop) + self.stop

    def _verbs(self) -> list[str]:
        """ "is still being used", but "is being carefully used"."""
        *auxiliaries, verb = self.group.conjugate(self.phrases[0].agreement, passive=self.passive)
        early = FUNCTION_WORDS["sentence_adverb"]
        manner = all(adverb.endswith("ly") and adverb not in early for adverb in self.adverbs)
        cut = len(auxiliaries) if manner else 1
        return [*auxiliaries[:cut], *self.adverbs, *auxiliaries[cut:], verb]
