"""Small trees in the layout of each corpus' release, traps included, with audio to learn from.

`build_tree(name, data_dir / name)` makes a corpus that a Library finds. FAU AEC's tree serves
fau_aibo and fau_aibo_5 alike. A split or a condition has at least four speakers, unless the
corpus itself has fewer.
"""

import csv
import io
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

import av
import numpy as np
import soundfile

from ser_transfer.corpora.standins.generated import generator
from ser_transfer.corpora.standins.synthetic import PROSODY, SPREAD, Prosody, speak
from ser_transfer.corpora.standins.whispering import whisper

SECONDS = 0.4
STYLES = PROSODY | {
    "boredom": Prosody(-3.0, 0.5, -2.0, -3.0, 3.0),
    "calm": Prosody(-1.0, 1.0, -1.0, 0.5, 3.5),
    "disgust": Prosody(1.0, 1.5, 4.0, 3.0, 3.5),
    "fear": Prosody(9.0, 1.0, 6.0, 3.5, 6.0),
    "surprise": Prosody(8.0, 4.0, 1.0, 0.0, 5.0),
}
# Labels without a style of their own, under the emotion that they sound like.
SOUND_LIKE = {
    "anger": ["aggressive", "emphatic", "frustration", "high stress", "ill", "q4", "spoof"],
    "calm": ["intoxicated", "medium stress", "rest"],
    "fear": ["nervous", "screaming"],
    "happiness": ["cheerful", "positive", "q1"],
    "neutral": ["genuine", "healthy", "q2"],
    "sadness": ["tired", "q3"],
}
STYLES |= {label: STYLES[like] for like, labels in SOUND_LIKE.items() for label in labels}
SIX = ["anger", "disgust", "fear", "happiness", "neutral", "sadness"]


def build_tree(name, root, per_class=2):
    """Writes `per_class` utterances for each speaker and class. Returns the truth: for each
    utterance that a reader should find, its `path`, `speaker`, `label` and other known columns.
    """
    tree = Tree(name, Path(root), per_class)
    LAYOUTS[name](tree)
    tree.text("__MACOSX/._" + Path(tree.truth[0]["path"]).name, "resource fork")
    return tree.truth


def encode(path, samples, rate, codec):
    """Writes mono samples through FFmpeg, into the container that the suffix names."""
    with av.open(str(path), "w") as container:
        stream = container.add_stream(codec, rate=rate, layout="mono")
        frame = av.AudioFrame.from_ndarray(np.float32(samples)[None], format="flt", layout="mono")
        frame.rate, frame.pts = rate, 0
        container.mux(stream.encode(frame))
        container.mux(stream.encode(None))


@dataclass
class Tree:
    name: str
    root: Path
    per_class: int
    truth: list = field(default_factory=list)

    def takes(self, speakers, labels):
        return product(speakers, labels, range(1, self.per_class + 1))

    def add(self, file, speaker, label, rate=16_000, channels=1, container=None, **facts):
        rng = generator(self.name, file)
        prosody = Prosody(*rng.normal(STYLES[label], np.multiply(SPREAD, 0.5)))
        pitch = generator(self.name, speaker).uniform(130, 160)
        samples = speak(prosody, pitch, 1.0, rate, int(SECONDS * rate), rng)
        if facts.get("condition") == "whispered":
            samples = whisper(samples, 12, rng)
        self.audio(file, samples, rate, channels, container)
        row = {"path": str(self.root / file), "speaker": speaker, "label": label, **facts}
        self.truth.append(row)

    def audio(self, file, samples=(0.0,) * 6400, rate=16_000, channels=1, container=None):
        path = self._place(file)
        if path.suffix == ".avi":
            encode(path, samples, rate, "pcm_s16le")
        else:
            soundfile.write(path, np.column_stack([samples] * channels), rate, format=container)

    def text(self, file, *lines):
        self._place(file).write_text("\n".join(lines) + "\n", encoding="utf-8")

    def _place(self, file):
        (self.root / file).parent.mkdir(parents=True, exist_ok=True)
        return self.root / file


