"""From the shell's words to Hydra's overrides."""

import argparse
import os
import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

PROGRAM = "python -m ser_transfer"
CORPUS_KEYS = ("source", "target", "adapt_on", "among")
PATH_KEYS = re.compile(
    r"out|model|data_dir|cache_dir|roots\..+|tracking\.database|(features|parts\..+)\.model"
)

INFO = ("all", "config", "defaults", "defaults-tree", "plugins", "searchpath")
UNSUPPORTED = {
    "--hydra-help": "See --help.",
    **dict.fromkeys(("--shell-completion", "-sc"), "task=list names every option."),
    "--experimental-rerun": "The command is in out/config.yaml, and goes on where it stopped.",
}

EXAMPLES = f"""\
examples:
  Compare an adapter with its baseline:
    {PROGRAM} source=emodb target=ravdess labels=four adapter=shla data_dir=DIR
  The same on generated corpora, which need no data:
    {PROGRAM} source=synthetic_a target=synthetic_b adapter=shla trials=2
  Sweep:
    {PROGRAM} -m source=emodb target=ravdess,nemo labels=four adapter=dae,kmm
  Label a recording with the ready model:
    {PROGRAM} task=predict target=call.wav
  Adapt it to your own unlabelled recordings, and label new ones:
    {PROGRAM} task=fit target=my_calls/ out=run
    {PROGRAM} task=predict model=run/model target=new_calls/
  Learn from the corrections that its page saves, score the model, and export it:
    {PROGRAM} task=fit 'target=[my_calls/,corrections.csv]' out=corrected
    {PROGRAM} task=evaluate model=corrected/model target=labelled.csv
    {PROGRAM} task=export model=corrected/model
  Each recording's intrinsic mode functions, as arrays, audio and a plot:
    {PROGRAM} task=decompose source=my_calls/ emd.max_imfs=6
  A table of a thesis, on open stand-ins for its corpora:
    {PROGRAM} +experiment=deng_4_7 corpora=open
  Corpora, and every option of every group:
    {PROGRAM} task=list

main settings (--cfg job shows all; adapter.hidden=64 sets one of a stage):
  task            evaluate (default), fit, predict, export, extract, decompose, figure, report, list
  source, target  a corpus name, a manifest, a folder of audio, or a [list,of,those]
  labels          source (default), four, valence, arousal
  features        is09 (default), whisper_small, ... or a [list,of,those]
  normalize       none, source, corpus, speaker
  adapter         auto (default), none, dae, shla, adae, elm_ae, kmm, coral, ...
  classifier      linear_svm, ridge, sklearn.svm.SVC, ...
  selection       fixed (default), source_cv, weighted_cv, reverse, oracle
  channel         of the target: 0, 1, ..., mix, or auto for each person's own
  priors          for a model: equal, or '{{neutral: 0.9}}'; by default estimated
  trials=10  seed=0  device=auto  tracking=mlflow
  data_dir=data  cache_dir=outputs/cache  out=outputs/...
"""


@dataclass(frozen=True)
class Arguments:
    """A parsed command line: Hydra's overrides and flags, and the `command` as it was typed."""

    overrides: list[str]
    multirun: bool
    config_dirs: list[Path]
    config_name: str
    show: str | None  # the part of the configuration to print
    package: str | None
    resolve: bool
    info: str | None
    command: str


