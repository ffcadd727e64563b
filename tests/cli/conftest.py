import pandas as pd
import pytest


@pytest.fixture
def manifest(tmp_path):
    def write(table, name="target.csv", columns=("path", "label", "speaker")):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        pd.DataFrame(table)[list(columns)].to_csv(path, index=False)
        return path

    return write
