import argparse
import pkgutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

NAMES = [m.name for m in pkgutil.iter_modules([str(Path(__file__).parent)]) if m.name[0] != "_"]
# This one takes as long as all the others, so it runs only by name.
BY_NAME = "targets"
VERDICTS = {True: "met", False: "MISSED", None: ""}


def print_figures(name: str, data_dir: Path) -> None:
    present = all((data_dir / corpus).is_dir() for corpus in ("emodb", "ravdess", "nemo"))
    for f in import_module(f"scripts.bench.{name}").measure(data_dir if present else None):
        cells = [f.work, f.ours, f.peer, f.result, f.target, VERDICTS[f.met]]
        print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.bench")
    parser.add_argument("names", nargs="*", help=f"any of: {', '.join(NAMES)}")
    parser.add_argument("--data-dir", type=Path, default=Path("data"))
    parser.add_argument("--in-process", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.in_process:
        print_figures(options.names[0], options.data_dir)
        return
    print("| work | ours | peer | result | target | |\n" + "| --- " * 6 + "|", flush=True)
    # A process each, so that one benchmark's threads and memory do not count against the next.
    for name in options.names or [name for name in NAMES if name != BY_NAME]:
        arguments = [name, "--in-process", f"--data-dir={options.data_dir}"]
        subprocess.run([sys.executable, "-m", "scripts.bench", *arguments], check=True)


main()
