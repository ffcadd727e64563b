"""Which files a run takes for input, and which it may replace."""

import shutil
from pathlib import Path

import numpy as np
import pytest
import soundfile

from ser_transfer.audio import load_audio
from ser_transfer.core.storage import Cache, digest
from ser_transfer.features import IS09, extraction
from tests.corpora.trees import encode

EVALUATE = "source=synthetic_a target=synthetic_b adapter=none trials=1"
FIT = "task=fit source=synthetic_a target=synthetic_b features=is09"
PREDICT = "task=predict model=run/model target=synthetic_a"


@pytest.fixture
def clips(synthetic, tmp_path):
    (folder := tmp_path / "clips").mkdir()
    for index in range(2):
        shutil.copy(synthetic["a"]["path"][index], folder / f"{index}.wav")
    return folder


def extracted(run):
    return sorted(Path(path).name for path in np.load(run.out / "features.npz")["paths"])


def test_content_decides_what_is_a_recording(cli, clips):
    encode(clips / "a.m4a", load_audio(clips / "0.wav", 16_000), 16_000, "aac")
    (clips / "a.m4a").rename(clips / "a.backup")
    shutil.copy(clips / "0.wav", clips / "no extension")
    (clips / "list.m3u8").write_text("#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n0.wav\n")
    np.save(clips / "numbers.npy", np.random.default_rng(0).random(20_000))
    run = cli("task=extract source=clips")
    assert extracted(run) == ["0.wav", "1.wav", "a.backup", "no extension"]
    assert "2 files (not audio)" in run.stderr
    assert extracted(cli("task=extract source=clips/a.backup", out="one")) == ["a.backup"]


def test_our_own_outputs_are_no_input(cli, clips):
    cli("task=decompose source=clips emd.max_imfs=2", out="clips/modes")
    cli("task=extract source=synthetic_a:train cache_dir=clips/cache", out="clips/features")
    assert extracted(cli("task=extract source=clips")) == ["0.wav", "1.wav"]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (EVALUATE, "report.html"),
        (f"-m {EVALUATE} seed=0,1", "table.tex"),
        (FIT, "model/arrays.safetensors"),
        ("task=extract source=clips", "features.npz"),
        ("task=decompose source=clips emd.max_imfs=2", "1/residue.wav"),
        ("+experiment=campi_fig_3_2", "figure.pdf"),
    ],
)
def test_a_users_file_is_replaced_only_on_request(cli, clips, line, name):
    (theirs := Path("out", name)).parent.mkdir(parents=True)
    theirs.write_bytes(b"mine")
    assert theirs.name in cli(line, status=2).stderr
    assert theirs.read_bytes() == b"mine"
    cli(f"{line} overwrite=true")
    assert theirs.read_bytes() != b"mine"


@pytest.mark.parametrize("again", [EVALUATE, "task=report"])
def test_an_edited_file_is_the_users(cli, again):
    page = cli(EVALUATE).out / "report.html"
    page.write_text("my notes")
    assert "edited" in cli(again, status=2).stderr
    assert page.read_text() == "my notes"


def test_a_folder_never_mixes_two_results(cli):
    cli(FIT, out="run")
    expected = cli(EVALUATE).predictions
    assert not (cli(f"{PREDICT} overwrite=true").out / "results.json").exists()
    assert "another configuration" in cli(EVALUATE, status=2).stderr
    assert cli(f"{EVALUATE} overwrite=true").predictions.equals(expected)


def copied(table, folder, save):
    folder.mkdir()
    paths = [save(path, folder / Path(path).stem) for path in table["path"]]
    return table.assign(path=paths)


def as_flac(path, stem):
    soundfile.write(stem.with_suffix(".flac"), *soundfile.read(path, dtype="int16"))
    return stem.with_suffix(".flac")


def as_is(path, stem):
    return shutil.copy(path, stem.with_suffix(".wav"))


@pytest.mark.parametrize("save", [as_is, as_flac])
def test_copies_count_once(cli, synthetic, manifest, tmp_path, save):
    once = synthetic["b"][::3]
    twice = [*once.to_dict("records"), *copied(once, tmp_path / "c", save).to_dict("records")]
    alone, doubled = (
        cli(f"source=synthetic_a trials=1 target={manifest(rows)}", out=name)
        for name, rows in [("once", once), ("twice", twice)]
    )
    assert doubled.rows == alone.rows
    assert "54 files (copies" in doubled.stdout


