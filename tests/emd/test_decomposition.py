import subprocess
import sys

import numpy as np
import pytest
import soundfile
from scipy.signal import argrelextrema

from ser_transfer.core.errors import UserError
from ser_transfer.emd import (
    CEEMDAN,
    EEMD,
    EMD,
    decompose,
    decomposition,
    envelopes_of,
    instantaneous_frequency,
)
from ser_transfer.emd.envelopes import ENVELOPES
from ser_transfer.emd.extrema import BOUNDARIES
from ser_transfer.emd.stopping import RULES

# Each option once, since every combination is a compilation of its own.
VARIANTS = [
    *({"envelope": name, "stop": "fixed", "max_sifts": 10} for name in ENVELOPES),
    *({"boundary": name, "stop": "fixed", "max_sifts": 10} for name in list(BOUNDARIES)[1:]),
    *({"stop": name} for name in RULES if name != "fixed"),
]
every_variant = pytest.mark.parametrize("settings", VARIANTS, ids=lambda s: next(iter(s.values())))
TIME = np.arange(4000) / 1000
TONES = np.sin(np.outer([10, 4], np.pi * TIME))
NOISE = np.random.default_rng(0).normal(size=3000)
AWKWARD = {
    "silent": np.zeros(500),
    "constant": np.full(500, 0.3),
    "monotonic": np.linspace(-1, 1, 500) ** 3,
    "clipped": (4 * TONES.sum(0)).clip(-1, 1),
    "integer": (NOISE * 30_000).clip(-32_768, 32_767).astype(np.int16),
    "few levels": np.round(NOISE / 2),
    "very quiet": NOISE * 1e-300,
    "very loud": NOISE * 1e300,
    "alternating": np.resize([1.0, -1.0], 501),
    "impulse": np.eye(1, 500, 250)[0],
    "three samples": [0.0, 1.0, 0.0],
    "one sample": [2.0],
}