def emodb(tree):
    sexes = {"03": "male", "08": "female", "09": "female", "10": "male"}
    letters = dict(zip([*SIX, "boredom"], "WEAFNTL", strict=True))
    for speaker, label, take in tree.takes(sexes, letters):
        file = f"wav/{speaker}a{take:02d}{letters[label]}a.wav"
        tree.add(file, speaker, label, sex=sexes[speaker])


def ravdess(tree):
    labels = ["neutral", "calm", "happiness", "sadness", "anger", "fear", "disgust", "surprise"]
    for actor, label, take in tree.takes([1, 2, 3, 4, 13, 14, 15, 16], labels):
        file = (
            f"Actor_{actor:02d}/03-01-0{labels.index(label) + 1}-01-01-{take:02d}-{actor:02d}.wav"
        )
        facts = {"sex": ["female", "male"][actor % 2], "split": ["train", "test"][actor > 12]}
        tree.add(file, f"{actor:02d}", label, channels=2 if actor == 1 else 1, **facts)
    tree.audio("Actor_01/03-02-01-01-01-01-01.wav")
    tree.audio("audio_speech_actors_01-24/Actor_01/03-01-01-01-01-01-01.wav")


def nemo(tree):
    sexes = {"EB0": "female", "IC0": "female", "KS0": "male", "MP0": "male"}
    words = {label: label for label in PROSODY} | {"fear": "fear", "surprise": "surprised"}
    lines = ["file_id\temotion\traw_text\tnormalized_text\tspeaker_id\tgender\tage"]
    for speaker, label, take in tree.takes(sexes, words):
        file, sex = f"{speaker}_{words[label]}_{take}.wav", sexes[speaker]
        tree.add(f"nEMO-main/samples/{file}", speaker, label, rate=24_000, sex=sex)
        lines.append(f"{file}\t{words[label]}\tCześć.\tcześć\t        {speaker}\t{sex}\t27")
    tree.text("nEMO-main/data.tsv", *lines)


def fau_aibo(tree):
    labels = ["anger", "emphatic", "neutral", "positive", "rest"]
    speakers = [f"{school}_0{child}" for school in ("Ohm", "Mont") for child in range(1, 5)]
    two, five = [], []
    for speaker, label, take in tree.takes(speakers, labels):
        chunk = f"{speaker}_{take:03d}_0{labels.index(label)}"
        tree.add(f"wav/{chunk}.wav", speaker, label, split="train" if "Ohm" in chunk else "test")
        five.append(f"{chunk} {label[0].upper()} 0.8")
        two.append(f"{chunk} {'NEG' if label in labels[:2] else 'IDL'} 1")
        if tree.name == "fau_aibo":
            tree.truth[-1]["label"] = "negative" if label in labels[:2] else "idle"
    tree.text("labels/IS2009EmotionChallenge/chunk_labels_2cl_corpus.txt", *two)
    tree.text("labels/IS2009EmotionChallenge/chunk_labels_5cl_corpus.txt", *five)


def enterface(tree):
    labels = ["anger", "disgust", "fear", "happiness", "sadness", "surprise"]
    names = {"1": "s1_{}_{}", "3": "s_3_{}_{}", "16": "s16_{}_{}avi", "19": "s16_{}_{}"}
    for speaker, label, take in tree.takes(names, labels):
        name = names[speaker].format(label[:2], take)
        tree.add(f"subject {speaker}/{label}/sentence {take}/{name}.avi", speaker, label)
    tree.audio("subject 6/disgust/s6_di.avi")


def iemocap(tree):
    codes = {"ang": "anger", "exc": "happiness", "hap": "happiness", "neu": "neutral"}
    codes |= {"sad": "sadness", "fru": "frustration"}
    for session in (1, 2):
        dialog, folder = f"Ses0{session}F_impro01", f"Session{session}"
        lines = ["% [START_TIME - END_TIME] TURN_NAME EMOTION [V, A, D]", ""]
        for number, (sex, code, _) in enumerate(tree.takes(["female", "male"], codes)):
            turn, speaker = f"{dialog}_{sex[0].upper()}{number:03d}", dialog[:5] + sex[0].upper()
            tree.add(f"{folder}/sentences/wav/{dialog}/{turn}.wav", speaker, codes[code], sex=sex)
            lines += [f"[6.2901 - 8.2357]\t{turn}\t{code}\t[2.5, 2.5, 2.5]", "C-E2:\tNeutral;\t()"]
        lines.append(f"[9.0 - 9.9]\t{dialog}_M999\txxx\t[2.5, 2.5, 2.5]")
        tree.audio(f"{folder}/sentences/wav/{dialog}/{dialog}_M999.wav")
        tree.audio(f"{folder}/dialog/wav/{dialog}.wav")
        tree.text(f"{folder}/dialog/EmoEvaluation/{dialog}.txt", *lines)


