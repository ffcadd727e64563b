import numpy as np
import pytest
import torch

from ser_transfer.classify import Classifier
from ser_transfer.classify.base import LinearClassifier
from ser_transfer.core import device
from ser_transfer.core.errors import UserError
from tests.emulated_gpu import CARD_BYTES, emulated_gpus
from tests.options import stages

LINEAR = {
    n: c for n, c in stages("classifier", Classifier).items() if isinstance(c, LinearClassifier)
}


@pytest.fixture
def cards():
    with emulated_gpus() as emulation:
        yield emulation


def test_the_emulation_refuses_what_a_card_would(cards):
    here, there = torch.ones(3), torch.ones(3, device="cuda")
    assert (there[torch.tensor([0])] * here.sum()).cpu().numpy() == 3
    for mistake in (
        lambda: here + there,
        there[:2].exp().numpy,
        lambda: there.to("cuda:1") @ there,
    ):
        with pytest.raises((RuntimeError, TypeError), match="device"):
            mistake()


def test_a_card_without_kernels_is_passed_over_with_a_message(cards, monkeypatch, capsys):
    def no_kernel(*args, **kwargs):
        raise RuntimeError("CUDA error: no kernel image is available\nmore")

    monkeypatch.setattr(torch, "ones", no_kernel)
    assert device.resolve_device("auto").type == "cpu"
    assert "no kernel image" in capsys.readouterr().err
    with pytest.raises(UserError, match=r"no kernel image.*device=cpu"):
        device.resolve_device("cuda:1")


def test_bfloat16_is_asked_of_the_chosen_card(monkeypatch):
    monkeypatch.setattr(
        torch.cuda, "get_device_capability", lambda card: [(7, 0), (9, 0)][card.index]
    )
    found = [device.product_dtype(torch.device("cuda", index)) for index in (0, 1)]
    assert found == [torch.float32, torch.bfloat16]


def test_a_processor_that_cannot_tell_or_is_limited_gets_float32(monkeypatch):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": True}, raising=False)
    monkeypatch.setenv("ONEDNN_MAX_CPU_ISA", "ALL")
    assert device.product_dtype(cpu := torch.device("cpu")) == torch.bfloat16
    monkeypatch.setenv("ONEDNN_MAX_CPU_ISA", "avx2")
    assert device.product_dtype(cpu) == torch.float32
    monkeypatch.delattr(torch.cpu, "get_capabilities")
    assert device.product_dtype(cpu) == torch.float32


@pytest.mark.parametrize(
    ("spread", "expected"), [(True, [(0, 3), (1, 3), (0, 3)]), (False, [(0, 5)] * 3)]
)
def test_workers_share_out_the_cards_and_their_memory(cards, monkeypatch, spread, expected):
    monkeypatch.setattr(device, "_sharers", 1)
    for worker, (card, sharers) in enumerate(expected):
        device.share_gpus(worker, 5, spread)
        assert device.as_tensor([1.0], "auto").device.index == card
        assert device.gpu_bytes(torch.device("cuda")) == CARD_BYTES // sharers


@pytest.mark.usefixtures("gpu")
@pytest.mark.parametrize("name", LINEAR)
@pytest.mark.parametrize("features", [10, 300])
def test_a_classifier_on_a_gpu_agrees_with_the_processor(name, features):
    rng, y = np.random.default_rng(0), np.repeat([0, 1, 2], [60, 40, 20])
    X = np.float32(rng.standard_normal((120, features)) + np.eye(3, features)[y])
    on_cpu, on_gpu = (
        LINEAR[name].clone(device=where).fit(X, y, speakers=np.arange(120) % 6).decision_function(X)
        for where in ("cpu", "cuda")
    )
    np.testing.assert_allclose(on_gpu, on_cpu, atol=0.02)


@pytest.mark.usefixtures("gpu")
@pytest.mark.parametrize(
    "line",
    [
        "trials=1",
        "trials=1 adapter=shla adapter.max_iter=5 selection=weighted_cv"
        " adapter.grid={hidden:[8,16]}",
        "task=fit features=is09",
    ],
)
def test_whole_commands_run_on_a_gpu(cli, line):
    out = cli(f"source=synthetic_a target=synthetic_b {line}").out
    assert "device: cuda" in (out / "config.yaml").read_text()
