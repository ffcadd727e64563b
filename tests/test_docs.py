"""Runs what the README and the docs show, on tiny generated corpora."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from scripts import api_page
from tests.corpora.trees import build_tree

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PROGRAM = re.compile(r"(?:\S*python -m ser_transfer|ser-transfer) (.*)")
# These need a download, a cluster or minutes, so their configuration is only composed.
ONLY_COMPOSED = re.compile(
    "fit .source|whisper_|=encoder|pseudo_spoof|ceemdan|launcher|rotation|thesis|open"
    "|normalize=source,|benchmark|task=export"
)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    root = tmp_path_factory.mktemp("data")
    for name in ("emodb", "ravdess", "nemo"):
        build_tree(name, root / name)
    return root


@pytest.fixture
def folder(tmp_path, data, synthetic, monkeypatch):
    """With the files that the pages speak of."""
    shutil.copytree(data, tmp_path / "data")
    speech = synthetic["a"]["path"][::7].tolist()
    for name in ("my_calls", "new_calls", "some/folder", "data/lab"):
        (tmp_path / name).mkdir(parents=True)
    for index, clip in enumerate(sorted(data.glob("nemo/**/[!.]*.wav"))[:40]):
        shutil.copy(clip, tmp_path / f"data/lab/anna_{['angry', 'sad'][index % 2]}_{index}.wav")
    for index, clip in enumerate(speech):
        shutil.copy(clip, tmp_path / f"my_calls/{index}.wav")
    for name in ("call.wav", "new_calls/first.wav", "some/folder/first.wav"):
        shutil.copy(speech[0], tmp_path / name)
    for name, numbers in {"corrections.csv": (0, 20), "labelled.csv": (1, 7, 13, 19)}.items():
        rows = [f"my_calls/{n}.wav,{synthetic['a']['label'][7 * n]}" for n in numbers]
        (tmp_path / name).write_text("\n".join(["path,label", *rows]))
    monkeypatch.syspath_prepend(tmp_path)
    return tmp_path


def commands(block):
    for line in block.replace("\\\n", " ").splitlines():
        if line.startswith("make "):
            planned = [
                "make",
                "--dry-run",
                "--old-file=.venv/.ready",
                "DATA_DIR=data",
                *shlex.split(line, comments=True)[1:],
            ]
            printed = subprocess.run(planned, cwd=ROOT, check=True, capture_output=True, text=True)
            yield from (
                found[1]
                for found in map(PROGRAM.match, printed.stdout.replace("\\\n", " ").splitlines())
                if found
            )
        elif found := PROGRAM.match(line):
            yield found[1]


@pytest.mark.parametrize("page", [p for p in PAGES if "```" in p.read_text()], ids=lambda p: p.name)
def test_the_examples_run(page, cli, folder, request):
    if "task=predict target" in page.read_text():
        request.getfixturevalue("ready")
    blocks = re.findall(r"^(?:`(\S+)`:\n\n)?```(\w*)\n(.*?)^```", page.read_text(), re.M | re.S)
    for file, language, block in blocks:
        if file:
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_text(block)
        elif language == "python":
            exec(block, {})
        elif language == "sh":
            for command in commands(block):
                mode = "--cfg job" if ONLY_COMPOSED.search(command) else "trials=1"
                cli(mode, *shlex.split(command, comments=True), out="null")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_tutorial_runs(tmp_path):
    notebook = nbformat.read(ROOT / "docs/tutorial.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    shown = notebook.cells[1].outputs[-1].data
    assert "Confusion" in shown["text/html"]
    assert "coral" in shown["text/plain"]


def test_the_api_page_is_current():
    assert api_page.PAGE.read_text("utf-8") == api_page.page(), "run: make api-page"
