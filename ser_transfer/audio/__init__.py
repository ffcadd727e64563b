"""From a recording to its speech: decoding, speech detection, channels, turns and conditioning."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
