"""task=decompose: each recording's IMFs as arrays, as audio and as a plot."""

import math
import os
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ser_transfer.api import records
from ser_transfer.audio import AudioError, audio_info, load_audio, unusable
from ser_transfer.cli.config import Config
from ser_transfer.core.code import code_version, modules_of
from ser_transfer.core.cores import in_workers
from ser_transfer.core.errors import UserError
from ser_transfer.core.progress import progress
from ser_transfer.core.storage import digest, file_digest

if TYPE_CHECKING:
    from ser_transfer.emd import EMD

INDEX = "recordings.csv"
PIECE_SAMPLES = 4_000_000  # of a long recording, in memory at a time
Span = tuple[str, float, float]  # a path, and the start and end in seconds or NaN


def run(config: Config) -> int:
    """Write the modes of each source recording and an index of them, and return the exit status."""
    config.needs("source")
    library = config.library()
    library.require(config.source)
    emd = config.stage("emd").clone_with_shared(random_state=config.seed)

    from ser_transfer.report.mode_files import mode_files, stored_key, write_decomposition
    from ser_transfer.report.results import write_csv

    table = config.stage("labels").apply(library.load(config.source))
    table = table[["path", "start", "end"]]
    if table.empty:
        raise UserError("The source has no utterance of these labels. Use labels=source for all.")
    output = records.output(config, records.short_name(config.source))
    out = output.folder
    spans: list[Span] = list(table.itertuples(index=False, name=None))
    folders, code = _folders(spans), code_version(__name__, *modules_of(emd))

    def decompose(row: int) -> str:
        """Write one recording's modes, and return why it cannot be used, or ""."""
        span, folder = spans[row], folders[row]
        try:
            seconds, rate = audio_info(span[0])
            key = digest(file_digest(span[0]), span[1:], config.one_channel(), emd, code)
            if stored_key(out / folder) != key:
                blocks = _blocks(emd, span, seconds, rate, config.one_channel())
                write_decomposition(out / folder, blocks, rate, folder, key)
        except AudioError as error:
            return error.reason
        return ""

    with output.locked():
        if not output.has_begun():  # so what looks like a recording's modes is somebody else's
            found = (path for folder in folders for path in mode_files(out / folder))
            output.check(path.relative_to(out).as_posix() for path in found)
        output.check([INDEX])
        with output.staging() as scratch:
            run = {"identity": output.identity, "versions": records.versions()}
            records.write_config(scratch, output, config, run)
        with output.writing([INDEX]):
            work = in_workers(decompose, range(len(spans)))
            faults = list(progress(work, "Decomposing", len(spans)))
            written = ["" if fault else f for f, fault in zip(folders, faults, strict=True)]
            write_csv(out / INDEX, table.assign(folder=written, error=faults))
    print(f"Decomposed {faults.count('')} of {len(spans)} recordings: {out / INDEX}")
    if bad := [(span[0], why) for span, why in zip(spans, faults, strict=True) if why]:
        raise unusable(bad, " The others' IMFs are kept.")
    return 0


def _folders(spans: Sequence[Span]) -> list[str]:
    """Return a distinct folder for each span: its place below the folder that holds them all."""
    paths = [Path(os.path.normpath(span[0])) for span in spans]
    root = os.path.commonpath([path.parent for path in paths])
    folders: dict[str, str] = {}
    for path, (_, start, end) in zip(paths, spans, strict=True):
        name = path.relative_to(root).with_suffix("").as_posix()
        if not (math.isnan(start) and math.isnan(end)):
            name += f"_from_{np.nan_to_num(start):g}s"
        options = (f"{name}_{k}" if k > 1 else name for k in count(1))
        folder = next(option for option in options if option.casefold() not in folders)
        folders[folder.casefold()] = folder
    return list(folders.values())


def _blocks(
    emd: "EMD", span: Span, seconds: float, rate: int, channel: int | None
) -> Iterator[np.ndarray]:
    """Yield the decomposition at the recording's own rate, reading whole windows at a time."""
    from ser_transfer.emd.decomposition import MAX_WINDOW
    from ser_transfer.report.mode_files import MAX_SAMPLES

    path, start, end = span
    first = round(np.nan_to_num(start) * rate)
    samples = round(np.fmin(end, seconds) * rate) - first
    window = emd.window or max(samples, 1)
    if samples > MAX_SAMPLES:
        raise AudioError(f"over {MAX_SAMPLES:,} samples: cut it into segments with a manifest")
    if min(window, samples) > MAX_WINDOW:
        raise AudioError(f"over {MAX_WINDOW:,} samples in one window: use emd.window=5000")
    piece = window * max(PIECE_SAMPLES // window, 1)
    # The last piece is a long one, so that no cut falls past the end where a header errs a little.
    cuts = [(first + piece * k) / rate for k in range(1, samples // piece)]
    for since, until in zip([start, *cuts], [*cuts, end], strict=True):
        yield from emd.blocks(load_audio(path, rate, since, until, channel), np.float32)
