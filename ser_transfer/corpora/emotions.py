"""One name for each emotion, and its place in the valence-arousal plane."""

import re
import unicodedata

SYNONYMS = {
    "anger": ["angry", "ang"],
    "boredom": ["bored"],
    "calm": ["calmness"],
    "contempt": ["contemptuous"],
    "disgust": ["disgusted", "dis"],
    "excitement": ["excited", "exc"],
    "fear": ["fearful", "afraid", "scared", "fea"],
    "frustration": ["frustrated", "fru"],
    "happiness": ["happy", "joy", "joyful", "hap"],
    "neutral": ["neutrality", "neu"],
    "sadness": ["sad"],
    "surprise": ["surprised", "pleasant surprise", "pleasant surprised", "sur"],
    "negative": ["neg"],
    "positive": ["pos"],
}

# Each dimension's lower pole, then its upper one. Neutral follows Deng (2016), section 4.2.1.
DIMENSIONS = {
    "valence": {
        "negative": ["anger", "boredom", "contempt", "disgust", "fear", "frustration", "sadness"],
        "positive": ["calm", "excitement", "happiness", "neutral", "surprise"],
    },
    "arousal": {
        "low": ["boredom", "calm", "disgust", "neutral", "sadness"],
        "high": ["anger", "contempt", "excitement", "fear", "frustration", "happiness", "surprise"],
    },
}

EMOTIONS = frozenset(name for names in DIMENSIONS["valence"].values() for name in names)
POLES = frozenset(pole for poles in DIMENSIONS.values() for pole in poles)

# What spreadsheets, R and pandas write for an empty cell
UNLABELLED = ("na", "n/a", "#n/a", "nan", "<na>", "null")
_NAMES = {word: name for name, words in {**SYNONYMS, "": UNLABELLED}.items() for word in words}


def spaced(label: str) -> str:
    """Return the form in which labels are compared, so that high_stress finds `high stress`."""
    return " ".join(label.replace("_", " ").replace("-", " ").split())


def canonical(label: str) -> str:
    """Return a label in lower case, and a known emotion under its one name, as anger for Angry."""
    plain = unicodedata.normalize("NFC", label).strip().lower()
    plain = re.sub(r"^(-?\d+)[.,]0+$", r"\1", plain)  # as pandas writes 1 beside an empty cell
    return _NAMES.get(spaced(plain), plain)


def pole_of(dimension: str, own: dict[str, list[str]]) -> dict[str, str]:
    """Return the map from `spaced` labels to poles. A corpus' `own` overrides the general one."""
    return {
        spaced(canonical(label)): pole
        for poles in (DIMENSIONS[dimension], own)
        for pole, labels in poles.items()
        for label in [pole, *labels]
    }
