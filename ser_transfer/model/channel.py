"""Which of a recording's channels is heard."""

import re
from typing import Literal

from ser_transfer.core.errors import UserError

# A channel's number, "mix", or "auto" for a track for each person
Channel = int | Literal["auto", "mix"]


def as_channel(value: object) -> Channel:
    """Return the channel that a user means by a number or a word in any letter case."""
    text = str(value).lower()
    if not re.fullmatch(r"\d+|auto|mix", text):
        raise UserError("For the channel, give its number from 0, mix, or auto.")
    return int(text) if text.isdigit() else "mix" if text == "mix" else "auto"
