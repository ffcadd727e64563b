import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import av
import numpy as np
import pytest
import soundfile

from ser_transfer.audio import AudioError, audio_info, decoders, load_audio
from tests.corpora.trees import encode

RATE = 16_000


def sweep(rate=RATE, seconds=3):
    """No stretch of it looks like another, so an offset shows."""
    time = np.arange(seconds * rate) / rate
    return 0.5 * np.sin(2 * np.pi * (200 * time + 100 * time**2))


def error(samples, expected):
    return np.sqrt(np.mean((samples - expected)[200:-200] ** 2))


@pytest.mark.parametrize(
    ("name", "rate", "container", "coding", "tolerance"),
    [
        ("a.wav", 16_000, "WAV", "PCM_U8", 6e-3),
        ("a.WAV", 44_100, "WAV", "PCM_16", 1e-3),
        ("a.wav", 96_000, "WAV", "PCM_24", 1e-3),
        ("a.wav", 48_000, "WAV", "PCM_32", 1e-3),
        ("a.wav", 22_050, "WAV", "DOUBLE", 1e-3),
        ("a.wav", 8000, "WAV", "ULAW", 1e-2),
        ("a.wav", 8000, "WAV", "GSM610", 8e-2),
        ("a.wav", 16_000, "AIFF", "PCM_16", 1e-4),
        ("a.sph", 8000, "NIST", "PCM_16", 1e-3),
        ("a.flac", 16_000, "FLAC", "PCM_16", 1e-4),
        ("a.mp3", 44_100, "MP3", None, 3e-2),
        ("a.ogg", 16_000, "OGG", "VORBIS", 3e-2),
        ("a.opus", 48_000, "OGG", "OPUS", 3e-2),
        ("a.m4a", 44_100, "FFmpeg", "aac", 5e-2),
        ("a.avi", 48_000, "FFmpeg", "pcm_s16le", 1e-3),
        ("a.mov", 16_000, "FFmpeg", "alac", 1e-4),
    ],
)
def test_every_format_gives_the_same_signal(tmp_path, name, rate, container, coding, tolerance):
    path = tmp_path / name
    if container == "FFmpeg":
        encode(path, sweep(rate), rate, coding)
    else:
        soundfile.write(path, sweep(rate), rate, coding, format=container)
    whole = load_audio(path, RATE)
    assert whole.dtype == np.float32
    assert error(whole[: 3 * RATE], sweep()) < tolerance
    assert error(load_audio(path, RATE, 1.8, 2.5), sweep()[28_800:40_000]) < tolerance
    assert audio_info(path) == (pytest.approx(3, abs=0.1), rate)


@pytest.fixture
def wav(tmp_path):
    def wav(*channels, rate=RATE, coding="FLOAT"):
        soundfile.write(tmp_path / "a.wav", np.column_stack(channels), rate, coding)
        return tmp_path / "a.wav"

    return wav


def test_samples_above_full_scale_survive(wav):
    np.testing.assert_allclose(load_audio(wav(4 * sweep()), RATE), 4 * sweep(), atol=1e-6)


@pytest.mark.parametrize(
    ("other", "level"), [(0.5, 0.75), (0, 1), (-1, 1)], ids=["live", "dead", "inverted"]
)
def test_channels_are_mixed(wav, other, level):
    path = wav(sweep(), other * sweep())
    np.testing.assert_allclose(load_audio(path, RATE), level * sweep(), atol=1e-6)
    np.testing.assert_allclose(load_audio(path, RATE, channel=1), other * sweep(), atol=1e-6)


def test_silence_is_audio(wav):
    assert not load_audio(wav(np.zeros(800), np.zeros(800)), RATE).any()


@pytest.mark.parametrize("claimed", [0, 10**9, 2**32 - 1])
def test_a_wrong_length_in_the_header(wav, claimed):
    path = wav(sweep(), coding="PCM_16")
    content = path.read_bytes()
    path.write_bytes(content[:40] + claimed.to_bytes(4, "little") + content[44:])
    np.testing.assert_allclose(load_audio(path, RATE), sweep(), atol=1e-4)
    assert audio_info(path).seconds == pytest.approx(3, abs=0.01)


def test_an_end_that_was_rounded_up_is_cut(wav):
    assert len(load_audio(wav(sweep()), RATE, 2, 3.4)) == RATE


def test_blocks_and_threads_change_nothing(wav, monkeypatch):
    path = wav(sweep(44_100), sweep(44_100) ** 2, rate=44_100)
    expected = load_audio(path, RATE)
    monkeypatch.setattr(decoders, "BLOCK_FRAMES", 5000)
    with ThreadPoolExecutor(4) as pool:
        for samples in pool.map(lambda _: load_audio(path, RATE), range(8)):
            np.testing.assert_allclose(samples, expected, atol=1e-6)


