from .base import Extractor as Extractor
from .cepstra import Cepstra as Cepstra
from .concatenation import Concatenation as Concatenation
from .emd_streams import EMDStreams as EMDStreams
from .encoder import Encoder as Encoder
from .is09 import IS09 as IS09
from .series import Series as Series
from .shortcuts import Shortcuts as Shortcuts
