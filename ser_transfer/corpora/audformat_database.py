"""A database in audEERING's audformat."""

from pathlib import Path
from typing import Any

from ser_transfer.core.errors import UserError
from ser_transfer.corpora.corpus import Corpus, Site
from ser_transfer.corpora.manifest import TableManifest
from ser_transfer.corpora.table import Reading

HEADER = "db.yaml"
INSTALL = 'It is in audformat, which needs an extra: pip install "ser_transfer[audformat]"'
FACTS = {"speaker": "speaker", "gender": "sex", "sex": "sex"}


class Audformat(Corpus):
    """A corpus whose folder has audformat's `db.yaml`. The settings are those of `Corpus`.

    The labels are those of its scheme for emotion, in its gold standard if it has one. It also
    reads the speakers, their sex, the splits and any segments.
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
    import pandas as pd

    schemes = [
        name
        for name, scheme in database.schemes.items()
        if "emotion" in name.lower() and (scheme.labels or scheme.dtype == "str")
    ]
    if not schemes:
        return pd.DataFrame({"path": database.files})
    scheme = min(schemes, key=len)
    tables = [
        name
        for name, table in database.tables.items()
        if scheme in (column.scheme_id for column in table.columns.values())
    ]
    parts = []
    for name in [name for name in tables if "gold_standard" in name] or tables:
        part = database.get(scheme, list(FACTS), tables=name).dropna(axis=1, how="all")
        split = database[name].split
        parts.append(part.reset_index().assign(split=split.type if split else None))
    table = pd.concat(parts).rename(columns={scheme: "label", **FACTS})
    table = table.loc[:, ~table.columns.duplicated()]
    for name in table.columns.intersection(["start", "end"]):
        table[name] = table[name].dt.total_seconds()
    # A table of all utterances may stand beside those of the splits.
    table = table.sort_values("split", kind="stable", key=lambda splits: splits.isna())
    return table.drop_duplicates(list(table.columns.drop("split")), ignore_index=True)
