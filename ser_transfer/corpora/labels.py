"""Label schemes: which classes a task has."""

from typing import TYPE_CHECKING, Literal

from ser_transfer.core.progress import say
from ser_transfer.core.stage import Settings
from ser_transfer.corpora.emotions import EMOTIONS, canonical
from ser_transfer.corpora.table import some

if TYPE_CHECKING:
    import pandas as pd


class LabelScheme(Settings):
    """The rule that selects a task's utterances and gives each its class.

    Parameters
    ----------
    emotions : list of str or int, or None
        The labels to keep, under any of their synonyms. None keeps all.
    by : "label", "valence" or "arousal"
        The column that gives the class.

    Examples
    --------
    >>> import pandas as pd
    >>> labels, arousal = ["anger", "fear", "sadness"], ["high", "high", "low"]
    >>> table = pd.DataFrame({"corpus": "mine", "label": labels, "arousal": arousal})
    >>> LabelScheme(emotions=["angry", "sad"], by="arousal").apply(table)["label"].tolist()
    ['high', 'low']
    """

    emotions: list[str | int] | None = None
    by: Literal["label", "valence", "arousal"] = "label"

    def apply(self, table: "pd.DataFrame", quietly: bool = False) -> "pd.DataFrame":
        """Return the task's rows and the unlabelled ones, with the class as `label`."""
        for sentence in [] if quietly else self.strangers(table):
            say(sentence)
        outside = self._unwanted(table) | ((table["label"] != "") & (table[self.by] == ""))
        return table.assign(label=table[self.by])[~outside].reset_index(drop=True)

    def strangers(self, table: "pd.DataFrame") -> list[str]:
        """Return a sentence for each corpus with unknown labels, which `apply` leaves out."""
        labels, unwanted = table["label"], self._unwanted(table)
        unknown = (~labels.isin(EMOTIONS)).where(unwanted, (labels != "") & (table[self.by] == ""))
        sentences = []
        for corpus, rows in table[unknown].groupby("corpus", sort=False):
            counts = some([f"{name} ({n})" for name, n in rows["label"].value_counts().items()], 30)
            sentences.append(f"{corpus}: left out labels that the scheme does not know: {counts}.")
        return sentences

    def _unwanted(self, table: "pd.DataFrame") -> "pd.Series":
        labels = table["label"]
        if self.emotions is None:
            return labels.isin([])
        return (labels != "") & ~labels.isin([canonical(str(name)) for name in self.emotions])
