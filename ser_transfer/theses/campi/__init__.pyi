from .members import Combinations as Combinations
from .members import Singles as Singles
from .screening import BySex as BySex
from .screening import Confusions as Confusions
from .screening import FlaggedShares as FlaggedShares
from .screening import SharesBySex as SharesBySex
