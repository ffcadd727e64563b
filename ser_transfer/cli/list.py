"""task=list: the corpora with whether they are present, and every option of every group."""

from ser_transfer.api.job import STAGES
from ser_transfer.cli.config import Config

GROUPS = (*STAGES, "tracking", "emd", "experiment")


def run(config: Config) -> int:
    """Print the corpora and the options, and return the exit status."""
    catalogue, library = config.catalogue, config.library()
    print(f"corpus, for source and target (data_dir={config.data_dir})")
    for name in library.names:
        print(f"  {name:<18}{library.corpus(name).title:<22} {library.status(name)}")
    for group in GROUPS:
        print("\n+experiment" if group == "experiment" else f"\n{group}")
        for name in catalogue.options(group):
            print(f"  {name:<17} {catalogue.description(group, name)}".rstrip())
    return 0
