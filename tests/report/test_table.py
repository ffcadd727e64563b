import numpy as np
import pytest

from ser_transfer.report.table import Table
from ser_transfer.theses.deng.feature_tables import information_gain

TABLE = Table(
    "100% of a_b", ["name", "UAR"], [["x|y & <z>\n\\input{a}", "1 ± 2*"], ["=1+1", "-3.5"]]
)


def test_markdown_keeps_a_cell_in_its_cell():
    assert "| x\\|y \\& \\<z> \\\\input{a} | 1 ± 2\\* |" in TABLE.markdown()


def test_latex_runs_no_command_of_the_users():
    latex = TABLE.latex()
    assert r"x$|$y \& $<$z$>$ \textbackslash{}input\{a\} & 1 $\pm$ 2$^{*}$ \\" in latex
    assert r"\caption{100\% of a\_b}" in latex


def test_csv_defuses_formulas_but_not_numbers(tmp_path):
    TABLE.write(tmp_path)
    assert (tmp_path / "table.csv").read_text().endswith("'=1+1,-3.5\n")


def test_information_gain_in_bits():
    labels = np.arange(200) // 100
    X = np.column_stack([np.arange(200), np.arange(200) % 100, np.zeros(200)])
    assert information_gain(X, labels) == pytest.approx([1, 0, 0], abs=1e-9)
