"""Check our agents and patients against Universal PropBank's gold ARG0 and ARG1.

    python builders/check_roles.py en_ewt-up-dev.conllu.gz

A phrase is right if it holds the head word that has the gold role for the same verb.
"""

import argparse
import gzip
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import conllu
from spacy.tokens import Span

from adversarial_nli.language.en.whole_clause.movable import movable_clauses
from adversarial_nli.language.en.whole_clause.roles import Reading
from adversarial_nli.language.tools import Tools
from adversarial_nli.schema import Skip

MAX_PREDICATES = 50
FIELDS = [
    *("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc", "sense"),
    *(f"roles{number}" for number in range(MAX_PREDICATES)),
]


@dataclass(frozen=True)
class Gold:
    """A sentence, and the words in each role of its root verb if that is an active predicate."""

    text: str
    verb: str
    roles: dict[str, set[str]]


def main() -> None:
    parser = argparse.ArgumentParser(description="Check our roles against gold PropBank roles.")
    parser.add_argument("file", type=Path, help="a gzipped Universal PropBank CoNLL-U file")
    parser.add_argument("--show", action="store_true", help="print each clause that disagrees")
    args = parser.parse_args()

    sentences = list(_read(args.file))
    counts: Counter[str] = Counter()
    for gold, reading in zip(
        sentences, movable_clauses([s.text for s in sentences], Tools()), strict=True
    ):
        counts["possible"] += {"ARG0", "ARG1"} <= gold.roles.keys()
        if isinstance(reading, Skip):
            continue
        agent, patient = _right(gold, reading)
        counts.update(accepted=1, agent=agent, patient=patient, both=agent and patient)
        if args.show and not (agent and patient):
            roles = f"{reading.clause.agent.span} | {reading.patient.span}"
            print(f"{gold.text}\n    {roles} | {gold.roles}")

    print(f"{len(sentences):,} sentences; {counts['accepted']} clauses accepted")
    for name, right, total in (
        ("ARG0 precision", "agent", "accepted"),
        ("ARG1 precision", "patient", "accepted"),
        ("both right", "both", "accepted"),
        ("coverage of active root verbs with ARG0 and ARG1", "both", "possible"),
    ):
        print(f"{name}: {counts[right]} of {counts[total]} ({counts[right] / counts[total]:.1%})")


def _read(path: Path) -> Iterator[Gold]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for sentence in conllu.parse_incr(file, fields=FIELDS):
            tokens = [token for token in sentence if isinstance(token["id"], int)]
            predicates = [token for token in tokens if token.get("sense", "_") not in ("_", "")]
            root = next(token for token in tokens if token["deprel"] == "root")
            passive = any(t["head"] == root["id"] and t["deprel"] == "aux:pass" for t in tokens)
            roles: dict[str, set[str]] = {}
            if root in predicates and root["upos"] == "VERB" and not passive:
                for token in tokens:
                    role = token.get(f"roles{predicates.index(root)}", "_")
                    if role.startswith("ARG"):
                        roles.setdefault(role, set()).add(token["form"])
            yield Gold(sentence.metadata["text"], root["form"], roles)


def _right(gold: Gold, reading: Reading) -> tuple[bool, bool]:
    def holds(span: Span, role: str) -> bool:
        heads = gold.roles.get(role, set())
        return reading.clause.verb.text == gold.verb and any(token.text in heads for token in span)

    return holds(reading.clause.agent.span, "ARG0"), holds(reading.patient.span, "ARG1")


if __name__ == "__main__":
    main()
