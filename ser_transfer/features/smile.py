"""openSMILE's feature sets, through its own package."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from typing import Any, ClassVar

import numpy as np

from ser_transfer.core.code import library_version
from ser_transfer.core.errors import UserError
from ser_transfer.core.progress import say_once
from ser_transfer.core.storage import digest
from ser_transfer.features.base import Extractor

LICENCE = "openSMILE's licence allows research and private use, and no commercial use."


class OpenSmile(Extractor):
    """The functionals of one of openSMILE's sets. It needs the extra `opensmile`.

    openSMILE's licence allows research and private use, and no commercial use, also of what is
    made with it. A signal needs 60 ms at 16 kHz.

    Parameters
    ----------
    feature_set : str
        A name in `opensmile.FeatureSet`, such as "eGeMAPSv02" or "ComParE_2016".

    References
    ----------
    Eyben, Wöllmer and Schuller (2010); Eyben et al. (2016); Schuller et al. (2016).
    """

    min_samples: ClassVar[int] = 960
    feature_set: str

    def __post_init__(self) -> None:
        if not find_spec("opensmile"):
            raise UserError(
                f'{self.feature_set} needs an extra: pip install "ser_transfer[opensmile]"'
                f"\n{LICENCE}"
            )

    @property
    def names(self) -> list[str]:
        return list(_smile(self.feature_set).feature_names)

    @property
    def runs_in_workers(self) -> bool:
        return True

    def fingerprint(self) -> str:
        return digest(super().fingerprint(), library_version("opensmile"))

    def transform(self, signals: Sequence[np.ndarray]) -> np.ndarray:
        smile = _smile(self.feature_set)
        # It takes 16-bit samples, which wrap round beyond full scale.
        rows = [smile(x.clip(-1, 1 - 2**-15), self.rate).ravel() for x in self._checked(signals)]
        return np.array(rows, np.float32).reshape(len(rows), smile.num_features)


@cache
def _smile(feature_set: str) -> Any:
    import opensmile

    if feature_set not in (known := opensmile.FeatureSet.__members__):
        raise UserError(f"openSMILE has no set {feature_set}. Its sets are: {', '.join(known)}.")
    say_once(LICENCE)
    return opensmile.Smile(known[feature_set], opensmile.FeatureLevel.Functionals)