def crema_d(tree):
    sexes = {"1001": "male", "1002": "female", "1003": "female", "1004": "male"}
    for speaker, label, take in tree.takes(sexes, SIX):
        file = f"AudioWAV/{speaker}_DF{chr(64 + take)}_{label[:3].upper()}_XX.wav"
        tree.add(file, speaker, label, sex=sexes[speaker])
    tree.audio("AudioWAV/1004_DFA_SAD_XX.wav")  # Silent.
    tree.text("AudioMP3/1001_DFA_ANG_XX.mp3", "version https://git-lfs.github.com/spec/v1")
    actors = [f'{actor},51,"{sex.title()}","Caucasian"' for actor, sex in sexes.items()]
    tree.text("VideoDemographics.csv", '"ActorID","Age","Sex","Race"', *actors)


def savee(tree):
    codes = dict(zip([*SIX, "surprise"], ["a", "d", "f", "h", "n", "sa", "su"], strict=True))
    for speaker, label, take in tree.takes(["DC", "JE", "JK", "KL"], codes):
        prefix = "KL_" if speaker == "KL" else f"AudioData/{speaker}/"
        tree.add(f"{prefix}{codes[label]}{take:02d}.wav", speaker, label, sex="male")


def bangla(tree):
    labels = ["happiness", "sadness", "anger", "surprise", "neutral"]
    for speaker, label, take in tree.takes(["01", "02", "15", "34"], labels):
        name = f"03-01-{labels.index(label) + 1:02d}-02-01-{take:02d}-{speaker}.wav"
        tree.add(f"Actor {speaker}/{name}", speaker, label)


def emovo(tree):
    codes = ["rab", "dis", "pau", "gio", "neu", "tri", "sor"]
    labels = dict(zip(codes, [*SIX, "surprise"], strict=True))
    for speaker, code, take in tree.takes(["f1", "f2", "m1", "m2"], codes):
        file = f"EMOVO/{speaker}/{code}-{speaker}-b{take}.wav"
        sex = {"f": "female", "m": "male"}[speaker[0]]
        tree.add(file, speaker, labels[code], rate=48_000, channels=2, sex=sex)


def tess(tree):
    """Two speakers, as in the release."""
    words = ["angry", "disgust", "fear", "happy", "neutral", "sad", "ps"]
    labels = dict(zip(words, [*SIX, "surprise"], strict=True))
    for speaker, word, take in tree.takes(["OAF", "YAF"], words):
        prefix = "OA" if (speaker, word, take) == ("OAF", "neutral", 1) else speaker
        file = f"{speaker}_{word}/{prefix}_bac{chr(96 + take)}_{word}.wav"
        oddities = {"fear": {"rate": 96_000}, "sad": {"container": "AIFF"}}.get(word, {})
        tree.add(file, speaker, labels[word], sex="female", **oddities)


def mdvr_kcl(tree):
    """One recording for each speaker and task, with `per_class` speakers more of each kind."""
    kinds = product(["female", "male"], {"HC": "healthy", "PD": "ill"}.items())
    lines = ["speaker,sex"]
    for number, ((sex, (folder, label)), _) in enumerate(
        product(kinds, range(tree.per_class + 2)), start=20
    ):
        speaker = f"ID{number}"
        name = f"{speaker}{'_' * (number != 22)}{folder.lower()}_{2 * (label == 'ill')}_0_0.wav"
        for task, condition in {"ReadText": "read", "SpontaneousDialogue": "dialogue"}.items():
            file = f"26-29_09_2017_KCL/{task}/{folder}/{name}"
            tree.add(file, speaker, label, rate=44_100, sex=sex, condition=condition)
        lines.append(f"{speaker},{sex[0].upper()}")
    tree.text("speakers.csv", *lines)


