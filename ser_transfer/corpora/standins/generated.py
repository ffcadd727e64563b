"""The base of corpora that are made on first use."""

from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
import soundfile

from ser_transfer.core.code import code_version, modules_of
from ser_transfer.core.errors import UserError
from ser_transfer.core.progress import progress
from ser_transfer.core.storage import digest, tag_as_cache
from ser_transfer.corpora.corpus import Corpus, Site
from ser_transfer.corpora.files import make_once


class Generated(Corpus):
    """The base of corpora whose audio is generated on first use, and kept in the cache folder."""

    stand_in: bool = True

    def lack(self, site: Site) -> str:
        return ""

    def status(self, site: Site) -> str:
        return "generated on first use" + "".join(f" from {name}" for name in self.needs())

    def _record(
        self, site: Site, takes: Mapping[str, Callable[[], np.ndarray]], rate: int, *inputs: object
    ) -> dict[str, str]:
        """Write the takes unless they exist, and return the path of each one's audio.

        The folder is keyed by the settings, the code and `inputs`.
        """
        code = code_version(*modules_of(self))
        folder = site.cache_dir / "corpora" / digest(self.settings(), code, *inputs)[:16]
        names = {take: f"{take}.wav" for take in takes}

        def fill(scratch: Path) -> None:
            for take, make in progress(takes.items(), f"Generating {self.title}"):
                soundfile.write(scratch / names[take], make().clip(-1, 1), rate, "PCM_16")

        def is_made() -> bool:
            whole = {file.name for file in folder.glob("*.wav") if _is_whole(file)}
            return whole >= set(names.values())

        try:
            tag_as_cache(folder.parent)
            make_once(folder, fill, is_made)
        except (OSError, soundfile.SoundFileError) as error:
            raise UserError(
                f"Cannot write {self.title} to {folder}: {error}\n"
                "Free some space, or set cache_dir to another folder."
            ) from error
        return {take: str(folder / name) for take, name in names.items()}


def _is_whole(wav: Path) -> bool:
    """Return whether a WAV file is complete. Bytes 4 to 7 give the length of what follows them."""
    with wav.open("rb") as file:
        return int.from_bytes(file.read(8)[4:], "little") + 8 == wav.stat().st_size


def generator(*identity: object) -> np.random.Generator:
    """Return a random generator that depends on `identity` alone, not on what was drawn before."""
    return np.random.default_rng(int(digest(*identity), 16))
