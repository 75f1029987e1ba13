"""Builds the extension modules and the description. Everything else is in pyproject.toml."""

import os
import re
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CORE = Path("src/mmfast/_core")
SIMD = CORE / "simd"
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "cpow": True,
    "auto_pickle": False,
    "binding": False,
    # Threads share only objects that never change once built, and the memo, which has locks.
    "freethreading_compatible": True,
}
# Free-threaded Python has no stable ABI, so it needs a wheel for each of its versions.
IS_STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")
# On Windows both kinds of Python have the same headers, so the compiler must be told the kind.
ABI_MACRO = ("Py_LIMITED_API", "0x030B0000") if IS_STABLE_ABI else ("Py_GIL_DISABLED", "1")


class BuildExtensions(build_ext):
    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def build_extensions(self) -> None:
        self.translate()
        if self.compiler.compiler_type != "msvc":
            # -O3 is what vectorises the portable loops; some Pythons default to -O2.
            flags = ["-O3"] if "-g" in os.environ.get("CFLAGS", "").split() else ["-O3", "-g0"]
            for extension in self.extensions:
                extension.extra_compile_args += flags
        elif not self.compiler.initialized:
            self.compiler.initialize()  # left to the parallel builds, it is a race
        super().build_extensions()

    def translate(self) -> None:
        """Cython runs only now, so that the sdist and the metadata do not wait for it."""
        translated = cythonize(
            self.extensions,
            build_dir="build/cython",
            include_path=["src"],
            quiet=not sys.stderr.isatty(),
            compiler_directives=DIRECTIVES,
        )
        sources = {module.name: module.sources for module in translated}
        for extension in self.extensions:
            extension.sources = sources[extension.name]


def extension(source: Path) -> Extension:
    c_sources = sorted(SIMD.glob("*.c")) if source.stem == "kernels" else []
    return Extension(
        ".".join(source.relative_to("src").with_suffix("").parts),
        [path.as_posix() for path in (source, *c_sources)],
        include_dirs=[CORE.as_posix(), SIMD.as_posix()],
        depends=[path.as_posix() for path in sorted(CORE.rglob("*.h"))],
        define_macros=[ABI_MACRO],
        py_limited_api=IS_STABLE_ABI,
    )


def description() -> str:
    """The README for a package index, where a relative link would lead nowhere."""
    server, repository, commit = (
        os.environ.get(f"GITHUB_{name}") for name in ("SERVER_URL", "REPOSITORY", "SHA")
    )

    def rewrite(link: re.Match[str]) -> str:
        picture, text, path = link.groups()
        if not (server and repository and commit):
            return "" if picture else text
        view = "raw" if picture else "blob"
        return f"{picture}[{text}]({server}/{repository}/{view}/{commit}/{path})"

    return re.sub(
        r"(!?)\[([^]]*)]\((?!https?:)([^)]+)\)", rewrite, Path("README.md").read_text("utf-8")
    )


setup(
    long_description=description(),
    long_description_content_type="text/markdown",
    ext_modules=[extension(source) for source in sorted(CORE.rglob("*.pyx"))],
    cmdclass={"build_ext": BuildExtensions},
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if IS_STABLE_ABI else {},
)