def parse(argv: Sequence[str]) -> Arguments:
    """Return the parsed command line, or exit after --help, --version or a wrong flag."""
    parser = argparse.ArgumentParser(
        prog=PROGRAM,
        description="Cross-corpus speech emotion recognition.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("overrides", nargs="*", metavar="key=value", help="Hydra's overrides")
    parser.add_argument("-m", "--multirun", action="store_true", help="sweep over key=a,b,c")
    parser.add_argument(
        *("--config-dir", "-cd", "--config-path", "-cp"),
        action="append",
        default=[],
        metavar="DIR",
        help="your own YAML files",
    )
    parser.add_argument(
        "--config-name", "-cn", default="config", metavar="NAME", help="start from your NAME.yaml"
    )
    parser.add_argument(
        "--cfg", "-c", choices=["job", "hydra", "all"], help="print the configuration and stop"
    )
    parser.add_argument("--package", "-p", help="with --cfg: only this group")
    parser.add_argument("--resolve", action="store_true", help="with --cfg: fill in ${...}")
    parser.add_argument("--info", "-i", nargs="?", const="all", choices=INFO, help="Hydra's view")
    parser.add_argument("--run", "-r", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--version", action="store_true", help="print the version and stop")
    for word in argv:
        if (flag := word.partition("=")[0]) in UNSUPPORTED:
            parser.error(f"Hydra's {flag} is not supported. {UNSUPPORTED[flag]}")
    # A bare --info would take the next override for its value.
    spelt = [
        f"{word}=all" if word == "--info" and following not in INFO else word
        for word, following in zip_longest(argv, argv[1:])
    ]
    options = parser.parse_intermixed_args(spelt)
    if options.version:
        from importlib.metadata import version

        print("ser_transfer", version("ser_transfer"))
        parser.exit()
    if (options.resolve or options.package) and not options.cfg:
        parser.error("--resolve and --package go with --cfg")
    return Arguments(
        [quote_paths(word, options.multirun) for word in options.overrides],
        options.multirun,
        [Path(folder).expanduser().absolute() for folder in options.config_dir],
        options.config_name.removesuffix(".yaml"),
        options.cfg,
        options.package,
        options.resolve,
        options.info,
        f"{PROGRAM} {shlex.join(argv)}",
    )


def key_of(override: str) -> str:
    """Return the key that an override sets, without a leading + or ~."""
    return override.partition("=")[0].lstrip("+~")


def quote_paths(override: str, sweeping: bool) -> str:
    """Return the override with its paths quoted, since Hydra's grammar rejects many paths."""
    head, equals, value = override.partition("=")
    key = key_of(override)
    if not equals or value in ("", "null"):
        return override
    if key in ("hydra.run.dir", "hydra.sweep.dir") and "${" not in value:
        return f"{head}={quote(value)}"
    if key.startswith("roots."):
        head = f"++{key}"
    if PATH_KEYS.fullmatch(key) or (key in CORPUS_KEYS and _exists(value)):
        return f"{head}={quote(value)}"
    if key in CORPUS_KEYS:
        choices = _split(value) if sweeping else [value]
        return f"{head}={','.join(map(_quote_choice, choices))}"
    return override


def quote_corpora(references: Sequence[str]) -> str:
    """Return the references as a list of quoted strings in Hydra's grammar."""
    return f"[{','.join(map(quote, references))}]"


def _quote_choice(value: str) -> str:
    if value.startswith("[") and value.endswith("]") and not _exists(value):
        return quote_corpora(_split(value[1:-1]))
    return quote(value)


def _split(text: str) -> list[str]:
    """Split the text at the commas outside quotes and brackets."""
    items = re.findall(r"""\s*('[^']*'|"[^"]*"|(?:\[[^\]]*\]|[^,])+)""", text)
    return [item.strip() for item in items]


def quote(text: str) -> str:
    """Return the text as a literal string in Hydra's grammar, unless it is quoted already."""
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        return text
    # Backslashes are literal in Hydra's strings, except before a quote.
    escaped = re.sub(r"(\\*)('|$)", lambda m: 2 * m[1] + "\\" * len(m[2]) + m[2], text)
    return "'" + escaped.replace("${", "\\${") + "'"


def _exists(reference: str) -> bool:
    """Return whether a reference names a file or folder, with or without `:part`s at its end."""
    from ser_transfer.corpora import readings_of

    texts = (text for text, _ in readings_of(reference))
    return any(os.path.exists(os.path.expanduser(text)) for text in texts)  # noqa: PTH110, PTH111
