"""Carry out a `Replace`."""

from collections import defaultdict

from spacy.tokens import Doc

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.edits import Replace
from adversarial_nli.language.en.edits.editor import (
    Claims,
    Editor,
    check_does_not_repeat,
    check_unquoted,
)
from adversarial_nli.language.en.tree import is_verb
from adversarial_nli.language.en.wording.wordings import Claim
from adversarial_nli.language.en.writing import replacing, write
from adversarial_nli.language.passage import Context


class Replacer(Editor):
    def __init__(self, edit: Replace, context: Context) -> None:
        self._context, self.parts = context, list(edit.new)
        self.predicates = context.sentence.predicates
        self._changes: defaultdict[Doc, dict[int, str]] = defaultdict(dict)
        for part, text in edit.new.items():
            self._changes[part.parse.doc] |= replacing(part.parse, text)

    def check(self) -> None:
        check_unquoted(self._context)

    def sentence(self, text: str) -> str:
        for doc, changes in self._changes.items():
            if doc.text == text:
                return write(doc, changes)
        verb = next(filter(is_verb, self.parts[0].head.ancestors), self.parts[0].head)
        check_does_not_repeat(text, [verb.lemma_])
        return text

    def claims(self, claim: Claim) -> Claims:
        if not set(self.parts[0].parse) <= set(claim.tokens):
            raise Doubt("claim_lacks_the_replaced_words")
        return Claims(claim.text(), claim.text(self._changes[self.parts[0].parse.doc]))
