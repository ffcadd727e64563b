"""task=extract: the source's features as features.npz."""

import numpy as np

from ser_transfer.cli import build, record
from ser_transfer.cli.config import Config
from ser_transfer.core.errors import UserError
from ser_transfer.core.storage import digest, replacing

FEATURES, FORMAT = "features.npz", 1


def run(config: Config) -> int:
    config.needs("source")
    library = build.library(config)
    library.require(config.source)
    extractor = build.extractor(config)

    from ser_transfer.evaluate.extraction import Recordings

    table = build.build(config.labels, "labels").apply(library.load(config.source))
    if table.empty:
        raise UserError("The source has no utterance of these labels. Use labels=source for all.")
    out = record.claim(config, [FEATURES], record.short_name(config.source))
    recordings = Recordings(table.assign(channel=config.one_channel()))
    X = recordings.features(extractor, build.array_cache(config))

    run = record.provenance(config, build.device(config), digest(recordings.keys))
    record.write_config(out, config, run)
    columns = {f"{name}s": table[name].to_numpy(str) for name in ("path", "label", "speaker")}
    columns |= {name: table[name].to_numpy(float) for name in ("start", "end")}
    with replacing(out / FEATURES) as scratch:
        np.savez(scratch, allow_pickle=False, X=X, names=extractor.names, format=FORMAT, **columns)
    print(f"{len(X)} utterances, {X.shape[1]} features: {out / FEATURES}")
    return 0
