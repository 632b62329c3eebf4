"""Each library: its Debian package, and the builds of it that are labelled."""

from dataclasses import dataclass
from pathlib import Path

_HERE = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Build:
    """Paths are globs below the unpacked package. One that starts with @ is a file beside this one."""

    inputs: str
    flags: str = ""
    options: str = ""

    def files(self, root: Path) -> list[str]:
        return [
            str(path)
            for glob in self.inputs.split()
            for path in ([_HERE / glob[1:]] if glob.startswith("@") else sorted(root.glob(glob)))
        ]


@dataclass(frozen=True)
class Library:
    name: str
    family: str  # libraries that share code or ideas are left out of training together
    package: str
    version: str
    builds: tuple[Build, ...]
    is_source: bool = False


def _opus(folders: str, macros: str) -> Build:
    sources = " ".join(f"{one}/*.c" for one in f"celt celt/x86 silk silk/x86 {folders}".split())
    includes = " ".join(f"-I{one}" for one in f". include celt silk {folders}".split())
    return Build(
        sources,
        f"{includes} -msse4.1 -DOPUS_BUILD -DVAR_ARRAYS -DHAVE_LRINTF -DOPUS_HAVE_RTCD "
        "-DCPU_INFO_BY_C -DOPUS_X86_MAY_HAVE_SSE -DOPUS_X86_MAY_HAVE_SSE2 "
        f"-DOPUS_X86_MAY_HAVE_SSE4_1 {macros}",
    )


def _speexdsp(macros: str) -> Build:
    return Build(
        "libspeexdsp/[b-su-z]*.c libspeexdsp/math_approx.h libspeexdsp/pseudofloat.h",
        "-Iinclude -Iinclude/speex -D_SPEEX_TYPES_H -include stdint.h -Dspx_int16_t=int16_t "
        "-Dspx_uint16_t=uint16_t -Dspx_int32_t=int32_t -Dspx_uint32_t=uint32_t -DEXPORT= "
        f"-DUSE_KISS_FFT -DVAR_ARRAYS {macros}",
    )


_INCLUDE = "-Iusr/include"
_SIMDE = "usr/include/simde"

LIBRARIES = (
    Library(
        "newlib", "libm", "newlib-source", "3.3.0-1.3+deb12u1",
        (
            Build(
                "newlib/libm/math newlib/libm/common",
                "-Inewlib/libm/common -Inewlib/libc/include",
            ),
        ),
    ),
    Library(
        "Boost.Math", "boost", "libboost1.74-dev", "1.74.0+ds1-21",
        (Build("@boost_math.cpp", "-isystem usr/include", "--function boost_*"),),
    ),
    Library("cglm", "geometry", "libcglm-dev", "0.8.8-1", (Build("usr/include/cglm", _INCLUDE),)),
    Library(
        "GLM", "geometry", "libglm-dev", "0.9.9.8+ds-6",
        (Build("usr/include/glm", _INCLUDE, "--shard 1/4"),),
    ),
    Library(
        "Imath", "geometry", "libimath-dev", "3.1.6-1",
        (Build("usr/include/Imath/Imath*.h", "-Iusr/include/Imath", "--shard 1/3"),),
    ),
    Library(
        "SIMDe", "simd", "libsimde-dev", "0.7.4~rc2-2",
        (
            Build(f"{_SIMDE}/x86/ss*.h {_SIMDE}/x86/fma.h", f"{_INCLUDE} -mavx2 -mfma"),
            Build(f"{_SIMDE}/x86/avx.h {_SIMDE}/x86/sse.h", f"{_INCLUDE} -DSIMDE_NO_NATIVE"),
        ),
    ),
    Library(
        "xsimd", "simd", "libxsimd-dev", "8.1.0-7",
        (Build("@xsimd.cpp", "-isystem usr/include -msse4.2", "--function xs_*"),),
    ),
    Library(
        "opus", "codecs", "opus", "1.3.1-3",
        (_opus("silk/float", ""), _opus("silk/fixed silk/fixed/x86", "-DFIXED_POINT")),
        is_source=True,
    ),
    Library(
        "speexdsp", "codecs", "speexdsp", "1.2.1-1",
        (_speexdsp("-DFLOATING_POINT -DUSE_SSE -DUSE_SSE2"), _speexdsp("-DFIXED_POINT")),
        is_source=True,
    ),
    Library(
        "kissfft", "codecs", "kissfft", "131.1.0-4.1~deb12u1",
        tuple(
            Build("k*.c kissfft*.hh tools/kiss_fastfir.c", f"-I. {macro}")
            for macro in ("", "-DFIXED_POINT=16", "-DFIXED_POINT=32")
        ),
        is_source=True,
    ),
    Library(
        "libfixmath", "fixmath", "libfixmath", "0~20220222-3",
        (
            Build("libfixmath/*.c libfixmath/fix16.h libfixmath/fix16.hpp", "-DFIXMATH_NO_CACHE"),
            Build(
                "libfixmath/*.c",
                "-DFIXMATH_NO_CACHE -DFIXMATH_NO_64BIT -DFIXMATH_NO_ROUNDING -DFIXMATH_NO_OVERFLOW",
            ),
        ),
        is_source=True,
    ),
)  # fmt: skip
