"""What is known about a corpus, and how it comes to be on this machine."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pydantic import PositiveInt

from ser_transfer.core.errors import UserError
from ser_transfer.core.stage import Settings
from ser_transfer.corpora.download import Download, is_in_use
from ser_transfer.corpora.emotions import pole_of
from ser_transfer.corpora.files import is_audio, walk
from ser_transfer.corpora.sexes import with_sexes
from ser_transfer.corpora.table import Reading

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Site:
    """Where a corpus lies. A location that the user `chose` is never downloaded into."""

    location: Path
    chosen: bool
    cache_dir: Path
    load: Callable[[list[str]], "pd.DataFrame"]


class Subset(Settings):
    """All utterances but those with the listed ids.

    `balanced` gives, for each split that it keeps, how many utterances a speaker has in each class
    and condition: the first ones. A speaker who lacks a class is left out.
    """

    without: list[str] = field(default_factory=list)
    balanced: dict[str, PositiveInt] = field(default_factory=dict)

    def members(self, corpus: str, table: "pd.DataFrame") -> "pd.Series":
        """Return whether each row of the named corpus' table belongs to the subset."""
        kept = ~table["id"].str.lower().isin([f"{corpus}/{own}".lower() for own in self.without])
        if not self.balanced:
            return kept
        place = kept.groupby(
            [table[n] for n in ("split", "speaker", "label", "condition")]
        ).cumsum()
        classes = table.groupby(["split", "speaker"])["label"].transform("nunique")
        return kept & (place <= table["split"].map(self.balanced)) & (classes == classes.max())


class Corpus(Settings):
    """The base of corpus readers, which the files in conf/corpus/ describe.

    A subclass implements `read`.

    Parameters
    ----------
    title, licence, credit : str
        The corpus' full name, its terms of use, and whom to credit.
    obtain : str
        Where to get it.
    download : Download or None
        The archive that is fetched on first use.
    folder : str
        Its folder under `data_dir`. If empty, it is the corpus' name.
    stand_in : bool
        Whether it only stands in for a real corpus.
    notice : str
        A message that is shown on every use.
    speaker_table : bool
        Whether the sexes come from a speakers.csv, if the user has one.
    speaker_lists : regular expression or None
        Finds the files that give the sexes otherwise. Its group `sex` takes the sex from a file's
        name, and each line of the file starts with a speaker.
    expected : dict of str to int
        The published counts of "utterances", of "speakers", or of the utterances of a split, a
        condition or a pole.
    subsets : dict of str to Subset
        The named subsets that a `:part` may select.
    valence, arousal : dict of str to list of str
        The labels at the poles "negative" and "positive", or "low" and "high". They override the
        general map of emotions.
    language, age, content, emotion_type, environment : str
        The descriptions in Deng (2016), Tables 4.1 and 4.2.
    """

    title: str
    licence: str = ""
    credit: str = ""
    obtain: str = ""
    download: Download | None = None
    folder: str = ""
    stand_in: bool = False
    notice: str = ""
    speaker_table: bool = False
    speaker_lists: re.Pattern[str] | None = None
    expected: dict[str, int] = field(default_factory=dict)
    subsets: dict[str, Subset] = field(default_factory=dict)
    valence: dict[Literal["negative", "positive"], list[str]] = field(default_factory=dict)
    arousal: dict[Literal["low", "high"], list[str]] = field(default_factory=dict)
    language: str = ""
    age: str = ""
    content: str = ""
    emotion_type: str = ""
    environment: str = ""

    def read(self, location: Path) -> Reading:
        """Return a row for each utterance at `location`, and notes on what was left out."""
        raise NotImplementedError

    def needs(self) -> list[str]:
        """Return the names of the corpora that this one is made from."""
        return []

    def lack(self, site: Site) -> str:
        """Return what keeps the corpus from being used, or "". It only takes a quick look."""
        if self._will_download(site) or any(map(is_audio, walk(site.location))):
            return ""
        return f"{site.location} " + ("holds no audio" if site.location.exists() else "is absent")

    def status(self, site: Site) -> str:
        """Return "present", "missing", or a remark that the corpus downloads on first use."""
        if self.download and self._will_download(site):
            return f"downloads on first use ({self.download.megabytes} MB)"
        return "missing" if self.lack(site) else "present"

    def fetch(self, site: Site) -> Reading:
        """Download the corpus if need be, and return its reading with the speakers' sexes."""
        if self.download and self._will_download(site):
            self.download.into(site.location, self.title, self.licence)
        try:
            reading = self.read(site.location)
            if self.speaker_table:
                return with_sexes(reading, site.location, self.speaker_lists)
            return reading
        except OSError as error:
            raise UserError(f"Cannot read {error.filename}: {error.strerror}.") from error

    def poles(self) -> dict[str, dict[str, str]]:
        """Return, for valence and for arousal, the map from each label to its pole."""
        own = self.settings()
        return {name: pole_of(name, own[name]) for name in ("valence", "arousal")}

    def miscounts(self, table: "pd.DataFrame") -> list[str]:
        """Return a sentence on the counts that differ from the published ones, if any do."""
        found = {"utterances": len(table), "speakers": len(set(table["speaker"].unique()) - {""})}
        differences = []
        for what, published in self.expected.items():
            groups = (table[column] for column in ("split", "condition", "valence", "arousal"))
            count = found[what] if what in found else max((group == what).sum() for group in groups)
            if count != published:
                noun = what if what in found else f"{what} utterances"
                differences.append(f"{count:,} {noun} (published: {published:,})")
        return [f"this copy has {', '.join(differences)}."] if differences else []

    def _will_download(self, site: Site) -> bool:
        return self.download is not None and not site.chosen and not is_in_use(site.location)
