import numpy as np
import pytest

from ser_transfer.audio.channels import separate_tracks
from ser_transfer.audio.rttm import check_inside, turns_beside
from ser_transfer.audio.windows import LONGEST_WINDOW, free_windows
from ser_transfer.core.errors import UserError
from tests.audio.voices import RATE, conversation

TURNS = [(1, 3, 0), (3.4, 5, 1), (5.4, 8, 0), (16, 18, 1)]
LINE = "SPEAKER {} 1 {} {} <NA> <NA> {} <NA> <NA>\n"


def windows(samples):
    return free_windows(separate_tracks(samples), one_person=False)


@pytest.mark.parametrize(("crosstalk", "delay"), [(0, 0), (0.05, 0), (0.2, 0.1)])
def test_each_side_gets_its_own_turns_and_not_the_others_echo(crosstalk, delay):
    call = conversation(TURNS, 20)
    call += crosstalk * np.roll(call[:, ::-1], int(delay * RATE), axis=0)
    np.testing.assert_allclose(windows(call), TURNS, atol=0.3)


@pytest.mark.parametrize(("gain", "delay"), [(1, 0), (0.2, 40), (-1, 0)])
def test_two_microphones_on_one_person_are_mixed(gain, delay):
    first = conversation([(1, 3, 0), (9, 11, 0)], 12, channels=1)
    found = windows(np.hstack([first, gain * np.roll(first, delay)]))
    assert [window.channel for window in found] == [None, None]


@pytest.mark.parametrize("kind", ["late", "moving"])
def test_a_late_channel_or_a_moving_speaker_is_still_one_person(kind):
    first = conversation([(start, start + 2.5, 0) for start in range(0, 21, 3)], 22, channels=1)
    way = np.linspace(0, 0.8, len(first), dtype=np.float32)[:, None]
    late, moving = (
        [first, np.roll(first, int(0.35 * RATE))],
        [first * (1 - way), first * (0.2 + way)],
    )
    assert {w.channel for w in windows(np.hstack(late if kind == "late" else moving))} == {None}


def test_a_mono_call_is_cut_between_its_turns():
    found = windows(conversation(TURNS, 20).sum(axis=1, keepdims=True))
    np.testing.assert_allclose([w[:2] for w in found], [t[:2] for t in TURNS], atol=0.3)


def test_a_monologue_is_cut_into_windows_that_leave_nothing_out():
    found = np.array([w[:2] for w in windows(conversation([(0, 30, 0)], 30, channels=1))])
    assert np.diff(found).max() <= LONGEST_WINDOW + 0.3
    assert np.diff(found).sum() > 28


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text,
        lambda text: "\ufeff; a comment\n\n" + text.replace("\n", "\r\n"),
        lambda text: text.replace(" ", "\t").replace(".", ","),
        lambda text: text.replace("SPEAKER", "speaker") * 2,
        lambda text: text + LINE.format("other", 0, 99, "x"),
        lambda text: text.replace("call", "call 7") + LINE.format("call 7", 9, 0, "x"),
    ],
)
def test_an_rttm_file_is_read_as_it_may_be_saved(tmp_path, saved):
    text = LINE.format("call", 4.5, 1, "b") + LINE.format("call", 0.25, 2, "a")
    (tmp_path / "call.rttm").write_bytes(saved(text).encode())
    turns = turns_beside(tmp_path / "call.wav")
    assert [turn[:3] for turn in turns] == [(0.25, 2.25, "a"), (4.5, 5.5, "b")]


@pytest.mark.parametrize(
    ("start", "duration", "said"),
    [(9, 2, "outside"), (-1, 2, "negative"), ("soon", 2, "no turn"), (1, "nan", "no turn")],
)
def test_a_bad_turn_is_named_by_its_line(tmp_path, start, duration, said):
    lines = LINE.format("call", 0, 1, "a") + LINE.format("call", start, duration, "a")
    (tmp_path / "call.rttm").write_text(lines)
    with pytest.raises(UserError, match=f"call.rttm, line 2.*{said}"):
        check_inside(turns_beside(tmp_path / "call.wav"), 10)
