"""task=export: a model as out/model.onnx."""

from ser_transfer.api import records
from ser_transfer.cli.config import Config

FILE = "model.onnx"


def run(config: Config) -> int:
    """Write the file, and return the exit status."""
    from ser_transfer.model.export import exporter

    write = exporter(model := config.fitted_model())
    with records.output(config, config.model_name()).locked() as out:
        out.check([FILE])
        with out.staging() as scratch:
            write(scratch / FILE)
            run = records.provenance(config, config.model_digest(), __name__)
            records.write_config(scratch, out, config, run)
    print(f"Classes: {', '.join(model.classes)}.\nONNX: {out.folder / FILE}")
    return 0
