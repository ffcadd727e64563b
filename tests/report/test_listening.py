"""The page of task=predict, in a real browser."""

import shutil
from dataclasses import dataclass
from pathlib import Path

import av
import numpy as np
import pandas as pd
import pytest
import soundfile

import ser_transfer
from ser_transfer.audio import load_audio
from ser_transfer.cli import main
from ser_transfer.corpora.utterances import load_listed

playwright = pytest.importorskip("playwright.sync_api")
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the PATH")

HOSTILE = "=1+<img src=x onerror=alert(1)>'\"#%20,é.wav"
CODINGS = {HOSTILE: "PCM_16", "ulaw.wav": "ULAW", "alaw.wav": "ALAW", "gsm.wav": "GSM610"}


@dataclass
class Site:
    calls: Path
    out: Path
    words: list[str]

    def predict(self, out, *words):
        assert main([*self.words, f"target={self.calls}", f"out={out}", *words]) == 0
        return out / "report.html"


def write_video(path, x):
    with av.open(path, "w") as film:
        picture, sound = film.add_stream("mpeg4", 1), film.add_stream("mp2", 16_000, layout="mono")
        frame = av.AudioFrame.from_ndarray(x[None], "flt", "mono")
        frame.rate, frame.pts = 16_000, 0
        film.mux([*picture.encode(av.VideoFrame(640, 480, "yuv420p")), *picture.encode()])
        film.mux([*sound.encode(frame), *sound.encode()])


@pytest.fixture(scope="module")
def site(synthetic, cache_dir, tmp_path_factory):
    root = tmp_path_factory.mktemp("site")
    (calls := root / "calls").mkdir()
    for number, name in enumerate([*CODINGS, "film.avi"]):
        rate = 8000 if name.endswith(".wav") else 16_000
        clips = (load_audio(path, rate) for path in synthetic["a"]["path"][number::8])
        x = np.concatenate([np.pad(clip, rate // 2) for clip in clips])
        if name in CODINGS:
            soundfile.write(calls / name, x, rate, CODINGS[name])
        else:
            write_video(calls / name, x)
    ser_transfer.fit("synthetic_a", calls, features="is09", cache_dir=cache_dir).save(root / "m")
    site = Site(calls, root / "out", ["task=predict", f"model={root}/m", f"cache_dir={cache_dir}"])
    site.predict(site.out)
    return site


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser):
    faults = []
    with browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))
        yield page
    assert not faults


def plays(page, after=0.0):
    """Waits until the sound has begun, and returns its time."""
    while page.evaluate("player.currentTime") <= after + 0.02:
        assert not page.inner_text("#trouble")
        page.wait_for_timeout(20)
    return page.evaluate("player.currentTime")


def test_recordings_are_ranked_as_the_summary_has_them(site, page):
    page.goto((site.out / "report.html").as_uri())
    summary = pd.read_csv(site.out / "summary.csv")
    for name in ("anger", "sadness"):
        page.select_option("#rank-class", name)
        shown = page.locator("#ranking strong").all_inner_texts()
        shares = summary.set_index(summary["path"].map(lambda path: Path(path).name))[name]
        assert len(shown) == 5
        assert shares[shown].is_monotonic_decreasing
    assert not page.locator("img").count()
    page.fill("#filter", "GSM")
    assert page.locator("#ranking strong").all_inner_texts() == ["gsm.wav"]


def test_any_turn_of_any_format_plays_from_its_start(site, page):
    page.goto((site.out / "report.html").as_uri())
    for recording in page.locator("#ranking li").all():
        recording.locator(".turn:not(.held)").last.click()
        start = page.evaluate("current.start")
        assert start > 5
        assert plays(page, start) < start + 3
    assert len(list((site.out / "playable").glob("*.mp3"))) == 2


def test_a_page_that_was_sent_plays_its_excerpts_and_no_more(site, page, tmp_path):
    page.goto(Path(shutil.copy(site.out / "report.html", tmp_path)).as_uri())
    held = page.locator(".turn.held").count()
    assert f"no audio but {held} short excerpts" in page.inner_text("#privacy")
    assert 40 <= held < page.locator(".turn").count()
    page.fill("#filter", "gsm")
    page.locator(".turn.held").first.click()
    plays(page)
    assert page.evaluate("player.duration - (current.end - current.start)") == pytest.approx(
        0, abs=0.2
    )
    page.locator(".turn:not(.held)").first.click()
    playwright.expect(page.locator("#trouble")).to_contain_text("audio=all")


@pytest.mark.parametrize(("audio", "share"), [("none", 0), ("all", 1)])
def test_the_page_holds_the_audio_that_was_asked_for(site, page, tmp_path, audio, share):
    page.goto(site.predict(tmp_path, f"audio={audio}").as_uri())
    assert page.locator(".turn.held").count() == share * page.locator(".turn").count()
    assert not (tmp_path / "playable").exists()


def test_answers_survive_a_reload_and_are_fitted_on(site, page, tmp_path, cache_dir):
    page.goto((site.out / "report.html").as_uri())
    page.fill("#filter", "=1+")
    for turn in (0, 1):
        page.locator(".turn").nth(turn).click()
        page.fill("#new-class", "=Sum(a1)")
        page.press("#new-class", "Enter")
    page.click("#show-correcting")
    for key in ("1", "2", "ArrowLeft", "3", "4", "ArrowLeft", "Backspace"):
        page.keyboard.press(key)
    page.reload()
    page.keyboard.press("4")
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)

    assert '"\'=sum(a1)"' in saved.read_text("utf-8")
    table = load_listed([saved])
    assert table["label"].tolist() == ["=sum(a1)", "=sum(a1)", "anger", "neutral", "sadness"]
    assert table["path"][0] == str(site.calls / HOSTILE)
    model = ser_transfer.fit(
        "synthetic_a", [site.calls, saved], features="is09", cache_dir=cache_dir
    )
    assert model.about["labels"] == {"=sum(a1)": 2, "anger": 1, "neutral": 1, "sadness": 1}
    assert model.about["target_utterances"] == len(pd.read_csv(site.out / "predictions.csv"))