@pytest.mark.parametrize(("suffix", "cut"), [(".mp3", 0), (".wav", 2345), (".ogg", 1001)])
def test_an_altered_copy_of_a_training_file_is_a_leak(cli, synthetic, manifest, suffix, cut):
    signal, rate = soundfile.read(original := synthetic["a"]["path"][7])
    soundfile.write(f"altered{suffix}", 0.7 * signal[cut:], rate)
    rows = synthetic["b"][::4].copy()
    rows.loc[0, "path"] = f"altered{suffix}"
    said = cli(f"source=synthetic_a trials=1 target={manifest(rows)}", status=2).stderr
    assert f"altered{suffix}, whose sound is in {original}" in said


def test_na_is_no_label_and_measurements_are_no_classes(cli, synthetic, manifest):
    rows = synthetic["a"].copy()
    rows.loc[:3, "label"] = ["NA", "n/a", "nan", "#N/A"]
    line = "target=synthetic_b adapter=none trials=1"
    assert len(cli(f"{line} source={manifest(rows)}").rows[0]["classes"]) == 4
    rows["label"] = np.linspace(0, 1, len(rows)).round(2)
    assert "measurement" in cli(f"{line} source={manifest(rows)}", status=2).stderr


@pytest.mark.parametrize(
    ("header", "said"),
    [
        ("start,until", "until may be"),
        ("a,b", "a and b may be"),
        ("onset_ms,b", "in seconds"),
        ("timestamp,duration", "timestamp may be"),
        ("call_start,call_end", "call_end may be"),
    ],
)
def test_times_that_are_in_doubt_are_named(cli, clips, header, said):
    (clips / "m.csv").write_text(f"path,{header}\n0.wav,0.1,0.4\n0.wav,0.5,0.9\n")
    assert said in cli("task=extract source=clips/m.csv", status=2).stderr


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (f"{FIT} protocol=speaker_out", "does not use protocol="),
        (f"{PREDICT} features=is09", "does not use features="),
        ("task=extract source=synthetic_a adapter=dae", "does not use adapter="),
        (f"{EVALUATE} model=run/model", "of a model does not use source="),
        (f"{EVALUATE} --config-dir own", "own/adapter/dae.yaml has the name of another"),
    ],
)
def test_what_would_be_ignored_is_refused(cli, line, said):
    Path("own/adapter").mkdir(parents=True)
    Path("own/adapter/dae.yaml").write_text("_target_: ser_transfer.adapt.NoAdapter")
    assert said in cli(line, status=2).stderr


@pytest.mark.parametrize("folder", ["my runs/a", "runs/${seed}"])
def test_hydras_run_dir_is_out(cli, folder):
    cli(EVALUATE, f"hydra.run.dir={folder}")
    assert Path(folder.replace("${seed}", "0"), "results.json").exists()


@pytest.mark.parametrize("task", ["evaluate", "fit"])
def test_a_size_is_refused_before_any_extraction(cli, monkeypatch, task):
    monkeypatch.setattr(extraction.Recordings, "usable_features", None)
    line = f"task={task} source=synthetic_a target=synthetic_b features=is09 adapter=kmm"
    assert "at most 100" in cli(f"{line} adapter.max_source=100", status=2).stderr


def test_a_gpus_batches_do_not_shrink_with_the_number_of_cores(cli, three_cores, monkeypatch):
    sizes, transform = [], IS09.transform
    monkeypatch.setattr(extraction, "CHUNK_BYTES", 100_000)
    monkeypatch.setattr(IS09, "runs_in_workers", False)
    monkeypatch.setattr(IS09, "transform", lambda e, x: sizes.append(len(x)) or transform(e, x))
    cli("task=extract source=synthetic_a cache_dir=own")
    assert sizes == [160]


def test_a_cache_that_cannot_be_written_stops_nothing(cli, clips):
    cli(FIT, out="run")
    Path("blocked").touch()
    run = cli("task=predict model=run/model target=clips cache_dir=blocked")
    assert len(run.predictions) == 2


def test_the_cache_keeps_the_newest_entries_within_its_limit(tmp_path):
    cache, keys = Cache(tmp_path, gigabytes=1e-3), [digest(index) for index in range(30)]
    (tmp_path / "ab").mkdir()
    (tmp_path / "ab/notes.txt").write_text("not an entry")
    for key in keys:
        cache.put(key, {"X": np.zeros(100_000, np.uint8)})
    kept = [key for key in keys if cache.get(key)]
    assert len(kept) == 9
    assert keys[0] not in kept
    assert (tmp_path / "ab/notes.txt").exists()
