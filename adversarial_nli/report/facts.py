"""What was scored on what, and what a reader should know before trusting the figures."""

from collections.abc import Mapping

from adversarial_nli.evaluation.results import SAMPLE_CAUTION, Results
from adversarial_nli.report.seen import is_all_seen
from adversarial_nli.report.words import counted, listed
from adversarial_nli.schema import PROSE_CONFIG, SET_SIZE


def provenance(results: Results) -> dict[str, str]:
    """By heading."""
    revision = f" (revision {results.revision[:12]})" if results.revision else ""
    rows = [f"{results.split} split"] if results.split else []
    if results.limit:
        rows.append(f"at most {counted(results.limit, 'row')} a set")
    rows.append(f"seed {results.seed}")
    if results.sample_seed not in (None, results.seed):
        rows.append(f"sample seed {results.sample_seed}")
    where = results.checker.get("endpoint") or " on ".join(
        filter(None, (results.precision, results.device))
    )
    facts = {
        "Model": ", ".join(filter(None, (results.model + revision, where))),
        "Source": ", ".join([results.source, *rows]),
    }
    if reading := [line for result in results.configs.values() for line in result.reading]:
        facts["Documents"] = " ".join(reading)
    if digests := [f"{n} {r.rows_digest}" for n, r in results.configs.items() if r.rows_digest]:
        facts["Digest of rows"] = ", ".join(digests)
    if results.threshold is not None:
        facts["Threshold"] = f"accepted if entailment has at least {results.threshold}"
    if (training := results.training) and "train_on" in training:
        sets = (f"{own['name']} ({counted(own['rows'], 'row')})" for own in training["train_on"])
        facts["Trained"] = f"from {training['base_model']} on {', '.join(sets)}"
    return facts


def cautions(results: Results) -> list[str]:
    """What could make a run's figures mislead, wherever they are shown."""
    found = [*(results.training or {}).get("warnings", ()), *results.warnings]
    if not results.complete:
        found.append("This run is unfinished: run its command again to finish it.")
    for name, result in results.configs.items():
        if count := result.n_unreadable:
            found.append(f"{name}: {counted(count, 'answer')} unreadable, and counted as wrong.")
        if is_all_seen(result):
            found.append(
                f"{name}: the model was trained on the passage of every row, so its figures "
                "there show nothing about new text."
            )
        elif result.n_seen:
            found.append(
                f"{name}: the figures leave out {counted(result.n_seen, 'seen row')}, whose "
                "passage the model was trained on."
            )
    if results.source == "sample":
        found.append(SAMPLE_CAUTION)
    return found


def cautions_of(runs: Mapping[str, Results]) -> list[str]:
    """Those of several runs, by folder. One that they all share is given once."""
    own = {path: cautions(results) for path, results in runs.items()}
    every = [(path, caution) for path, found in own.items() for caution in found]
    common = {caution for _, caution in every if all(caution in found for found in own.values())}
    return list(
        dict.fromkeys(text if text in common else f"{path}: {text}" for path, text in every)
    )


def notes(results: Results) -> list[str]:
    found, sets = cautions(results), results.configs
    # Contrast sets are two-way by their nature.
    if names := [name for name, r in sets.items() if r.two_way and r.n != SET_SIZE * r.n_sets]:
        verb = "is" if len(names) == 1 else "are"
        found.append(f"{listed(names)} {verb} scored two-way: entailment against all else.")
    for name, result in sets.items():
        if result.n_cut:
            found.append(f"{name}: the premise was cut to fit in {counted(result.n_cut, 'row')}.")
            if results.long_premise == "cut":
                found[-1] += " To read all of it, drop --long-premise cut."
        if count := result.n_chunked:
            windows = "chunks" if results.long_premise == "chunks" else "evidence windows"
            found.append(f"{name}: the premise was read in {windows} in {counted(count, 'row')}.")
        if result.n_dropped:
            found.append(f"{name}: {counted(result.n_dropped, 'row')} dropped (no label or text).")
    if not any(result.n_sets for result in sets.values()):
        found.append(
            "This run has no contrast sets, the one test that guessing cannot pass: score "
            f"--configs {PROSE_CONFIG}, or your own text with --documents."
        )
    return found
