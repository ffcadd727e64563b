"""Two CUDA cards, emulated on the processor, that refuse what real ones would.

The values are the processor's. Each storage remembers its card, so an operation fails if it mixes
devices or hands a card's memory to numpy. Kernels, rounding and speed are not emulated.
"""

from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from unittest.mock import patch

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_leaves

from ser_transfer.core import device as devices

CPU, CARDS, CARD_BYTES = torch.device("cpu"), 2, 1 << 30
TO_NUMPY = {"numpy", "__array__"}
INDEXING = {"__getitem__", "__setitem__", "index_put_"}
# These take tensors of any device.
MIXING = {"copy_", "__set__", "_has_compatible_shallow_copy_type"}


def place(tensor):
    return getattr(tensor.untyped_storage(), "card", CPU)


class Cards(TorchFunctionMode):
    """`operations` counts those that ran on a card."""

    def __init__(self):
        super().__init__()
        self.current = self.operations = 0

    def named(self, name):
        device = torch.device(name)
        is_default = device.type == "cuda" and device.index is None
        return torch.device("cuda", self.current) if is_default else device

    def __torch_function__(self, func, types, args=(), kwargs=None):
        name, kwargs = func.__name__, dict(kwargs or {})
        if name == "__get__" and func.__self__.__name__ in ("device", "is_cuda", "is_cpu"):
            where = place(args[0])
            facts = {"device": where, "is_cuda": where != CPU, "is_cpu": where == CPU}
            return facts[func.__self__.__name__]
        if name in TO_NUMPY and place(args[0]) != CPU:
            raise TypeError(f"can't convert {place(args[0])} device type tensor to numpy")
        tensors = [leaf for leaf in tree_leaves((args, kwargs)) if isinstance(leaf, Tensor)]
        if name in ("to", "cpu", "cuda"):
            where, dtype, *_ = (
                torch._C._nn._parse_to(*args[1:], **kwargs) if name == "to" else (name, None)
            )
            where = place(tensors[-1]) if where is None or len(tensors) > 1 else self.named(where)
            result = args[0].to(dtype or args[0].dtype, copy=where != place(args[0]))
        elif kwargs.get("device") is not None and self.named(kwargs["device"]).type != "meta":
            where = self.named(kwargs["device"])
            generator = kwargs.get("generator")
            if generator is not None and generator.device.type != where.type:
                raise RuntimeError(f"Expected a '{where.type}' device type for generator")
            result = func(*args, **kwargs | {"device": CPU})
            if name in ("as_tensor", "asarray") and where != place(result):
                result = result.clone()
        else:
            where, result = self._common(name, args, tensors), func(*args, **kwargs)
        if where != CPU:
            self.operations += 1
            given = {tensor.untyped_storage() for tensor in tensors}
            for leaf in tree_leaves(tuple(result) if isinstance(result, tuple) else result):
                if isinstance(leaf, Tensor) and leaf.untyped_storage() not in given:
                    leaf.untyped_storage().card = where
        return result

    def _common(self, name, args, tensors):
        # A card takes the processor's scalars and indices.
        indices = {id(leaf) for leaf in tree_leaves(args[1])} if name in INDEXING else ()
        bound = [
            t for t in tensors if place(t) != CPU or (t.ndim and t.numel() and id(t) not in indices)
        ]
        places = {place(tensor) for tensor in bound}
        if len(places) > 1 and name not in MIXING:
            raise RuntimeError(f"Expected all tensors to be on the same device in {name}: {places}")
        return place(bound[0]) if bound else CPU


@contextmanager
def emulated_gpus():
    cards = Cards()
    answers = {
        "is_available": lambda: True,
        "device_count": lambda: CARDS,
        "set_device": lambda index: setattr(cards, "current", index),
        "get_device_capability": lambda device: (7, 5),
        "get_device_properties": lambda device: SimpleNamespace(total_memory=CARD_BYTES),
        "empty_cache": lambda: None,
    }
    with ExitStack() as stack:
        for name, answer in answers.items():
            stack.enter_context(patch.object(torch.cuda, name, answer))
        for cached in (devices._automatic, devices._fault):
            cached.cache_clear()
            stack.callback(cached.cache_clear)
        yield stack.enter_context(cards)