def correlation(a, b):
    middle = slice(len(a) // 10, -len(a) // 10)
    return np.corrcoef(a[middle], b[middle])[0, 1]


@every_variant
def test_two_tones_come_apart(settings):
    rows = decompose(TONES.sum(0), **settings)
    np.testing.assert_allclose(rows.sum(0), TONES.sum(0), rtol=0, atol=1e-12)
    assert min(map(correlation, rows, TONES)) > 0.95


def test_two_tones_keep_their_frequencies():
    imfs = decompose(TONES.sum(0))[:2]
    assert min(map(correlation, imfs, TONES)) > 0.99
    medians = np.median(instantaneous_frequency(imfs, 1000)[:, 400:-400], axis=1)
    np.testing.assert_allclose(medians, [5, 2], atol=0.05)


@every_variant
def test_rows_sum_to_any_signal_and_scale_with_it(settings):
    rng = np.random.default_rng(1)
    for length in [*range(1, 70), 128, 129, 1000]:
        x = rng.normal(size=length)
        rows = decompose(x, **settings)
        np.testing.assert_allclose(rows.sum(0), x, atol=1e-12)
        np.testing.assert_array_equal(decompose(x * 2.0**-700, **settings), rows * 2.0**-700)
    np.testing.assert_allclose(decompose(-3.7 * x, **settings), -3.7 * rows, atol=1e-9)


@every_variant
def test_awkward_signals_sum_back(settings):
    for name, signal in AWKWARD.items():
        x, rows = np.asarray(signal, float), decompose(signal, **settings)
        assert np.abs(rows.sum(0) - x).max() <= 1e-12 * np.abs(x).max(), name
        assert np.abs(rows).max() <= 10 * np.abs(x).max(), name


@pytest.mark.parametrize("name", ["silent", "constant", "monotonic", "three samples"])
def test_what_does_not_oscillate_is_all_residue(name):
    np.testing.assert_array_equal(decompose(AWKWARD[name]), [AWKWARD[name]])


def test_rounding_errors_make_no_imfs():
    assert len(decompose(0.1 + np.sin(np.pi * np.arange(2000) / 20))) == 2


def test_first_imfs_of_speech_agree_with_emd_signal(real_data):
    from PyEMD import EMD as Reference

    for path in sorted((real_data / "emodb" / "wav").glob("*.wav"))[::90]:
        x = soundfile.read(path)[0][6000:11_000]
        theirs = Reference(FIXE=10).emd(x, max_imf=3)
        ours = decompose(x, max_imfs=3, stop="fixed", max_sifts=10)
        assert min(map(correlation, ours[:3], theirs)) > 0.99, path.name


def sifts_of(x, count):
    modes = [x]
    for _ in range(count):
        modes.append(modes[-1] - envelopes_of(modes[-1]).mean(0))
    return modes


def is_balanced(mode):
    upper, lower = envelopes_of(mode)
    sigma = np.abs((upper + lower) / (upper - lower))
    extrema = sum(len(argrelextrema(mode, order)[0]) for order in (np.greater, np.less))
    crossings = np.count_nonzero(np.diff(mode > 0))
    return np.mean(sigma > 0.05) <= 0.05 and sigma.max() <= 0.5 and abs(extrema - crossings) <= 1


@pytest.mark.parametrize("stop", RULES)
def test_sifting_ends_at_the_first_mode_that_meets_the_rule(stop):
    def error(mode):
        return abs(mode @ mode + (x - mode) @ (x - mode) - x @ x)

    def index(mean):
        return abs(mean @ x / (mean @ (x - mean)))

    meets = {
        "fixed": lambda k: False,
        "cauchy": lambda k: k and ((h[k - 1] - h[k]) ** 2).sum() < 0.01 * h[k - 1] @ h[k - 1],
        "mean_fluctuation": lambda k: is_balanced(h[k]),
        "energy_difference": lambda k: is_balanced(h[k]) and error(h[k + 1]) >= error(h[k]),
        "orthogonality": lambda k: is_balanced(h[k]) and index(h[k] - h[k + 1]) >= 1.05,
    }[stop]
    counts = set()
    for x in NOISE.reshape(-1, 150):
        h = sifts_of(x, 30)
        counts.add(count := next(filter(meets, range(30)), 30))
        imf = decompose(x, stop=stop, max_imfs=1, max_sifts=30, sd=0.01)[0]
        np.testing.assert_allclose(imf, h[count], atol=1e-9)
    assert len(counts) > 1 or stop == "fixed"


def test_streams_keep_their_meaning_in_windows_with_few_imfs():
    tone = np.sin(np.pi * np.arange(1000) / 20)
    x = np.concatenate([NOISE[:1000], 0.5 + tone, np.ones(300)])
    noisy, tonal, flat = np.split(EMD(window=1000).streams(x), [1000, 2000], axis=1)
    np.testing.assert_array_equal(noisy, decompose(NOISE[:1000])[[0, 1, 2, -2, -1]])
    np.testing.assert_allclose(tonal, [tone, 0 * tone, 0 * tone, tone, 0 * tone + 0.5], atol=1e-12)
    np.testing.assert_array_equal(flat, np.outer([0, 0, 0, 0, 1], np.ones(300)))


def test_streams_sift_only_as_deep_as_they_need(monkeypatch):
    emd, depths, sift = EMD(), [], EMD._sift
    expected = emd.streams(NOISE)[[1, 0]]
    monkeypatch.setattr(EMD, "_sift", lambda e, x, depth: depths.append(depth) or sift(e, x, depth))
    np.testing.assert_array_equal(emd.streams(NOISE, ["imf2", "imf1"]), expected)
    assert depths == [2]


def test_neither_threads_nor_blocks_change_the_rows(monkeypatch):
    emd = EMD(window=400)
    monkeypatch.setattr("ser_transfer.core.cores.cores", lambda: 1)
    expected = emd.decompose(NOISE)
    monkeypatch.setattr("ser_transfer.core.cores.cores", lambda: 3)
    monkeypatch.setattr(decomposition, "BLOCK_SAMPLES", 1000)
    blocks = list(emd.blocks(NOISE))
    assert len(blocks) == 4
    np.testing.assert_array_equal(np.hstack(blocks), expected)


@pytest.mark.parametrize("kind", [EEMD, CEEMDAN])
def test_ensembles_repeat_sum_back_and_leave_silence_alone(kind):
    emd = kind(window=300, trials=4, max_imfs=4)
    x = np.append(NOISE[:300], np.ones(100))
    rows = emd.decompose(x)
    np.testing.assert_allclose(rows.sum(0), x, atol=1e-12)
    np.testing.assert_array_equal(emd.decompose(x), rows)
    np.testing.assert_allclose(emd.streams(x, ["imf2"])[0], rows[1], atol=1e-12)
    assert not np.allclose(emd.clone(random_state=1).decompose(x), rows)
    assert not rows[:-1, 300:].any()


@pytest.mark.parametrize("emd", [EEMD(trials=20), CEEMDAN(trials=20, noise=0.2)], ids=["e", "c"])
def test_ensembles_undo_the_mode_mixing_of_bursts_on_a_tone(emd):
    n = np.arange(1000)
    tone = np.sin(2 * np.pi * n / 100)
    x = tone + 0.2 * np.sin(2 * np.pi * n / 5) * (n % 200 < 40)

    first, *others = (correlation(row, tone) for row in emd.decompose(x) if row.any())
    assert correlation(decompose(x)[0], tone) > 0.5
    assert abs(first) < 0.1
    assert max(others) > 0.97


@pytest.mark.parametrize(
    ("signal", "message"),
    [
        ([0, 1, np.nan], "NaN at sample 2"),
        ([0, -np.inf, 1], "infinity at sample 1"),
        (np.zeros((100, 2)), "one channel"),
        ([], "array of samples"),
        ([1j, 2], "real numbers"),
        (np.broadcast_to(np.int8(0), decomposition.MAX_WINDOW + 1), "Set a window"),
    ],
)
def test_bad_signals_are_refused_by_name(signal, message):
    with pytest.raises(UserError, match=message):
        decompose(signal)


def test_a_later_process_loads_the_compiled_loop_and_no_torch():
    decompose(NOISE)
    script = """
import sys
from ser_transfer.emd import decompose, sifting
decompose([0, 1, 0, 1, 0])
assert sifting._loop("natural", "wave", "mean_fluctuation").stats.cache_hits
assert "torch" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