def test_a_segment_of_a_long_recording_needs_little_memory(wav):
    path = wav(np.zeros(600 * RATE, np.int16), coding="PCM_16")
    tracemalloc.start()
    samples = load_audio(path, RATE, 590, 591)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(samples) == RATE
    assert peak < 1e6


@pytest.mark.parametrize(
    ("content", "options", "reason"),
    [
        (None, {}, "unreadable: No such file"),
        (b"", {}, r": empty\."),
        (np.zeros(0), {}, r": empty\."),
        (b"some words " * 50, {}, "unreadable"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\n", {}, "Git LFS pointer"),
        (np.array([0, np.nan] * 400), {}, "non-finite"),
        (sweep(), {"start": 3.5}, "outside the file: 3.5 s to the end of 3.00 s"),
        (sweep(), {"start": 0, "end": 2500}, "outside the file"),
        (sweep(), {"start": 2, "end": 1}, "is empty"),
        (sweep(), {"channel": 1}, "no channel 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_message_names_the_file_and_the_reason_does_not(
    tmp_path, wav, content, options, reason
):
    if isinstance(content, bytes):
        (tmp_path / "a.wav").write_bytes(content)
    elif content is not None:
        wav(content)
    with pytest.raises(AudioError, match=reason) as raised:
        load_audio(tmp_path / "a.wav", RATE, **options)
    assert "a.wav" in str(raised.value)
    assert "a.wav" not in raised.value.reason


@pytest.mark.parametrize(
    ("name", "coding"),
    [
        ("a.wav", "PCM_16"),
        ("a.flac", "PCM_16"),
        ("a.ogg", "VORBIS"),
        ("a.ogg", "OPUS"),
        ("a.mp3", None),
    ],
)
def test_joined_streams_are_read_to_the_end(tmp_path, name, coding):
    path, content = tmp_path / name, b""
    for level in (0.2, 1):
        soundfile.write(path, level * sweep(), RATE, coding)
        content += path.read_bytes()
    path.write_bytes(content)
    whole = load_audio(path, RATE)
    assert len(whole) / RATE == pytest.approx(6, abs=0.2)
    assert audio_info(path).seconds == pytest.approx(len(whole) / RATE, abs=0.01)
    assert whole[4 * RATE : 5 * RATE].std() == pytest.approx(sweep().std(), rel=0.05)
    assert error(load_audio(path, RATE, 4, 5), whole[4 * RATE : 5 * RATE]) < 1e-3


def test_a_damaged_stretch_costs_only_itself(tmp_path, capsys):
    soundfile.write(path := tmp_path / "a.mp3", np.tile(sweep(), 4), RATE)
    content = bytearray(path.read_bytes())
    middle = len(content) // 2
    content[middle : middle + 1500] = np.random.default_rng(0).bytes(1500)
    path.write_bytes(content)
    assert len(load_audio(path, RATE)) / RATE == pytest.approx(12, abs=0.3)
    assert "a.mp3: damaged from" in capsys.readouterr().err


def test_a_recording_without_an_index_is_decoded_once_for_all_its_segments(wav, monkeypatch):
    path = wav(np.tile(sweep(8000), 40), rate=8000, coding="GSM610")
    whole, read, frames = load_audio(path, 8000), decoders._Libsndfile._read, []

    def counted(self, count):
        frames.append(len(block := read(self, count)))
        return block

    monkeypatch.setattr(decoders, "BLOCK_FRAMES", 5000)
    monkeypatch.setattr(decoders._Libsndfile, "_read", counted)
    for start in range(1, 110, 4):
        segment = load_audio(path, 8000, start, start + 6)
        np.testing.assert_array_equal(segment, whole[8000 * start :][: 6 * 8000])
    assert sum(frames) <= len(whole)
    np.testing.assert_array_equal(load_audio(path, 8000, 2, 3), whole[16_000:24_000])


def test_a_tag_in_another_encoding_does_no_harm(tmp_path):
    soundfile.write(path := tmp_path / "a.mp3", sweep(), RATE)
    path.write_bytes(path.read_bytes() + b"TAG" + b"Gr\xfc\xdfe".ljust(125, b"\0"))
    assert error(load_audio(path, RATE)[: 3 * RATE], sweep()) < 3e-2


def test_samples_without_a_header(tmp_path):
    (tmp_path / "a.raw").write_bytes(bytes(800))
    with pytest.raises(AudioError, match="unreadable"):
        load_audio(tmp_path / "a.raw", RATE)


def test_a_video_without_sound(tmp_path):
    with av.open(str(tmp_path / "a.avi"), "w") as container:
        stream = container.add_stream("mpeg4", rate=25, width=16, height=16)
        container.mux(stream.encode(av.VideoFrame.from_ndarray(np.zeros((16, 16, 3), np.uint8))))
        container.mux(stream.encode(None))
    with pytest.raises(AudioError, match="no audio track"):
        load_audio(tmp_path / "a.avi", RATE)
