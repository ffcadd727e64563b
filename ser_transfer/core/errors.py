"""The one exception for mistakes that a user can put right."""

from collections.abc import Iterable
from difflib import get_close_matches


class UserError(ValueError):
    """A mistake that the user can put right.

    Its message names the cause and the fix. The command line prints it and exits with 2.
    """


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """Return a sentence that suggests the closest choice, with a leading space, or ""."""
    closest = get_close_matches(word.lower(), list(choices), n=1)
    return f" Did you mean {closest[0]}?" if closest else ""


def explain(error: OSError) -> str:
    """Return a message for a fault of the disk, which a user can put right too."""
    where = f" ({error.filename})" if error.filename else ""
    return (
        f"{error.strerror or error}{where}.\nCheck the free space and the rights where out= and"
        " cache_dir= point. Earlier results are whole."
    )
