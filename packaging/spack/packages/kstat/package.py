"""The Spack recipe. It builds the checkout that it lies in; see docs/install.md."""

from pathlib import Path

from spack.package import CMakePackage, depends_on, variant, version


class Kstat(CMakePackage):
    """Functor sizes and launch mechanisms of Kokkos kernels."""

    git = Path(__file__).resolve().parents[4].as_uri()

    version("main", branch="main")

    variant("libiberty", default=True, description="Demangle symbols of over 1,024 characters")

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
    depends_on("zlib")
    depends_on("zstd")

    def cmake_args(self) -> "list[str]":
        return [self.define("BUILD_TESTING", False)]
