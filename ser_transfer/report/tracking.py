"""Trackers, which get a copy of each finished result folder."""

import json
import os
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from ser_transfer.core.progress import say
from ser_transfer.core.stage import Settings
from ser_transfer.core.storage import digest, write_text

RECEIPT = ".mlflow"
# MLflow's own limits would wait minutes for a server that is down.
TIMEOUTS = {"MLFLOW_HTTP_REQUEST_MAX_RETRIES": "1", "MLFLOW_HTTP_REQUEST_TIMEOUT": "5"}
QUIET = {"MLFLOW_DISABLE_TELEMETRY": "true", "MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT": "true"}

# Takes a result folder, and the fingerprint of its content
Send = Callable[[Path, str], None]


class Tracker(Settings):
    """The base of trackers. It sends nothing, and serves as `tracking=none`."""

    @contextmanager
    def open(self) -> Iterator[Send]:
        """Yield a function that sends a finished result folder, given it and its fingerprint."""
        yield lambda folder, fingerprint: None


class MLflow(Tracker):
    """Logs results to the server that MLFLOW_TRACKING_URI names, or else to an SQLite file.

    MLflow takes seconds to load, so it does that in a process of its own while the run goes on. A
    failure there costs only a message.

    Parameters
    ----------
    experiment : str
        The name of the MLflow experiment.
    database : Path
        The SQLite file.
    """

    experiment: str = "ser_transfer"
    database: Path = Path("outputs/mlflow.db")

    @contextmanager
    def open(self) -> Iterator[Send]:
        database = self.database.expanduser().absolute()
        with subprocess.Popen(
            [sys.executable, "-m", f"{__package__}.mlflow_process", self.experiment, database],
            env={**TIMEOUTS, **os.environ, **QUIET},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            errors="replace",
        ) as process:
            try:
                yield partial(self._send, process, database, database.exists())
            finally:
                process.kill()

    def _send(
        self, process: subprocess.Popen, database: Path, old: bool, folder: Path, fingerprint: str
    ) -> None:
        server = os.environ.get("MLFLOW_TRACKING_URI")
        receipt, sent = folder / RECEIPT, digest(server or database, self.experiment, fingerprint)
        if (server or old) and receipt.exists() and receipt.read_text() == sent:
            return
        reason, _ = process.communicate(json.dumps(str(folder)) + "\n")
        if process.returncode:
            say(
                f"MLflow failed: {reason.strip() or 'its process did not start or was killed'}\n"
                "The result files are whole. To send them later:"
                f" python -m ser_transfer task=report out={shlex.quote(str(folder))}"
            )
        else:
            write_text(receipt, sent)
            store = shlex.quote(f"sqlite:///{self.database}")
            viewer = (
                "" if server else f" To see it: make ui, or mlflow ui --backend-store-uri {store}"
            )
            say(f"Logged to MLflow, experiment {self.experiment}.{viewer}")
