"""task=predict: a stored model's classes and probabilities for the target's recordings."""

from ser_transfer.cli import build, record
from ser_transfer.cli.config import Config
from ser_transfer.core.progress import say
from ser_transfer.core.storage import file_digest

PROBLEMS_SHOWN = 20


def run(config: Config) -> int:
    config.needs("model", "target")
    assert config.model
    library = build.library(config)
    library.require(config.target)

    from ser_transfer.evaluate.model_folder import DESCRIPTION, load_model
    from ser_transfer.evaluate.utterances import load_speakers
    from ser_transfer.report.results import PREDICTIONS, write_csv

    model = load_model(config.model, build.device(config))
    table = load_speakers(library, config.target)
    out = record.claim(config, [PREDICTIONS], record.short_name(config.target))
    predictions = model.predict_table(table, config.channel, build.array_cache(config))
    run = record.provenance(config, build.device(config), file_digest(config.model / DESCRIPTION))
    record.write_config(out, config, run)
    write_csv(out / PREDICTIONS, predictions)

    failed = predictions[predictions["problem"] != ""]
    counts = predictions["predicted"].value_counts().drop("", errors="ignore")
    listed = ", ".join(f"{label} {count}" for label, count in counts.items()) or "nothing"
    print(f"Predicted: {listed}.\nPredictions: {out / PREDICTIONS}", flush=True)
    if failed.empty:
        return 0
    say(f"{len(failed)} of the rows have no label; the column `problem` says why:")
    for path, problem in failed[["path", "problem"]].to_numpy()[:PROBLEMS_SHOWN]:
        say(f"  {path}: {problem}")
    return 2
