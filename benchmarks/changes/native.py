"""Tells, without metarel, whether an edit changes what a library gives when it is really built."""

import subprocess
from pathlib import Path

from benchmarks.checkout import Checkout

_HERE = Path(__file__).resolve().parent
_SECONDS = 20
_ONE_NUMBER = "acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 exp10 expm1 \
fabs floor j0 j1 lgamma log log10 log1p log2 logb nearbyint rint round sin sinh sqrt tan tanh \
tgamma trunc y0 y1"
_TWO_NUMBERS = "atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder"
_LIBM_DRIVER = """\
#include <stdio.h>
#include <stdlib.h>
static double any(void) {
  double x = 2 * drand48() - 1;
  for (long step = lrand48() % (lrand48() % 4 ? 8 : 60); step > 0; step--) x *= 2;
  for (long step = lrand48() % 4 ? 0 : lrand48() % 60; step > 0; step--) x /= 2;
  return lrand48() % 8 || x > 1e9 || x < -1e9 ? x : (int)(2 * x) / 2.0;
}
#define TRY(type, digits, name, ...) { type name(); for (int i = 0; i < 2000; i++) { \\
  type x = any(), y = any(); \\
  printf("%.*g\\n", digits, ((type (*)(type, type))name)(x, y)); } }
int main(void) { CALLS }
"""
# What newlib's libm takes from its libc.
_LIBC_STAND_INS = """\
int *__errno(void) { static int e; return &e; }
static char state[4096];
void *_impure_ptr = state;
"""


class NativeBuild:
    """For newlib, its common functions on 2,000 inputs each. For opus, a coded sound."""

    def __init__(self, checkout: Checkout, folder: Path) -> None:
        self._checkout, self._folder = checkout, folder / f"{checkout.name}-objects"
        self._folder.mkdir()
        self._sources = [file for file in checkout.files() if file.endswith(".c")]
        self._driver = _HERE / "round_trip.c"
        if checkout.name == "opus":
            found = sorted(path.name for path in (checkout.root / "src").glob("*.c"))
            self._sources += [f"src/{one}" for one in found if "demo" not in one and "compare" not in one]
        else:
            self._driver = self._folder / "driver.c"
            calls = "".join(
                f"TRY(double, 13, {name}) TRY(float, 5, {name}f) "
                for name in f"{_ONE_NUMBER} {_TWO_NUMBERS}".split()
            )
            self._driver.write_text(_LIBM_DRIVER.replace("CALLS", calls))
        self._objects = {file: self._compile(file, str(at)) for at, file in enumerate(self._sources)}
        self._expected = self._output(self._objects)
        assert self._expected, "the library as shipped does not run"

    def shows_edit_of(self, file: str) -> bool:
        """Only the sources that name a header are compiled again for it."""
        root, name = self._checkout.root, Path(file).name.encode()
        users = [one for one in self._sources if one == file or name in (root / one).read_bytes()]
        again = {one: self._compile(one, f"again{at}") for at, one in enumerate(users)}
        return self._output(self._objects | again) != self._expected

    def _compile(self, file: str, stem: str) -> Path | None:
        made = self._folder / f"{stem}.o"
        command = [*self._checkout.compiler(file), "-fno-builtin", "-o", str(made)]
        done = subprocess.run(command, cwd=self._checkout.root, capture_output=True, check=False)
        return made if done.returncode == 0 else None

    def _output(self, objects: dict[str, Path | None]) -> bytes | None:
        program = self._folder / "program"
        link: list[str | Path] = ["clang-19", "-w", "-fno-builtin", "-Iinclude", self._driver]
        link += [made for made in objects.values() if made]
        (self._folder / "libc.c").write_text(_LIBC_STAND_INS)
        link += [self._folder / "libc.c", "-lm", "-no-pie", "-o", program]
        link.append("-Wl,-z,muldefs,--unresolved-symbols=ignore-all")
        subprocess.run(link, cwd=self._checkout.root, check=True)
        try:
            done = subprocess.run([program], capture_output=True, timeout=_SECONDS, check=False)
        except subprocess.TimeoutExpired:
            return None
        return done.stdout if done.returncode == 0 else None
