"""python -m scripts.stress recordings --data-dir data

python -m scripts.stress adaptation --features is09 whisper_small --data-dir data
"""

import argparse

import pandas as pd

from scripts.options import with_places
from scripts.stress import adaptation, labels, recordings

SUITES = {"adaptation": adaptation, "labels": labels, "recordings": recordings}


def markdown(table: pd.DataFrame) -> str:
    """Its fractions as percentages."""
    rows = [[table.index.name, *table], ["---"] * (table.shape[1] + 1)]
    for name, row in table.iterrows():
        rows.append([name, *("" if pd.isna(x) else f"{100 * x:.1f}" for x in row)])
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in rows)


def main() -> None:
    parser = with_places(argparse.ArgumentParser(prog="python -m scripts.stress"))
    parser.add_argument("suite", nargs="?", choices=SUITES, help="by default all")
    parser.add_argument("--features", nargs="+", default=["is09"], help="for adaptation")
    parser.add_argument("--cases", nargs="+", default=[""], help="parts of the cases' names")
    options = parser.parse_args()
    for name in [options.suite] if options.suite else SUITES:
        for table in SUITES[name].tables(options):
            print(markdown(table), flush=True)


if __name__ == "__main__":
    main()
