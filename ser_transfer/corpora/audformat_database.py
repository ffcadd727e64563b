"""A database in audEERING's audformat."""

from pathlib import Path
from typing import Any

from ser_transfer.core.errors import UserError
from ser_transfer.corpora.corpus import Corpus, Site
from ser_transfer.corpora.manifest import TableManifest
from ser_transfer.corpora.table import Reading

HEADER = "db.yaml"
INSTALL = 'It is in audformat, which needs an extra: pip install "ser_transfer[audformat]"'
# The words for each of our columns, among the names of its columns and schemes
WORDS = {
    "label": ("emotion",),
    "valence": ("valence",),
    "arousal": ("arousal", "activation"),
    "speaker": ("speaker",),
    "sex": ("gender", "sex"),
}


class Audformat(Corpus):
    """A corpus whose folder has audformat's `db.yaml`. The settings are those of `Corpus`.

    The labels are those of its columns for emotion, in its gold standard if it has one. It also
    reads valence, arousal, the speakers, their sex, the splits and any segments.
    """

    def lack(self, site: Site) -> str:
        from importlib.util import find_spec

        return "" if find_spec("audformat") else f"{site.location} cannot be read. {INSTALL}"

    def read(self, location: Path) -> Reading:
        import audformat

        root = location if location.is_dir() else location.parent
        try:
            table = _utterances(audformat.Database.load(str(root), load_data=True, verbose=False))
        except (ValueError, TypeError, LookupError, RuntimeError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise UserError(
                f"{root / HEADER} cannot be read: {cause}\nList its utterances in a manifest."
            ) from error
        return TableManifest(title=self.title, table=table).read(root / HEADER)


def _utterances(database: Any) -> Any:
    """Return a row for each labelled file or segment, or else for each file."""
    import pandas as pd

    facts = {name: _fact(database, words) for name, words in WORDS.items()}
    rated = [facts[name] for name in ("label", "valence", "arousal") if len(facts[name])]
    table = rated[0].drop(columns="value") if rated else pd.DataFrame({"file": database.files})
    for name, rows in facts.items():
        keys = [key for key in ("file", "start", "end") if key in rows and key in table]
        if len(rows):
            values = rows.drop_duplicates([*keys, "value"]).drop_duplicates(keys, keep=False)
            table = table.merge(
                values[[*keys, "value"]].rename(columns={"value": name}), "left", on=keys
            )
    people = getattr(database.schemes.get("speaker"), "labels", None)
    if "speaker" in table and "sex" not in table and people:
        about = database[people].df.to_dict("index") if isinstance(people, str) else people
        if isinstance(about, dict) and all(isinstance(own, dict) for own in about.values()):
            sexes = {who: own.get("gender", own.get("sex")) for who, own in about.items()}
            table["sex"] = table["speaker"].map(sexes)
    for name in table.columns.intersection(["start", "end"]):
        table[name] = table[name].dt.total_seconds()
    return table


def _fact(database: Any, words: tuple[str, ...]) -> Any:
    """Return the `value` of each file or segment, with its `split`, from the best tables for it."""
    import pandas as pd

    found = {}
    for name, table in database.tables.items():
        columns = [
            key
            for key, c in table.columns.items()
            if {key.lower(), str(c.scheme_id).lower()} & {*words}
        ]
        if columns:  # a rater's own column comes last
            column = table[min(columns, key=lambda key: (bool(table[key].rater_id), len(key)))]
            values, names = column.get().astype(object), getattr(column.scheme, "labels", None)
            if words == WORDS["label"] and isinstance(names, dict) and column.scheme.dtype == "int":
                named = {k: v.get("name") if isinstance(v, dict) else v for k, v in names.items()}
                values = values.replace({k: v for k, v in named.items() if isinstance(v, str)})
            split = table.split.type if table.split else None
            found[name] = values.rename("value").dropna().reset_index().assign(split=split)
    # A longer name than the plainest gold standard's is of a variant, such as faces alone.
    gold = {name: name.count(".") for name in found if "gold_standard" in name}
    found = {n: found[n] for n in gold if gold[n] == min(gold.values())} or found
    if not found:
        return pd.DataFrame()
    # A table of all utterances may stand beside those of the splits.
    rows = pd.concat(found.values()).sort_values("split", kind="stable", key=pd.isna)
    keys = list(rows.columns.drop(["value", "split"]))
    rows = rows.drop_duplicates([*keys, "value"], ignore_index=True)
    if words == WORDS["label"] and rows.duplicated(keys).any():
        raise ValueError(f"its tables disagree on the emotions: {', '.join(found)}.")
    return rows
