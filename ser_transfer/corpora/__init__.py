"""From a corpus name, a manifest or a folder to one table of utterances.

pandas is imported where a table is first built, so that checking a configuration stays quick.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
