"""task=fit: a model adapted to an unlabelled target, in out/model."""

from dataclasses import replace
from typing import Any

from ser_transfer.cli import build, record
from ser_transfer.cli.config import Config
from ser_transfer.core.errors import UserError
from ser_transfer.core.progress import say
from ser_transfer.core.storage import digest

ROUGH_SHARES = "They are estimates from unlabelled speech: do not report them as counts."
MANY_CLASSES = (
    "Classes that the target lacks still get predicted. For emotions, labels=four keeps the ones"
    " that carry over best."
)


def run(config: Config) -> int:
    config.needs("target")
    library = build.library(config)
    library.require([*config.source, *config.target])

    from ser_transfer.audio import Conditioning
    from ser_transfer.cli.method import method, names
    from ser_transfer.evaluate.auto import Auto
    from ser_transfer.evaluate.utterances import load_source, load_speakers
    from ser_transfer.model.fitting import fit_model
    from ser_transfer.model.folder import DESCRIPTION, save_model
    from ser_transfer.model.priors import stated_priors
    from ser_transfer.model.ready_source import ready_source
    from ser_transfer.model.source import COPIES, Source
    from ser_transfer.model.turn_features import target_turns

    pipeline, selection = method(config)
    if pipeline.adapter.needs_target_labels:
        raise UserError(
            f"adapter={config.choices['adapter']} needs labelled target examples, and task=fit"
            " reads no target labels. Use another adapter, or task=evaluate."
        )
    scheme, cache = build.build(config.labels, "labels"), build.array_cache(config)
    extractor, ready = build.extractor(config), None
    if config.source:
        labelled, notes = load_source(library, config.source, scheme)
    else:
        ready = ready_source(scheme, extractor)
        labelled, notes = ready.turns.table, []
    if config.priors is not None:  # before the long work
        stated_priors(config.priors, sorted(labelled["label"].unique()))
    pipeline.check_size(len(labelled))
    recordings = load_speakers(library, config.target)
    title = record.short_name(config.source) or "ready", record.short_name(config.target)
    out = record.output(config, *title)
    out.check(record.PRODUCTS["fit"])

    channel = "auto" if config.channel is None else config.channel
    target, left_out = target_turns(recordings, channel, extractor, Conditioning(), cache)
    # Damping mixes the columns, so it is left to a classifier that auto chooses.
    copies = COPIES if isinstance(selection, Auto) and not selection.classifier else 0
    licences = library.licences(config.source)
    source = ready or Source.from_table(labelled, extractor, licences, cache, copies)
    model = fit_model(source, target, (pipeline, selection), config.priors, cache)

    about = {
        "source": config.source or list(source.licences),
        **names(config, model.pipeline),
        "adapter": config.choices["adapter"],
        **model.about,
    }
    run = record.provenance(config, build.device(config), digest(source.turns.X, target.X))
    with out.locked(), out.staging(last=f"model/{DESCRIPTION}") as scratch:
        save_model(replace(model, channel=channel, about=about), scratch / "model")
        record.write_config(scratch, out, config, run)
    for note in notes + left_out:
        say(note)
    print(
        _describe(about, model.classes, len(labelled)), f"Model: {out.folder / 'model'}", sep="\n"
    )
    return 0


def _describe(about: dict[str, Any], classes: list[str], source_size: int) -> str:
    stages = ", ".join(
        f"{key} {about[key]}" for key in ("features", "normalize", "adapter", "classifier")
    )
    lines = [
        f"Trained on {source_size} utterances of {', '.join(classes)}"
        f" from {' and '.join(about['source'])};"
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
