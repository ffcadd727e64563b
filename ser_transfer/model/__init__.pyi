from .auto import Auto as Auto
from .calibration import Calibration as Calibration
from .model import Model as Model
from .novelty import Novelty as Novelty
from .nuisance import NuisanceProjection as NuisanceProjection
from .pipeline import Pipeline as Pipeline
from .taught import Taught as Taught
