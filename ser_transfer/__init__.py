"""Cross-corpus speech emotion recognition."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ser_transfer.evaluate.model import Model


def load(folder: Path | str, device: str = "auto") -> "Model":
    """The model that `task=fit` wrote to a folder."""
    from ser_transfer.evaluate.model_folder import load_model

    return load_model(folder, device)
