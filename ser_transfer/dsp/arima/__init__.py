"""ARIMA fits of many short series at once, with their likelihoods and Fisher scores."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
