"""Recognises a recording in a copy that was trimmed, resampled or compressed.

A landmark is a constellation of three spectral peaks (Wang, 2003). A copy keeps many of them at one
shift in time, and another take of the same words by the same voice hardly any. The waveforms of
such a pair must then correlate too.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

from ser_transfer.audio import AudioError, load_audio
from ser_transfer.core.code import code_version
from ser_transfer.core.progress import progress
from ser_transfer.core.storage import Cache, digest
from ser_transfer.features.extraction import Recordings

RATE, WINDOW, HOP = 8000, 256, 64
# The bins that a telephone keeps, and how many frames and bins round it a peak must top
BAND, REACH = slice(8, 108), (5, 4)
# A peak lies within 40 dB of the loudest, and the strongest few of each half second count.
FLOOR, SPAN, PEAKS_A_SPAN = 1e-4, 64, 24
BLOCK_FRAMES, NEIGHBOURS = 64 * SPAN, 4
# A copy shares this many landmarks, and this part of the shorter recording's.
FEWEST, SHARE = 8, 0.02
# The fewest and the most samples of their overlap that are compared, and how they must correlate
SHORTEST, COMPARED, CORRELATION, FINER = 0.4 * RATE, 30 * RATE, 0.7, 4
# A landmark of more recordings than this belongs to a tone or a jingle.
COMMON = 16


def landmarks(signal: np.ndarray) -> np.ndarray:
    """Return the (code, frame) of each landmark of an 8 kHz signal, each code once."""
    if len(signal) < 2 * WINDOW:
        return np.zeros((0, 2), np.int64)
    frames = sliding_window_view(signal, WINDOW)[::HOP]
    starts = range(0, len(frames), BLOCK_FRAMES)
    times, bins = np.hstack([_peaks(frames[s : s + BLOCK_FRAMES], s) for s in starts])
    found = [np.zeros((0, 2), np.int64)]
    for second, third in combinations(range(1, NEIGHBOURS + 1), 2):
        first = np.arange(max(len(times) - third, 0))
        parts = [bins[first + step] for step in (0, second, third)]
        parts += [(times[first + step] - times[first]) // 2 for step in (second, third)]
        found.append(np.c_[np.ravel_multi_index(parts, (128,) * 5, "clip"), times[first]])
    marks = np.concatenate(found)
    return marks[np.unique(marks[:, 0], return_index=True)[1]]


def copies_between(
    recordings: Recordings, these: np.ndarray, those: np.ndarray, cache: Cache | None
) -> np.ndarray:
    """Return each pair of rows, one of `these` and one of `those`, that hold the same sound."""
    key = digest(code_version(__name__), recordings.keys, these, those)
    if not (entry := cache and cache.get(key)):  # the cells of a sweep ask the same
        entry = {"pairs": _pairs(recordings, these, those, cache).astype(np.int64)}
        if cache:
            cache.put(key, entry)
    return entry["pairs"]


def _pairs(
    recordings: Recordings, these: np.ndarray, those: np.ndarray, cache: Cache | None
) -> np.ndarray:
    rows = np.union1d(these, those)
    marks = _of_rows(recordings, rows.tolist(), cache)
    sizes = pd.Series(map(len, marks), rows)
    table = pd.DataFrame(np.concatenate(marks), columns=["code", "frame"])
    table["row"] = np.repeat(rows, sizes)
    table = table[table["code"].duplicated(keep=False)]
    table = table[table.groupby("code")["row"].transform("size") <= COMMON]
    pairs = table[table["row"].isin(these)].merge(table[table["row"].isin(those)], on="code")
    # Rounding spreads a shift over two frames, which one of two grids keeps together.
    shifts, keys = pairs["frame_x"] - pairs["frame_y"], [pairs["row_x"], pairs["row_y"]]
    counts = pd.concat(pairs.groupby([*keys, (shifts + grid) // 2]).size() for grid in (0, 1))
    found = counts[counts >= FEWEST].rename_axis(["x", "y", "shift"]).reset_index(name="count")
    shorter = np.minimum(sizes[found["x"]].to_numpy(), sizes[found["y"]].to_numpy())
    found = found[(found["count"] >= SHARE * shorter) & (found["x"] != found["y"])]
    likely = found.sort_values("count").drop_duplicates(["x", "y"], keep="last")
    same = [
        _correlation(_heard(recordings, x), _heard(recordings, y), 2 * HOP * shift) > CORRELATION
        for x, y, shift in likely[["x", "y", "shift"]].to_numpy()
    ]
    return likely.loc[same, ["x", "y"]].to_numpy()


def _correlation(first: np.ndarray, second: np.ndarray, lead: int) -> float:
    """Return the highest correlation of two signals at a shift near `lead` samples.

    It compares their differences, which weigh the formants more evenly.
    """
    first, second = first[max(lead, 0) :], second[max(-lead, 0) :]
    size = min(len(first), len(second), COMPARED)
    if size < SHORTEST:
        return 0.0
    first, second = np.diff(first[:size]), np.diff(second[:size])
    spectra = np.fft.rfft([first, second], padded := 2 << size.bit_length())
    # Between the samples too, since a copy at another rate can start anywhere.
    lags = FINER * np.fft.irfft(spectra[0] * spectra[1].conj(), FINER * padded)
    near = lags[np.arange(-FINER * WINDOW, FINER * WINDOW)]
    return float(np.abs(near).max() / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-20))


def _heard(recordings: Recordings, row: int) -> np.ndarray:
    path, start, end = recordings.spans[row]
    return load_audio(path, RATE, start, end, recordings.channels[row])


def _peaks(frames: np.ndarray, first: int) -> np.ndarray:
    """Return the frames and bins of the spectral peaks, in order of time."""
    spectra = np.fft.rfft(frames * np.hanning(WINDOW).astype(np.float32))[:, BAND]
    highest = power = spectra.real**2 + spectra.imag**2
    for reach in REACH:
        padded = np.pad(highest, [(reach, reach), (0, 0)])
        highest = np.max([padded[k : k + len(highest)] for k in range(2 * reach + 1)], axis=0).T
    times, bins = np.nonzero((power == highest) & (power > FLOOR * power.max()))
    order = np.lexsort((-power[times, bins], times // SPAN))
    ranks = np.arange(len(order)) - np.searchsorted(times // SPAN, times // SPAN)
    return np.stack([first + times, bins])[:, np.sort(order[ranks < PEAKS_A_SPAN])]


def _of_rows(recordings: Recordings, rows: list[int], cache: Cache | None) -> list[np.ndarray]:
    keys = {row: digest(code_version(__name__), recordings.keys[row]) for row in rows}
    found = {key: e["marks"] for key in set(keys.values()) if cache and (e := cache.get(key))}

    def computed(row: int) -> np.ndarray:
        try:
            marks = landmarks(_heard(recordings, row))
        except AudioError:  # extraction names it, beside the others
            return landmarks(np.zeros(0))
        if cache:
            cache.put(keys[row], {"marks": marks})
        return marks

    def of_chunk(chunk: Sequence[int]) -> dict[str, np.ndarray]:
        return {keys[row]: computed(row) for row in chunk}

    missing = sorted({key: row for row, key in keys.items() if key not in found}.values())
    chunks = recordings.in_chunks(of_chunk, missing)
    for chunk in progress(chunks, "Looking for copies", len(missing), len):
        found |= chunk
    return [found[keys[row]] for row in rows]
