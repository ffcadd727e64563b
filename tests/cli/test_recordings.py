"""task=fit and task=predict on calls, with their channels, turns and priors."""

import shutil

import numpy as np
import pandas as pd
import pytest
import soundfile

import ser_transfer
from scripts.stress import sounds
from ser_transfer.audio import load_audio
from ser_transfer.model.folder import READY
from tests.audio.voices import RATE, conversation
from tests.corpora.libraries import library, option

FIT = "task=fit source=synthetic_a features=is09"
PREDICT = "task=predict model=run/model"
CLASSES = ["anger", "happiness", "neutral", "sadness"]
TURNS = [(1, 3, 0), (3.4, 5, 1), (5.4, 8, 0), (16, 18, 1)]


@pytest.fixture
def calls(tmp_path):
    (folder := tmp_path / "calls").mkdir()
    call = conversation(TURNS, 20)
    soundfile.write(folder / "stereo.wav", call, RATE)
    soundfile.write(folder / "mono.wav", call[: 4 * RATE, 0], RATE)
    return folder


def test_a_folder_of_mono_and_stereo_gets_a_row_for_each_turn(cli, calls):
    cli(f"{FIT} target=calls", out="run")
    rows = cli(f"{PREDICT} target=calls").predictions
    assert list(rows["channel"]) == ["", "0", "1", "0", "1"]
    np.testing.assert_allclose(rows[["start", "end"]][1:], np.array(TURNS)[:, :2], atol=0.3)
    assert set(cli(f"{PREDICT} target=calls channel=mix", out="mix").predictions["channel"]) == {""}
    alone = ser_transfer.load("run/model").predict(calls / "stereo.wav")
    np.testing.assert_allclose(alone[CLASSES], rows[CLASSES][1:], atol=1e-4)


def test_a_model_remembers_its_channel_and_the_source_is_not_asked_for_it(cli, calls):
    cli(f"{FIT} target=calls/stereo.wav channel=1", out="run")
    assert list(cli(f"{PREDICT} target=calls/stereo.wav").predictions["channel"]) == [1, 1]
    assert "no channel 1" in cli(f"{PREDICT} target=calls/mono.wav", out="mono", status=2).stderr


def test_an_evaluation_takes_the_channel_of_the_target_only(cli, synthetic, manifest, tmp_path):
    clips = synthetic["b"][::4]
    for index, path in enumerate(clips["path"]):
        signal = load_audio(path, RATE)
        soundfile.write(tmp_path / f"{index}.wav", np.c_[signal[::-1], signal], RATE, "FLOAT")
    stereo = manifest(clips.assign(path=[f"{index}.wav" for index in range(len(clips))]))
    line = "source=synthetic_a adapter=none trials=1"
    found = cli(f"{line} target={stereo} channel=1").predictions
    expected = cli(f"{line} target={manifest(clips, 'mono.csv')}", out="mono").predictions
    np.testing.assert_allclose(found[CLASSES], expected[CLASSES], atol=1e-4)


def test_an_rttm_file_gives_the_turns_and_speakers(cli, calls):
    cli(f"{FIT} target=calls", out="run")
    line = "SPEAKER stereo 1 {} {} <NA> <NA> {} <NA> <NA>\n".format
    (calls / "stereo.rttm").write_text(line(1, 2, "agent") + line(16, 2, "=caller"))
    rows = cli(f"{PREDICT} target=calls/stereo.wav").predictions
    assert rows[["start", "end", "speaker", "channel"]].to_numpy().tolist() == [
        [1, 3, "agent", 0],
        [16, 18, "'=caller", 1],
    ]
    (calls / "stereo.rttm").write_text(line(1, 2, "agent") + line(16, 18, "caller"))
    assert "stereo.rttm, line 2" in cli(f"{PREDICT} target=calls", out="bad", status=2).stderr


def test_an_interruption_is_heard_on_its_own_channel(cli, calls):
    cli(f"{FIT} target=calls", out="run")
    turns = [(0, 2, 0), (3, 5, 1), (6, 12, 0), (8, 10, 1)]
    soundfile.write("argument.wav", conversation(turns, 13), RATE)
    table = pd.DataFrame(turns, columns=["start", "end", "speaker"]).assign(path="argument.wav")
    table.to_csv("named.csv", index=False)
    table.drop(columns="speaker").to_csv("anonymous.csv", index=False)
    for name in ("named", "anonymous"):
        rows = cli(f"{PREDICT} target={name}.csv", out=name).predictions
        assert list(rows["channel"]) == [0, 1, 0, 1]


def test_stated_priors_reweigh_a_clip_by_bayes_rule(cli, synthetic):
    cli(f"{FIT} target=synthetic_b", out="run")
    equal, stated = (
        cli(f"{PREDICT} target={synthetic['a']['path'][10]} priors={priors}", out=out).predictions
        for out, priors in [("equal", "equal"), ("stated", "{anger:0.7}")]
    )
    expected = equal[CLASSES].to_numpy() * [7, 1, 1, 1]
    np.testing.assert_allclose(stated[CLASSES], expected / expected.sum(), atol=1e-4)
    assert "no class" in cli(f"{FIT} target=synthetic_b priors={{glee:0.5}}", status=2).stderr
    assert "task=fit" in cli("source=synthetic_a target=synthetic_b priors=equal", status=2).stderr


def test_speakers_are_known_whatever_their_manifest_is_called(cli, synthetic, manifest):
    cli(f"{FIT} target={manifest(synthetic['b'])} priors=equal", out="run")
    clips = synthetic["b"][:10]
    same, renamed = (
        cli(f"{PREDICT} target={manifest(clips, name)}", out=name[0], status=None)
        for name in ("target.csv", "renamed.csv")
    )
    assert "knows 1 of the 1" in renamed.stderr
    assert same.predictions.equals(renamed.predictions)


def test_the_ready_model_is_small_and_free_for_commercial_use(ready):
    assert sum(file.stat().st_size for file in READY.iterdir()) < 10e6
    assert ready.about["licences"] == {"emodb": "CC BY 4.0", "bangla": "CC BY 4.0"}


def test_the_ready_model_finds_the_angry_side_of_a_call(ready, real_data, cache_dir, tmp_path):
    clips = option("labels", "four").apply(library(real_data, cache_dir).load(["ravdess"]))
    turns = sounds.call(tmp_path / "call.wav", clips, angry=True, seed=0)
    rows = ready.predict(tmp_path / "call.wav")
    assert list(rows["channel"][:8]) == list(turns["channel"][:8])
    usual = rows.groupby("channel")["predicted"].agg(lambda labels: labels.mode()[0])
    assert list(usual) == ["neutral", "anger"]
    assert set(rows["note"]) == {""}


def test_a_fit_without_a_source_takes_meetings_for_neutral(cli, ready, real_data, tmp_path):
    (tmp_path / "meetings").mkdir()
    for path in real_data.glob("meetings/audio/trn0[3-6].flac"):
        shutil.copy(path, tmp_path / "meetings")
    cli("task=fit target=meetings data_dir=nowhere", out="run")
    assert (cli(f"{PREDICT} target=meetings").predictions["predicted"] == "neutral").mean() > 0.8
    assert not (tmp_path / "nowhere").exists()
