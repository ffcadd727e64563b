"""task=fit: a model adapted to an unlabelled target, in out/model."""

from typing import Any

from ser_transfer.cli import build, record
from ser_transfer.cli.config import Config
from ser_transfer.core.errors import UserError
from ser_transfer.core.progress import say
from ser_transfer.core.storage import digest

ROUGH_SHARES = (
    "They can be tens of points off, most of all with is09: do not report them as counts."
)
MANY_CLASSES = (
    "Classes that the target lacks still get predicted. For emotions, labels=four keeps the ones"
    " that carry over best."
)


def run(config: Config) -> int:
    config.needs("source", "target")
    library = build.library(config)
    library.require([*config.source, *config.target])

    from ser_transfer.cli.method import method, names
    from ser_transfer.evaluate.calibration import fit_temperature
    from ser_transfer.evaluate.extraction import Recordings
    from ser_transfer.evaluate.model import Model, adaptation_set
    from ser_transfer.evaluate.model_folder import save_model
    from ser_transfer.evaluate.pipeline import Problem, fit_each
    from ser_transfer.evaluate.utterances import domain_of, load_source, load_speakers

    (pipeline, selection), extractor = method(config), build.extractor(config)
    if pipeline.adapter.needs_target_labels:
        raise UserError(
            f"adapter={config.choices['adapter']} needs labelled target examples, and task=fit"
            " reads no target labels. Use another adapter, or task=evaluate."
        )

    source, notes = load_source(library, config.source, build.build(config.labels, "labels"))
    recordings = load_speakers(library, config.target)
    out = record.claim(config, ["model"], *map(record.short_name, (config.source, config.target)))

    cache = build.array_cache(config)
    target, left_out = adaptation_set(recordings, extractor, config.channel, cache)
    problem = Problem(domain_of(source, Recordings(source).features(extractor, cache)), target)
    choice = selection.choose(pipeline, problem, cache)
    [(_, fitted)] = fit_each([(choice.pipeline, problem)], cache)

    about = {
        "source": config.source,
        "licences": library.licences(config.source),
        **names(config, fitted),
        "adapter": config.choices["adapter"],
        "target_utterances": len(target),
        "reasons": choice.reasons,
        "class_shares": getattr(fitted.adapter, "class_shares_", None),
    }
    model = Model(extractor, fitted, fit_temperature(fitted, problem), about)
    run = record.provenance(config, build.device(config), digest(problem.source.X, target.X))
    record.write_config(out, config, run)
    save_model(model, out / "model")
    for note in notes + left_out:
        say(note)
    print(_describe(about, model.classes, len(source)), f"Model: {out / 'model'}", sep="\n")
    return 0


def _describe(about: dict[str, Any], classes: list[str], source_size: int) -> str:
    stages = ", ".join(
        f"{key} {about[key]}" for key in ("features", "normalize", "adapter", "classifier")
    )
    lines = [
        f"Trained on {source_size} utterances of {', '.join(classes)};"
        f" the target has {about['target_utterances']}.",
        f"Pipeline: {stages}.",
        *about["reasons"],
    ]
    if shares := about["class_shares"]:
        listed = ", ".join(f"{name} {share:.0%}" for name, share in shares.items())
        lines.append(f"Estimated class shares of the target: {listed}. {ROUGH_SHARES}")
    if len(classes) > 4:
        lines.append(MANY_CLASSES)
    if licences := "; ".join(f"{name}, {licence}" for name, licence in about["licences"].items()):
        lines.append(f"The model carries its sources' licences: {licences}.")
    return "\n".join(lines)
