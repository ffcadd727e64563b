"""The shipped options of a config group, as objects."""

from importlib.util import find_spec

from hydra.utils import instantiate

from ser_transfer.adapt import SkadaAdapter
from ser_transfer.api.catalogue import Catalogue


def nodes(group):
    """Those of each option that stands alone."""
    catalogue = Catalogue()
    found = {name: catalogue.content(group, name) for name in catalogue.options(group)}
    return {
        name: {key: value for key, value in node.items() if key != "grid"}
        for name, node in found.items()
        if "${" not in repr(node)
        and (name != "auto" or group == "adapter")
        and find_spec(node["_target_"].partition(".")[0])  # a plain install lacks the extras
    }


def stages(group, kind):
    built = {name: instantiate(node, _convert_="all") for name, node in nodes(group).items()}
    if group == "adapter":
        built |= {
            n: SkadaAdapter(estimator=e) for n, e in built.items() if hasattr(e, "fit_transform")
        }
    return {name: stage for name, stage in built.items() if isinstance(stage, kind)}
