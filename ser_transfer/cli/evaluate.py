"""task=evaluate: a method and its baseline on one source and target."""

from ser_transfer.cli.config import Config


def run(config: Config) -> int:
    """Evaluate the method, show and track the result, and return the exit status."""
    config.require(config.references())
    with config.stage("tracking").open() as send:
        # Only now, so that a mistake shows at once and the tracker loads beside torch.
        from ser_transfer.api.evaluating import run_evaluation
        from ser_transfer.cli.report import publish

        folder = run_evaluation(config).folder
        assert folder
        return publish(folder, send)
