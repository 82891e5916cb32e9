"""Wikipedia pages as documents, for a source that has no FEVER training claims."""

from collections.abc import Iterator
from itertools import islice

from adversarial_nli.sources.fever.claims import claims_file, read_claims
from adversarial_nli.sources.fever.detokenise import detokenise, plain_title
from adversarial_nli.sources.fever.wiki import read_pages, wiki_files
from adversarial_nli.sources.locate import Source
from adversarial_nli.userdata.documents import Document

PAGES = 10_000  # several times what a lesson needs, and a small part of a whole dump


def cited_pages(source: Source) -> set[str]:
    """The ids of the pages that any validation or test claim cites."""
    splits = (s for s in ("validation", "test") if claims_file(source.folder, s).exists())
    return {p.page for s in splits for claim in read_claims(source.folder, s) for p in claim.gold}


def uncited_pages(source: Source) -> Iterator[Document]:
    """The first such pages of each file. A sentence is a paragraph, so passages stay short."""
    cited, files = cited_pages(source), wiki_files(source.folder).files()
    for file in files:
        pages = (page for page in read_pages(file) if page.id not in cited and any(page.sentences))
        for page in islice(pages, -(-PAGES // len(files))):
            yield Document(plain_title(page.id), [detokenise(s) for s in page.sentences if s])
