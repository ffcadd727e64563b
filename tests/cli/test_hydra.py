"""Hydra's flags and settings do what its users expect, or are refused by name."""

from pathlib import Path

import pytest
import yaml

RUN = "source=synthetic_a target=synthetic_b adapter=none trials=1"
CALLBACK = """
from hydra.experimental.callback import Callback

class Log(Callback):
    def write(self, *words):
        print(*words, file=open("calls.txt", "a"))
    def on_run_start(self, config, **_): self.write("run", config.seed)
    def on_run_end(self, config, **_): self.write("end")
    def on_multirun_start(self, config, **_): self.write("multirun")
    def on_multirun_end(self, config, **_): self.write("end")
    def on_job_end(self, config, job_return, **_): self.write(config.seed, job_return.status.name)
"""


def shown(cli, line):
    return yaml.safe_load(cli(line).stdout)


def test_the_configuration_is_printed_with_its_classes_defaults(cli):
    assert shown(cli, "adapter=shla --cfg job")["adapter"]["hidden"] == 200
    assert shown(cli, "adapter=shla adapter.gamma=2 -c job -p adapter")["gamma"] == 2
    assert shown(cli, "trials=${seed} seed=3 --cfg job")["trials"] == "${seed}"
    assert shown(cli, "trials=${seed} seed=3 --cfg job --resolve")["trials"] == 3
    assert list(shown(cli, "--cfg hydra")) == ["hydra"]


def test_info_shows_where_the_options_come_from(cli):
    assert "adapter/kmm" in cli("adapter=kmm --info defaults").stdout
    assert "Config search path" in cli("--info adapter=kmm").stdout


def test_a_configuration_of_ones_own_builds_on_ours(cli):
    Path("own").mkdir()
    own = "defaults: [config, {override adapter: kmm}, _self_]\nadapter: {width: 2.0}\ntrials: 1\n"
    Path("own/mine.yaml").write_text(own)
    Path("own/bare.yaml").write_text("trials: 1")
    line = "source=synthetic_a target=synthetic_b --config-dir own --config-name"
    record = yaml.safe_load((cli(f"{line} mine").out / "config.yaml").read_text())
    assert (record["adapter"]["kind"], record["adapter"]["width"], record["trials"]) == (
        "KMM",
        2,
        1,
    )
    assert "defaults: [config" in cli(f"{line} bare", status=2).stderr
    assert "--config-dir" in cli(f"{line} absent", status=2).stderr


def test_a_deleted_setting_takes_its_classes_default(cli):
    assert (
        shown(cli, "features=mfcc_frames ~features.length --cfg job")["features"]["length"] is None
    )
    assert shown(cli, "features=mfcc_frames ~features.hop --cfg job")["features"]["hop"] == 160
    assert "grid" not in shown(cli, "adapter=dae ~adapter.grid --cfg job")["adapter"]
    assert "seed" in cli(f"{RUN} ~seed", status=2).stderr
    assert "no setting adapter.depth" in cli(f"{RUN} ~adapter.depth", status=2).stderr


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("seed=4", ["run 4", "4 COMPLETED", "end"]),
        ("-m seed=1,2", ["multirun", "1 COMPLETED", "2 COMPLETED", "end"]),
    ],
)
def test_callbacks_are_called(cli, monkeypatch, tmp_path, words, expected):
    Path("my_callback.py").write_text(CALLBACK)
    monkeypatch.syspath_prepend(tmp_path)
    cli(f"{RUN} {words} +hydra.callbacks.log._target_=my_callback.Log")
    assert Path("calls.txt").read_text().splitlines() == expected


@pytest.mark.parametrize(
    "word",
    [
        "hydra.job.chdir=true",
        "hydra.verbose=true",
        "hydra.mode=MULTIRUN",
        "hydra/job_logging=stdout",
    ],
)
def test_a_setting_that_would_do_nothing_is_refused_by_name(cli, word):
    assert f"{word.partition('=')[0]} is not supported" in cli(f"{RUN} {word}", status=2).stderr


def test_a_cells_identity_survives_moving_its_class(cli):
    line = "-m source=synthetic_a target=synthetic_b trials=1 adapter=coral seed=0,1"
    cells = [row["cell"] for row in cli(line).rows]
    moved = f"{line} adapter._target_=ser_transfer.adapt.coral.CORAL"
    assert [row["cell"] for row in cli(moved).rows] == cells


def test_the_run_dir_may_name_hydras_own_values(cli):
    cli(RUN, "hydra.run.dir=${hydra.job.name}/${hydra:runtime.choices.adapter}")
    assert Path("ser_transfer/none/results.json").exists()


def test_each_class_of_a_sweep_takes_the_settings_that_it_has(cli):
    line = f"-m {RUN} classifier=sklearn.svm.SVC,sklearn.naive_bayes.GaussianNB classifier.C=2"
    assert [row["classifier"] for row in cli(line).rows] == ["svc", "gaussian_nb"]
