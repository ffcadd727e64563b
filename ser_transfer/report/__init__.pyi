from .benchmark import Benchmark as Benchmark
from .plots import Bars as Bars
from .plots import Curves as Curves
from .plots import HeatMaps as HeatMaps
from .roc import ROC as ROC
from .summary import Layout as Layout
