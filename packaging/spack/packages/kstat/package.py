"""The Spack recipe. It builds the checkout that it lies in; see docs/install.md."""

import re
from pathlib import Path

from spack.package import depends_on, license, variant, version
from spack_repo.builtin.build_systems.cmake import CMakePackage

CHECKOUT = Path(__file__).resolve().parents[4]
RELEASE = re.findall(r"project\(kstat VERSION (\S+)", (CHECKOUT / "CMakeLists.txt").read_text(encoding="utf-8"))[0]


class Kstat(CMakePackage):
    """Functor sizes and launch mechanisms of Kokkos kernels."""

    git = CHECKOUT.as_uri()

    license("MIT")

    version("main", branch="main")
    version(RELEASE)  # With no branch or tag, Spack takes the commit that is checked out.

    variant("libiberty", default=True, description="Demangle symbols of over 1,024 characters")

    depends_on("cxx", type="build")
    depends_on("cmake@3.20:", type="build")
    depends_on("boost@1.74:", type="build")
    depends_on("capstone@4:")
    depends_on("cli11@2:")
    depends_on("elfutils")
    depends_on("fmt@8:")
    depends_on("icu4c@60:")
    depends_on("libiberty+pic", when="+libiberty")
    depends_on("lz4")
    depends_on("nlohmann-json@3.8:", type="build")
    depends_on("sqlite@3.16:")
    depends_on("tomlplusplus@3.3:")
    depends_on("zlib-api")
    depends_on("zstd")

    def cmake_args(self) -> "list[str]":
        return [self.define("BUILD_TESTING", False)]
