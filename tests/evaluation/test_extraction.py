import os
import shutil
from typing import ClassVar

import numpy as np
import pandas as pd
import pytest
import soundfile

from ser_transfer.core import storage
from ser_transfer.core.errors import UserError
from ser_transfer.core.storage import Cache
from ser_transfer.features import IS09, Cepstra, Concatenation, Extractor, extraction
from ser_transfer.features.extraction import Recordings


class Mean(Extractor):
    min_samples: ClassVar[int] = 100
    seen: ClassVar[list] = []
    gain: float = 1.0

    @property
    def names(self):
        return ["mean"]

    def transform(self, signals):
        if any(signal.mean() > 0.85 for signal in signals):
            raise KeyboardInterrupt
        self.seen.extend(signals)
        return np.array([[self.gain * signal.mean()] for signal in signals], np.float32)


@pytest.fixture
def files(tmp_path):
    Mean.seen.clear()
    paths = [tmp_path / f"{index}.wav" for index in range(6)]
    for index, path in enumerate(paths):
        write(path, index / 8)
    return paths


def write(path, level, samples=800):
    soundfile.write(path, np.full(samples, level), 16_000)


def extract(paths, extractor=None):
    table = pd.DataFrame({"path": map(str, paths), "start": np.nan, "end": np.nan})
    return Recordings(table).features(extractor or Mean(), Cache(paths[0].parent / "cache"))


def test_features_are_keyed_by_content_not_by_name(files):
    first = extract(files)
    copies = [shutil.copy(path, path.with_name(f"copy{path.name}")) for path in files]
    np.testing.assert_array_equal(extract(copies), first)
    np.testing.assert_array_equal(first[:, 0], np.arange(6) / 8)
    assert len(Mean.seen) == 6


@pytest.mark.parametrize("settling", [0, 3])
def test_a_changed_file_is_not_served_stale_even_with_its_old_size_and_date(
    files, monkeypatch, settling
):
    monkeypatch.setattr(storage, "STAMP_SECONDS", settling)
    extract(files)
    stamps = files[2].stat()
    while files[2].stat().st_ctime_ns == stamps.st_ctime_ns:
        write(files[2], -0.5)
        os.utime(files[2], ns=(stamps.st_atime_ns, stamps.st_mtime_ns))
    assert extract(files)[2] == -0.5
    assert len(Mean.seen) == 7


def test_other_settings_or_another_version_are_computed_anew(files, monkeypatch):
    extract(files)
    assert extract(files, Mean(gain=2))[4] == 1
    monkeypatch.setattr(Mean, "version", 2)
    extract(files)
    assert len(Mean.seen) == 18


def test_the_parts_of_a_concatenation_are_cached_apart(files):
    extract(files)
    joined = extract(files, Concatenation(parts=[Mean(), Mean(gain=2)]))
    assert list(joined[4]) == [0.5, 1]
    assert len(Mean.seen) == 12


def test_an_interrupted_extraction_resumes(files, monkeypatch):
    monkeypatch.setattr(extraction, "BATCH_FILES", 2)
    write(files[4], 0.9)
    with pytest.raises(KeyboardInterrupt):
        extract(files)
    write(files[4], 0.5)
    extract(files)
    assert len(Mean.seen) == 6


def test_a_damaged_entry_is_computed_again(files):
    first = extract(files)
    cut, flipped = sorted((files[0].parent / "cache").glob("*/*"))[:2]
    cut.write_bytes(cut.read_bytes()[:30])
    flipped.write_bytes(flipped.read_bytes()[:-1] + b"\x55")
    np.testing.assert_array_equal(extract(files), first)
    assert len(Mean.seen) == 8


def test_every_bad_file_is_named_at_once_and_the_rest_is_kept(files):
    files[0].write_bytes(b"")
    files[1].write_text("not audio")
    write(files[2], 0.1, samples=20)
    files[3].unlink()
    with pytest.raises(UserError, match="4 of the recordings") as error:
        extract(files)
    assert [str(path) in str(error.value) for path in files] == [True] * 4 + [False] * 2
    assert "too short" in str(error.value)
    extract(files[4:])
    assert len(Mean.seen) == 2


@pytest.mark.parametrize("extractor", [Mean(), IS09(), Cepstra(families=["gfcc"], pitch=180)])
def test_workers_give_the_features_and_faults_of_one_process(tmp_path, request, extractor):
    paths = [tmp_path / f"{index}.wav" for index in range(9)]
    for index, path in enumerate(paths):
        soundfile.write(path, 0.3 * np.sin(np.arange(4000 + 99 * index) / (9 + index)), 16_000)
    paths[5].write_text("not audio")
    recordings = Recordings(pd.DataFrame({"path": map(str, paths), "start": np.nan, "end": np.nan}))
    alone, faults = recordings.usable_features(extractor, Cache(tmp_path / "other"))

    request.getfixturevalue("three_cores")
    request.getfixturevalue("monkeypatch").setattr(extraction, "CHUNK_FILES", 2)
    for _ in ("cold", "warm"):
        X, found = recordings.usable_features(extractor, Cache(tmp_path / "cache"))
        np.testing.assert_array_equal(X, alone)
        assert found == faults == {5: "unreadable: not audio, or damaged"}
    assert len(list(tmp_path.glob("cache/*/*"))) == 8


def test_a_users_extractor_stays_in_the_main_process(files, three_cores, monkeypatch):
    monkeypatch.setattr(extraction, "CHUNK_FILES", 1)
    extract(files)
    assert len(Mean.seen) == 6
