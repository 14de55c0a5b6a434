"""Prints a recipe's directives. Debian has no Spack, so these modules stand in, with the names where 1.x has them."""

import runpy
import sys
from functools import partial
from types import ModuleType


def show(directive: str, argument: str, **_options: object) -> None:
    print(directive, argument)


def add_module(name: str, **members: object) -> None:
    sys.modules[name] = ModuleType(name)
    vars(sys.modules[name]).update(members)


add_module("spack.package", **{name: partial(show, name) for name in ("depends_on", "license", "variant", "version")})
add_module("spack_repo.builtin.build_systems.cmake", CMakePackage=object)
runpy.run_path(sys.argv[1])
