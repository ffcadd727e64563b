"""Whole commands: quick answers, a large run, and Table 4.7."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile

from scripts.bench import SER, Figure, seconds_and_gigabytes, under

QUICK = {"--help": 0, "task=list": 0, "adapter=shal": 2, "source=emobd": 2, "trials=0": 2}


def noise_corpus(folder: Path, count: int, seed: int) -> Path:
    """Two-second clips whose level follows their class. Speed does not depend on the content."""
    generator, lines = np.random.default_rng(seed), ["path,label,speaker"]
    folder.mkdir()
    for index in range(count):
        level = 0.02 * (1 + index % 4) * generator.lognormal(0, 0.3)
        soundfile.write(folder / f"{index}.wav", generator.normal(0, level, 32_000), 16_000)
        lines.append(f"{index}.wav,class{index % 4},{index // 200}")
    (folder / "list.csv").write_text("\n".join(lines))
    return folder / "list.csv"


def measure(data_dir: Path | None) -> Iterator[Figure]:
    for word, status in QUICK.items():
        runs = [seconds_and_gigabytes([*SER, word, "target=synthetic_b"], status) for _ in range(3)]
        yield under(f"`{word}`", min(runs)[0], 1, "s")

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        places = [f"cache_dir={folder / 'cache'}", f"tracking.database={folder / 'mlflow.db'}"]
        source, target = (noise_corpus(folder / side, 10_000, n) for n, side in enumerate("ab"))
        words = [f"source={source}", f"target={target}", "adapter=shla", "trials=2"]
        seconds, peak = seconds_and_gigabytes([*SER, *words, *places, f"out={folder / 'large'}"])
        yield under(f"SHLA on 20,000 utterances, 2 trials, cold ({seconds:.0f} s)", peak, 3, "GB")

        if data_dir:
            words = ["+experiment=deng_4_7", "corpora=open", f"data_dir={data_dir}"]
            command = [*SER, *words, *places, f"out={folder / 'table'}"]
            work = "Table 4.7 on the stand-ins, ten trials"
            yield under(f"{work}, cold", seconds_and_gigabytes(command)[0], 300, "s")
            again = min(seconds_and_gigabytes(command)[0] for _ in range(3))
            yield under(f"{work}, asked for again", again, 3, "s")
