"""Wikipedia pages as documents, for a source that has no FEVER training claims."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import islice

from adversarial_nli.language.entities.names import page_name
from adversarial_nli.schema import Pair
from adversarial_nli.sources.fever.claims import held_out_pages
from adversarial_nli.sources.fever.detokenise import detokenise, plain_title
from adversarial_nli.sources.fever.wiki import read_pages, wiki_files
from adversarial_nli.sources.locate import Source
from adversarial_nli.userdata.documents import Document

PAGES = 10_000  # several times what a lesson needs, and a small part of a whole dump


def uncited_pages(source: Source) -> Iterator[Document]:
    """The first pages of each file that no held-out claim cites, with a sentence a paragraph."""
    cited, files = held_out_pages(source.folder, "train"), wiki_files(source.folder).files()
    for file in files:
        pages = (page for page in read_pages(file) if page.id not in cited and any(page.sentences))
        for page in islice(pages, -(-PAGES // len(files))):
            yield Document(plain_title(page.id), [detokenise(s) for s in page.sentences if s])


def titled(rows: Sequence[Pair]) -> list[Pair]:
    """A set as FEVER would put it: the title opens each premise, and the claims name its subject.

    Otherwise a model learns to reject any name that the sentence itself lacks. A set that
    exchanges a word of the title stays as it is.
    """
    title = rows[0].source_id
    name = page_name(title)
    one, other = (re.findall(r"\w+", row.premise) for row in (rows[0], rows[-1]))
    edits = SequenceMatcher(None, one, other, autojunk=False).get_opcodes()
    changed = {w for tag, a, b, c, d in edits if tag != "equal" for w in (*one[a:b], *other[c:d])}
    if not changed.isdisjoint(re.findall(r"\w+", title)):
        return list(rows)
    surname = re.escape(name.split()[-1])

    def named(text: str) -> str:
        text = re.sub(r"^(?:His|Her|Its)\b", lambda _: f"{name}'s", text)
        return re.sub(rf"^(?:He|She|It|{surname})(?= [a-z])", lambda _: name, text)

    return [
        replace(
            row,
            premise=f"[{title}] {row.premise}",
            hypothesis=named(row.hypothesis),
            contrast_hypothesis=named(row.contrast_hypothesis or ""),
        )
        for row in rows
    ]
