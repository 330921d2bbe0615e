"""Evaluates to the function that imports Cleave's own packages from resources."""

import sys
from _frozen_importlib import ModuleSpec
from types import ModuleType


class Resources:
    """Finds and loads the packages whose names start with cleave_."""

    def __init__(self, natives: object) -> None:
        self.read = getattr(natives, "resource")  # noqa: B009

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name.startswith("cleave_"):
            base = name.replace(".", "/")
            for file, is_package in ((base + "/__init__.py", True), (base + ".py", False)):
                if isinstance(self.read(file), str):
                    return ModuleSpec(name, self, origin=file, is_package=is_package)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ is not None
        file = module.__spec__.origin
        exec(compile(self.read(file), f"<cleave>/{file}", "exec"), module.__dict__)


def boot(part: str, natives: object) -> object:
    """Starts the "runtime" or the "build"."""
    sys.meta_path.insert(0, Resources(natives))
    return __import__(f"cleave_{part}.main", fromlist=["start"]).start(natives)


boot  # noqa: B018
