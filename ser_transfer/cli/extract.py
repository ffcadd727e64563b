"""task=extract: the source's features as features.npz."""

import numpy as np

from ser_transfer.api import records
from ser_transfer.cli.config import Config
from ser_transfer.core.errors import UserError
from ser_transfer.core.storage import digest

FEATURES, FORMAT = "features.npz", 1


def run(config: Config) -> int:
    """Write the source's features, and return the exit status."""
    config.needs("source")
    library = config.library()
    library.require(config.source)
    extractor = config.extractor()

    from ser_transfer.features.extraction import Recordings

    table = config.stage("labels").apply(library.load(config.source))
    if table.empty:
        raise UserError("The source has no utterance of these labels. Use labels=source for all.")
    recordings = Recordings(table.assign(channel=config.one_channel()))
    columns = {f"{name}s": table[name].to_numpy(str) for name in ("path", "label", "speaker")}
    columns |= {name: table[name].to_numpy(float) for name in ("start", "end")}
    with records.output(config, records.short_name(config.source)).locked() as out:
        out.check([FEATURES])
        X = recordings.features(extractor, config.cache())
        run = records.provenance(config, digest(recordings.keys), __name__)
        with out.staging() as scratch:
            records.write_config(scratch, out, config, run)
            columns |= {"X": X, "names": np.array(extractor.names), "format": np.array(FORMAT)}
            np.savez(scratch / FEATURES, allow_pickle=False, **columns)
    print(f"{len(X)} utterances, {X.shape[1]} features: {out.folder / FEATURES}")
    return 0
