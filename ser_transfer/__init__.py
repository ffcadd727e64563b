"""Cross-corpus speech emotion recognition."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ser_transfer.model import Model


def load(folder: Path | str | None = None, device: str = "auto") -> "Model":
    """Return the model that `task=fit` wrote to a folder, or without one the ready model."""
    from ser_transfer.model.folder import load_model

    return load_model(folder, device)