def asvspoof2019(tree):
    """The last speaker of dev and of eval is never attacked, as in the release."""
    sexes, protocols = ["speaker,sex"], "LA/ASVspoof2019_LA_cm_protocols/ASVspoof2019.LA.cm"
    for split, kind in {"train": "trn", "dev": "trl", "eval": "trl"}.items():
        attacks = ["A07", "A16"] if split == "eval" else ["A01", "A02", "A04"]
        folder, lines = f"LA/ASVspoof2019_LA_{split}/flac", []
        for number in range(4 if split == "train" else 5):
            speaker, sex = f"LA_{len(sexes):04d}", ["female", "male"][number % 2]
            sexes.append(f"{speaker},{sex}")
            for _, attack, _ in tree.takes([speaker], ["-", *attacks * (number < 4)]):
                stem, genuine = f"LA_{split[0].upper()}_{1_000_000 + len(lines)}", attack == "-"
                facts = {
                    "sex": sex,
                    "split": split,
                    "condition": "*" if genuine else attack.lower(),
                }
                tree.add(
                    f"{folder}/{stem}.flac", speaker, "genuine" if genuine else "spoof", **facts
                )
                lines.append(f"{speaker} {stem} - {attack} {'bonafide' if genuine else 'spoof'}")
        tree.text(f"{protocols}.{split}.{kind}.txt", *lines)
    tree.audio("LA/ASVspoof2019_LA_dev/flac/LA_D_9999999.flac")
    tree.audio("LA/ASVspoof2019_LA_dev/flac/LA_D_A1000001.flac")
    tree.text("speakers.csv", *sexes)


def campi(tree):
    """One woman and one man, in both parts, as in the thesis."""
    voices = {"female": ["t1", "google", "espeak", "ibm", "sapi5"], "male": ["t1"]}
    for split, sex in product(["train", "test"], voices):
        for _, voice, take in tree.takes([sex], ["genuine", *voices[sex]]):
            label, condition = ("genuine", "*") if voice == "genuine" else ("spoof", voice)
            facts = {"sex": sex, "split": split, "condition": condition}
            tree.add(f"{split}/{sex}/{voice}/sentence {take}.wav", sex, label, 44_100, **facts)


def by_manifest(labels, conditions=("",), suffix="wav", **audio):
    def layout(tree):
        for condition in conditions:
            for speaker, label, take in tree.takes(["1", "2", "3", "4"], labels):
                file = f"audio/{speaker}/{condition}{labels.index(label)}_{take}.{suffix}"
                sex = ["male", "female"][int(speaker) % 2]
                tree.add(file, speaker, label, sex=sex, condition=condition, **audio)
        text = io.StringIO()
        sheet = csv.DictWriter(text, list(tree.truth[0]))
        sheet.writeheader()
        sheet.writerows(r | {"path": Path(r["path"]).relative_to(tree.root)} for r in tree.truth)
        tree.text("manifest.csv", text.getvalue())

    return layout


LAYOUTS = {
    layout.__name__: layout
    for layout in (emodb, ravdess, nemo, fau_aibo, enterface, iemocap, crema_d, savee, emovo, tess)
} | {
    "bangla": bangla,
    "fau_aibo_5": fau_aibo,
    "mdvr_kcl": mdvr_kcl,
    "asvspoof2019": asvspoof2019,
    "campi_1": campi,
    "campi_2": campi,
    "abc": by_manifest(["aggressive", "cheerful", "intoxicated", "nervous", "neutral", "tired"]),
    "avic": by_manifest(["boredom", "neutral", "happiness"]),
    "susas": by_manifest(
        ["fear", "high stress", "medium stress", "neutral", "screaming"],
        suffix="sph",
        rate=8000,
        container="NIST",
    ),
    "vam": by_manifest(["q1", "q2", "q3", "q4"]),
    "gewec": by_manifest(["anger", "fear", "happiness", "neutral"], ["normal", "whispered"]),
}
