import importlib

import pytest

from ser_transfer.core import code
from ser_transfer.core.code import code_version, versioned
from ser_transfer.dsp.arima import search as arima_search
from ser_transfer.features import IS09


@pytest.mark.parametrize(
    ("file", "line", "changes"),
    [
        ("dsp/filterbanks.py", "EDITED = True", True),
        ("dsp/filterbanks.py", "# a comment", False),
        ("emd/sifting.py", "EDITED = True", False),
    ],
)
def test_features_are_keyed_by_the_code_that_they_depend_on(edit_source, file, line, changes):
    before = IS09().fingerprint()
    edit_source(file, line)
    assert (IS09().fingerprint() != before) == changes


@pytest.mark.parametrize(("library", "changes"), [("soxr", True), ("transformers", False)])
def test_a_library_counts_where_it_is_used(edit_source, monkeypatch, library, changes):
    module, real = importlib.import_module("ser_transfer.audio.loading"), code.library_version
    before = code_version(module.__name__)
    monkeypatch.setattr(code, "library_version", lambda n: "0" if n == library else real(n))
    edit_source("nothing.py")
    assert (code_version(module.__name__) != before) == changes


def test_a_compiled_kernel_is_filed_under_the_version_of_its_parts(edit_source, monkeypatch):
    function = arima_search._descend.py_func
    monkeypatch.setattr(function, "__qualname__", before := function.__qualname__)
    assert versioned(function).__qualname__ == before
    edit_source("dsp/arima/newton.py")
    assert versioned(function).__qualname__ != before


def test_a_finished_run_outlives_a_comment_but_not_an_edit(cli, edit_source):
    def written():
        out = cli("source=synthetic_a target=synthetic_b adapter=none trials=1").out
        return (out / "results.json").stat().st_mtime_ns

    first = written()
    edit_source("evaluate/scoring.py", "# a comment")
    assert written() == first
    edit_source("classify/linear.py")
    assert written() != first
