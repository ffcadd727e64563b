"""task=fit: a model adapted to a target, in out/model."""

from ser_transfer.cli.config import Config


def run(config: Config) -> int:
    """Fit and save a model, print its summary, and return the exit status."""
    config.needs("target")
    config.require([*config.source, *config.target])

    from ser_transfer.api.fitting import run_fit  # only now, so that a mistake shows at once

    model, folder = run_fit(config)
    print(model, f"Model: {folder}", sep="\n")
    return 0
