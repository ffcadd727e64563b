"""How common each class is taken to be."""

from collections.abc import Mapping, Sequence
from numbers import Real

import numpy as np

from ser_transfer.core.errors import UserError, did_you_mean
from ser_transfer.corpora.emotions import canonical

# "equal", or the shares of some classes
Priors = str | Mapping[str, float]

# The classes that may stand for ordinary speech. The last two are the poles that hold neutral.
ORDINARY = ("neutral", "calm", "positive", "low")
ORDINARY_SHARE = 0.85
ROUNDING, RAREST = 0.015, 1e-9


def ordinary_class(classes: Sequence[str]) -> int | None:
    """Return the index of the class that most real speech belongs to, if there is one."""
    return next((list(classes).index(name) for name in ORDINARY if name in classes), None)


def default_priors(classes: Sequence[str]) -> np.ndarray:
    """Return the shares to expect of unknown recordings: mostly ordinary, or else equal."""
    if (ordinary := ordinary_class(classes)) is None:
        return stated_priors("equal", classes)
    return stated_priors({classes[ordinary]: ORDINARY_SHARE}, classes)


def stated_priors(priors: Priors, classes: Sequence[str]) -> np.ndarray:
    """Return a share for each class. Those that `priors` leaves out divide the rest equally."""
    if isinstance(priors, str) and priors.lower() == "equal":
        priors = {}
    if not (isinstance(priors, Mapping) and all(isinstance(s, Real) for s in priors.values())):
        raise UserError(f"priors={priors}: give equal, or shares as in 'priors={{neutral: 0.9}}'.")
    shares = np.full(len(classes), np.nan)
    for typed, share in priors.items():
        if (name := canonical(str(typed))) not in classes:
            raise UserError(
                f"priors names {typed}, which is no class of the model."
                f"{did_you_mean(name, list(classes))}\nIts classes are: {', '.join(classes)}."
            )
        if not np.isnan(shares[index := list(classes).index(name)]):
            raise UserError(f"priors gives {name} twice. Delete one.")
        if not 0 <= share <= 1:
            raise UserError(f"priors gives {typed} {share:g}. Give a share from 0 to 1, as in 0.9.")
        shares[index] = share
    total, left = np.nansum(shares), np.isnan(shares)
    if total > 1 + 1e-9:
        raise UserError(f"priors sum to {total:g}. Lower them, so that they sum to at most 1.")
    if not left.any() and total < 1 - ROUNDING:
        raise UserError(f"priors name every class but sum to {total:g}. Make them sum to 1.")
    shares[left] = (1 - total) / max(left.sum(), 1)
    return shares.clip(min=RAREST) / shares.clip(min=RAREST).sum()
