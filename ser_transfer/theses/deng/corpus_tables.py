"""Tables of what the corpora hold, counted from their files."""

from collections import Counter

from ser_transfer.audio import audio_info
from ser_transfer.corpora import LabelScheme
from ser_transfer.report.table import Place, Table
from ser_transfer.theses.base import CorpusFigure, FigureContext


class Overview(CorpusFigure):
    """Tabulates each corpus' description, duration, sample rates, speakers and utterances."""

    def make(self, context: FigureContext) -> Table:
        texts: dict[Place, str] = {}
        for name, reference in self.of.items():
            corpus, table = context.library.corpus(reference), context.library.load([reference])
            files = {path: audio_info(path) for path in table["path"].unique()}
            ends = table["end"].fillna(table["path"].map(lambda path: files[path].seconds))  # noqa: B023
            minutes = round((ends - table["start"].fillna(0)).sum() / 60)
            rates = Counter(info.rate for info in files.values())
            speakers = table.groupby("sex")["speaker"].nunique()
            facts = {
                "Age": corpus.age,
                "Language": corpus.language,
                "Content": corpus.content,
                "Emotion type": corpus.emotion_type,
                "Environment": corpus.environment,
                "Time (h:mm)": f"{minutes // 60}:{minutes % 60:02}",
                "Rate (kHz)": ", ".join(f"{rate / 1000:g}" for rate, _ in rates.most_common()),
                "Male": speakers.get("male", "unknown" if "" in speakers else 0),
                "Female": speakers.get("female", "unknown" if "" in speakers else 0),
                "Negative": (table["valence"] == "negative").sum(),
                "Positive": (table["valence"] == "positive").sum(),
                "All": len(table),
            }
            texts |= {((fact,), (name,)): str(value) for fact, value in facts.items()}
        return self.table(context, [""], texts)


class ClassCounts(CorpusFigure):
    """Tabulates each corpus' utterances in each class of `schemes`, and all of the first scheme."""

    schemes: list[LabelScheme]

    def make(self, context: FigureContext) -> Table:
        texts: dict[Place, str] = {}
        for name, reference in self.of.items():
            table = context.library.load([reference])
            labels = [scheme.apply(table)["label"] for scheme in self.schemes]
            counts = [item for each in labels for item in each.value_counts().sort_index().items()]
            for label, count in [*counts, ("all", len(labels[0]))]:
                texts[(name,), (str(label) or "unlabelled",)] = str(count)
        return self.table(context, [""], texts)


class ValenceMap(CorpusFigure):
    """Tabulates which labels of each corpus count as negative, and which as positive."""

    def make(self, context: FigureContext) -> Table:
        texts: dict[Place, str] = {}
        for name, reference in self.of.items():
            table = context.library.load([reference])
            for pole in ("negative", "positive"):
                labels = table.loc[table["valence"] == pole, "label"].unique()
                texts[(name,), (pole,)] = ", ".join(sorted(labels))
        result = self.table(context, ["corpus"], texts)
        result.labels = len(result.header)
        return result
