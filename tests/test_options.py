import pytest

from ser_transfer.api.building import with_defaults
from ser_transfer.api.catalogue import Catalogue
from ser_transfer.core.stage import Stage, name_of
from tests.options import nodes, stages

GROUPS = ("normalize", "adapter", "classifier", "protocol", "selection", "tracking", "emd")


@pytest.mark.parametrize("group", [*GROUPS, "labels"])
def test_no_option_repeats_a_default_of_its_class(group):
    for name, node in nodes(group).items():
        defaults = with_defaults({"_target_": node.pop("_target_")}, group)
        assert [key for key in node if node[key] == defaults.get(key, ...)] == [], name


@pytest.mark.parametrize("group", ["normalize", "adapter", "classifier"])
def test_an_object_goes_by_the_name_of_its_option(group):
    found = {name: name_of(stage) for name, stage in stages(group, Stage).items()}
    found = {name: own for name, own in found.items() if not own.endswith("_adapter")}  # skada's
    assert found == {name: name for name in found}


@pytest.mark.parametrize("group", [*GROUPS, "labels", "features", "experiment"])
def test_every_option_says_what_it_is(group):
    catalogue = Catalogue()
    assert [
        name for name in catalogue.options(group) if not catalogue.description(group, name)
    ] == []
