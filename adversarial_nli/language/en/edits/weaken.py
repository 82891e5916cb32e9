"""Carry out a `Weaken`."""

import re

from adversarial_nli.language.doubt import Doubt, Unread
from adversarial_nli.language.edits import Weaken
from adversarial_nli.language.en.edits.editor import Claims, Editor, check_unquoted
from adversarial_nli.language.en.edits.stances import STANCES
from adversarial_nli.language.en.tree import children, is_verb
from adversarial_nli.language.en.wording.excerpt import Excerpt
from adversarial_nli.language.en.wording.joined import joined
from adversarial_nli.language.en.wording.restated import clause_words
from adversarial_nli.language.en.wording.synonyms import with_synonyms
from adversarial_nli.language.en.wording.wordings import Claim
from adversarial_nli.language.en.words import content_stems, shared_share, words_found_only_in
from adversarial_nli.language.en.writing import write
from adversarial_nli.language.passage import Context
from adversarial_nli.language.sentence import Predicate

_DUTY = re.compile(r"\b(?:must|required to|ha(?:s|ve) to|needs? to|obliged to|obligated to)\b")
_WEAK = re.compile(
    r"(?i)\b(?:may|might|could|can|if|unless|when|said|says?|claim\w*|believ\w+|according|expect\w*)\b"
)
_NAME = re.compile(r"(?<=\w )[A-Z]\w+|^\w+")
_POINTS_BACK = ("it", "them", "this", "these", "those", "such", "same", "therefore", "thus")
_FEW = 3  # sentences, of which the first need not be their topic


class Weakener(Editor):
    """A sentence takes those before it for granted, so the premises drop all that come after a
    weakened one, but for the edit's own.
    """

    leaves_false_claim = True

    def __init__(self, edit: Weaken, context: Context) -> None:
        self._edit, self._context = edit, context
        self.parts = self._both = one, other = edit.one, edit.other
        self.predicates = [one]
        self._stances = STANCES[edit.by](one, other), STANCES[edit.by](other, one)
        self._firm = int(self._stances[0].was_weak)  # which the first premise states firmly
        sentences = context.passage.sentences
        own = [each.parse.doc.text for each in (one, other, edit.base) if each]
        self._start = min(map(sentences.index, own[:2]))
        self._kept = [text for n, text in enumerate(sentences) if n < self._start or text in own]

    def check(self) -> None:
        """Each clause must tell something that the rest of the premise does not."""
        check_unquoted(self._context)
        mentions = (each for sentence in self._context.sentences for each in sentence.mentions)
        people = {each.entity for each in mentions if each.type == "person"}
        may_be_topic = not self._start and len(self._context.passage.sentences) > _FEW
        if may_be_topic and self._edit.by not in ("duty", "condition"):
            raise Doubt("passage_takes_its_topic_for_granted")
        for predicate, stance in zip(self._both, self._stances, strict=True):
            doc, words = predicate.head.doc, clause_words(predicate)
            alone = (
                w for w in (*words, *predicate.head.lefts) if w.lower_ != "this" or w.dep_ != "det"
            )
            if any(w.lower_ in _POINTS_BACK and w.nbor().text != "as" for w in alone):
                raise Doubt("clause_may_point_at_the_other")
            if (len(people) > 1 or self._context.claim) and any(
                word.lower_ in ("he", "she") for word in words
            ):
                raise Doubt("pronoun_may_find_another_person")
            beside = " ".join(token.text for token in doc if token not in words)
            rest = " ".join([beside, *(text for text in self._kept if text != doc.text)])
            own = content_stems(write(words, stance.claimed if stance.was_weak else None))
            if len(own - content_stems(rest)) < max(2, len(own) / 2):
                raise Doubt("passage_may_tell_it_elsewhere")

    def original(self, text: str) -> str:
        return self._written(text, self._firm)

    def sentence(self, text: str) -> str:
        return self._written(text, 1 - self._firm)

    def _written(self, text: str, firm: int) -> str:
        if text not in self._kept and text in self._context.passage.sentences:
            return ""
        changes: dict[int, str] = {}
        for side, (predicate, stance) in enumerate(zip(self._both, self._stances, strict=True)):
            if predicate.head.doc.text == text:
                doc = predicate.head.doc
                changes |= stance.firm if side == firm else stance.weak
        return write(doc, changes) if changes else text

    def claims(self, claim: Claim) -> Claims:
        if self._edit.other.head in claim.tokens:
            raise Unread("claim_holds_both_clauses")
        texts = [self._stated(0, claim), self._stated(1)]
        return Claims(texts[self._firm], texts[1 - self._firm])

    def _stated(self, side: int, claim: Claim | None = None) -> str:
        """The firm claim of one clause, after the one that both claims share, if there is one."""
        predicate = self._both[side]
        if self._edit.base:
            return joined(self._edit.base, predicate)
        claim = claim or with_synonyms(Excerpt([*clause_words(predicate), "."]), [predicate.head])
        return claim.text(self._stances[side].claimed)

    def given_claims(self) -> Claims:
        """The given claim stands for the first clause, if it rests on that and not on the other."""
        passage, (one, other) = self._context.passage, self._both
        claim, own = passage.focus, write(clause_words(one))
        rest = " ".join(text for text in passage.sentences if text != passage.sentence)
        alone, elsewhere = words_found_only_in(_NAME.sub("", claim), own, rest)
        if alone < max(3, 2 * elsewhere + 1):
            raise Doubt("claim_may_not_rest_on_the_clause")
        firm = " ".join(text for text in self._kept if text != other.head.doc.text)
        borrowed = content_stems(claim) & content_stems(rest) - content_stems(firm)
        if self._firm or borrowed or one.shares_sentence(other) or shared_share(claim, firm) < 0.6:
            raise Doubt("claim_may_rest_on_another_sentence")
        as_firm = bool(_DUTY.search(claim)) == (self._edit.by == "duty") and not _WEAK.search(claim)
        if self._edit.by != "silence" and not (as_firm and _says_one_thing(one)):
            raise Doubt("claim_may_survive_the_weakening")
        return Claims(claim, self._stated(1))


def _says_one_thing(predicate: Predicate) -> bool:
    """Whether its sentence has no aside or second verb, which would still be asserted."""
    doc = predicate.head.doc
    verbs = [t for t in doc if is_verb(t) and t.dep_ not in ("aux", "auxpass", "amod")]
    asides = any(token.text == "," or children(token, "appos") for token in doc)
    return len(verbs) == 1 and not asides
