"""Every make target of a table or figure, on the stand-ins: from an empty cache, then again.

They run in order and share the cache, as under `make deng`. The results stay in outputs/targets.
"""

import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from scripts.bench import Figure, seconds_and_gigabytes

FOLDER = Path("outputs/targets")


def measure(data_dir: Path | None) -> Iterator[Figure]:
    if not data_dir:
        return
    shutil.rmtree(FOLDER, ignore_errors=True)
    listed = subprocess.run(["make", "help"], capture_output=True, text=True, check=True).stdout
    tables = re.findall(r"^  ((?:deng|campi)-\S+)", listed, re.MULTILINE)
    places = f"ARGS=cache_dir={FOLDER}/cache tracking.database={FOLDER}/mlflow.db"
    for target in ["run", "stand-ins", *tables]:
        command = ["make", target, "CORPORA=open", f"DATA_DIR={data_dir}", places]
        command += [f"OUT={FOLDER / target}", *["-o", "stand-ins"] * (target in tables)]
        (cold, peak), (warm, _) = (seconds_and_gigabytes(command) for _ in range(2))
        yield Figure(f"make {target}", f"{cold:.1f} s, again {warm:.1f} s", result=f"{peak:.1f} GB")
