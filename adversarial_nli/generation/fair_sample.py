"""A sample of the documents' contrast sets, in which documents and kinds take turns."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from adversarial_nli.generation.documents import DocumentSets, check_limit
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.runtime.turns import in_turns
from adversarial_nli.schema import SET_SIZE, Pair, Skip
from adversarial_nli.transforms.protocol import Transform, Unit, rows_of
from adversarial_nli.userdata.documents import Document

_SPARE = 2  # rows made for each that is kept, so that rare kinds come nearer to their share


class FairSample(DocumentSets):
    """Parses a passage of each document in turn, and keeps a set of each kind in turn.

    Once it has run, `is_partial` says whether a higher limit might give more.
    """

    _DRAW = "dense_rank() OVER (PARTITION BY document ORDER BY draw), draw"

    def __init__(
        self,
        documents: Iterable[Document],
        transforms: Sequence[Transform],
        *,
        seed: int,
        workers: int | None,
        limit: int,
    ) -> None:
        check_limit(limit)
        to_make = limit * min(_SPARE, len(transforms))
        super().__init__(documents, transforms, seed=seed, workers=workers, limit=to_make)
        self._most, self.is_partial = limit, False

    def outcomes(self, cache: Path | None = None) -> Iterator[tuple[Pair, str, Unit | Skip]]:
        """Those that are kept, and no skips."""
        made = [each for each in super().outcomes(cache) if not isinstance(each[2], Skip)]
        pairs, kinds, units = zip(*made, strict=True)
        order = sorted(range(len(made)), key=lambda n: stable_hash(self._seed, pairs[n].id, n))
        order = in_turns(order, lambda n: (kinds[n], pairs[n].source_id))
        kept, rows = [], 0
        for number in in_turns(order, kinds.__getitem__):
            kept.append(number)
            rows += len(rows_of(units[number]))
            if rows + SET_SIZE > self._most:
                break
        self.is_partial = len(kept) < len(made) or self.sentences_read < self.sentences
        return (made[number] for number in sorted(kept))
