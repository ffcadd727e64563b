"""The command line: the only code that knows Hydra."""

import gc
import io
import os
import sys
from collections.abc import Sequence

from ser_transfer.cli.arguments import parse
from ser_transfer.core.errors import UserError, explain
from ser_transfer.core.memory import reuse_freed_memory


def console() -> int:
    """Run `main` in a process that is tuned for it, and return the exit status.

    Importing makes a million objects that last, and the garbage collector would go through them
    again and again, and once more at the exit.
    """
    # Idle, numpy's threads would spin on the cores that torch's and numba's need.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")
    if isinstance(sys.stdout, io.TextIOWrapper):  # redirected on Windows, it lacks most symbols
        sys.stdout.reconfigure(errors="backslashreplace")
    reuse_freed_memory()
    gc.set_threshold(200_000)
    status = main()
    gc.freeze()
    return status


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line and return its exit status. A user's mistake is printed, not raised."""

    def say(message: str) -> None:
        print(message, file=sys.stderr)

    try:
        arguments = parse(sys.argv[1:] if argv is None else argv)

        from ser_transfer.cli.command import run  # after --help, which needs none of it

        return run(arguments)
    except UserError as error:
        say(f"Error: {error}")
        return 2
    except BrokenPipeError:  # as under `| head`
        return 141
    except OSError as error:
        say(f"Error: {explain(error)}")
        return 2
    except KeyboardInterrupt:
        say("Interrupted. The same command goes on from what was finished.")
        return 130
