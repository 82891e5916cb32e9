"""The sentences of every page in SQLite, found by the page's number in the dump or by its id."""

import json
import math
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from adversarial_nli.errors import SourceError
from adversarial_nli.sources.fever.claims import Pointer
from adversarial_nli.sources.fever.wiki import Page

PAGES = "pages.sqlite"


class PageStore:
    """Reads the pages of an index folder. Close it after use."""

    def __init__(self, index: Path) -> None:
        self._database = sqlite3.connect(
            f"{(index / PAGES).absolute().as_uri()}?immutable=1", uri=True
        )

    def close(self) -> None:
        self._database.close()

    def page(self, number: int) -> tuple[str, list[str]]:
        """The id and the sentences of a page, counting from 0."""
        query = "SELECT id, sentences FROM pages WHERE rowid = ?"
        id_, sentences = self._database.execute(query, (number + 1,)).fetchone()
        return id_, sentences.split("\n")

    def sentence(self, pointer: Pointer) -> str | None:
        """The sentence, or None if its page or line is absent or empty."""
        query = "SELECT sentences FROM pages WHERE id = ? ORDER BY rowid"
        found = self._database.execute(query, (pointer.page,)).fetchone()
        return dict(enumerate(found[0].split("\n") if found else ())).get(pointer.line) or None

    def openings_named(self, name: str) -> Iterator[tuple[str, str]]:
        """The id and first sentence of the pages titled `name`, or `name (qualifier)`."""
        id_ = name.replace(" ", "_")
        return self._openings("id = ? OR id BETWEEN ? AND ?", id_, f"{id_}_-LRB-", f"{id_}_-LRB.")

    def spread_openings(self, most: int) -> Iterator[tuple[str, str]]:
        """The same of every page or, if there are over `most`, of evenly spaced ones."""
        [total] = self._database.execute("SELECT max(rowid) FROM pages").fetchone()
        numbers = json.dumps(list(range(1, total + 1, math.ceil(total / most))))
        return self._openings("rowid IN (SELECT value FROM json_each(?))", numbers)

    def _openings(self, condition: str, *values: str) -> Iterator[tuple[str, str]]:
        query = f"SELECT id, sentences FROM pages WHERE {condition}"
        for id_, sentences in self._database.execute(query, values):
            if opening := sentences.lstrip("\n").partition("\n")[0]:
                yield id_, opening


def write_pages(folder: Path, pages: Iterable[Page]) -> None:
    with _new_store(folder) as database:
        rows = ((page.id, "\n".join(page.sentences)) for page in pages)
        database.executemany("INSERT INTO pages VALUES (?, ?)", rows)


def merge_pages(folder: Path, parts: Iterable[Path]) -> None:
    """Join the stores of `parts`, in order, and index the result by id."""
    with _new_store(folder) as database:
        for part in parts:
            database.execute("ATTACH ? AS part", (str(part / PAGES),))
            database.execute("INSERT INTO pages SELECT * FROM part.pages ORDER BY rowid")
            database.commit()
            database.execute("DETACH part")
        database.execute("CREATE INDEX by_id ON pages (id)")


@contextmanager
def _new_store(folder: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(folder / PAGES)) as database:
            # No journal: a folder that was not finished is thrown away.
            database.executescript(
                "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
                "CREATE TABLE pages (id TEXT, sentences TEXT)"
            )
            yield database
            database.commit()
    except sqlite3.OperationalError as error:
        raise SourceError(f"could not write {folder / PAGES} ({error})") from error
