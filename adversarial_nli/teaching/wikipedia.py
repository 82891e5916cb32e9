"""Wikipedia pages as documents, for a source that has no FEVER training claims."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from adversarial_nli.language.en.people.names import with_page_name
from adversarial_nli.language.en.words import families
from adversarial_nli.sources.fever.claims import held_out_pages
from adversarial_nli.sources.fever.detokenise import detokenise, plain_title
from adversarial_nli.sources.fever.wiki import read_pages, wiki_files
from adversarial_nli.sources.locate import Source
from adversarial_nli.transforms.contrast_set import ContrastSet
from adversarial_nli.userdata.documents import Document

PAGES = 10_000  # several times what a lesson needs, and a small part of a whole dump


def uncited_pages(source: Source) -> Iterator[Document]:
    """The first pages of each file that no held-out claim cites, with a sentence a paragraph."""
    cited, files = held_out_pages(source.folder, "train"), wiki_files(source.folder).files()
    for file in files:
        pages = (page for page in read_pages(file) if page.id not in cited and any(page.sentences))
        for page in islice(pages, -(-PAGES // len(files))):
            yield Document(plain_title(page.id), [detokenise(s) for s in page.sentences if s])


def with_subject_named(contrast: ContrastSet) -> ContrastSet:
    """A set as FEVER would put it, whose claims name the subject of its page.

    Otherwise a model learns to reject any name that the sentence itself lacks. A set that
    exchanges a word of the title stays as it is.
    """
    title = contrast.titles[0]
    if not title or families(title) & families(" ".join(contrast.edited)):
        return contrast
    true, false = (with_page_name(claim, title) for claim in contrast.hypotheses)
    return replace(contrast, hypotheses=(true, false))
