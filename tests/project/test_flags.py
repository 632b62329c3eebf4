"""The flags of real builds leave predictions, verdicts and mutants as they are."""

import json
import shutil
from pathlib import Path

from ..cli.program import function_named
from .project_test import ProjectTest

FIXTURES = Path(__file__).parent / "fixtures/flags"

DEBIAN = ("-g -O2 -ffile-prefix-map=/build=. -fstack-protector-strong -fstack-clash-protection "
          "-Wformat -Werror=format-security -fcf-protection -Wdate-time -D_FORTIFY_SOURCE=2")
FEDORA = ("-O2 -flto=auto -ffat-lto-objects -fexceptions -g -grecord-gcc-switches -pipe -Wall "
          "-Wp,-U_FORTIFY_SOURCE,-D_FORTIFY_SOURCE=3 -Wp,-D_GLIBCXX_ASSERTIONS "
          "-specs=/usr/lib/rpm/redhat/redhat-hardened-cc1 -fstack-protector-strong -m64 -march=x86-64 "
          "-mtune=generic -fasynchronous-unwind-tables -fstack-clash-protection -fcf-protection "
          "-mtls-dialect=gnu2 -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer")

# No flag of a set undoes another.
BUILDS = [
    DEBIAN + " -frounding-math -fwrapv -gsplit-dwarf -fvisibility=hidden -fPIC -fno-plt",
    "-ftrapping-math -fno-strict-overflow -Og -g1 -fno-builtin -march=x86-64-v2 -fno-math-errno "
    "-ffp-eval-method=extended -mretpoline-external-thunk -Xpreprocessor -fopenmp",
    "-ffp-model=strict -ftrapv -ftrivial-auto-var-init=pattern --coverage -pg",
    "-Ofast -ffast-math -ffp-contract=fast -fopenmp -flto=thin -fvirtual-function-elimination "
    "-fsanitize=address,undefined -fprofile-instr-generate -fcoverage-mapping",
]

IR_BUILDS = [
    "-frounding-math -fwrapv -fstack-protector-all -ftrivial-auto-var-init=pattern --coverage "
    "-fno-math-errno",
    "-ftrapv -fprofile-instr-generate -finstrument-functions -D_GLIBCXX_ASSERTIONS "
    "-fno-strict-float-cast-overflow -fsanitize=fuzzer-no-link",
    "-ffast-math -fsanitize=undefined,safe-stack",
]

PRAGMAS = [
    "#pragma STDC FENV_ACCESS ON\n#pragma STDC FP_CONTRACT ON",
    "#pragma float_control(precise, off)\n#define _GLIBCXX_ASSERTIONS",
]


class Comparisons:
    """Each language runs these on its own source."""

    source = None

    def setUp(self):
        super().setUp()
        shutil.copy(FIXTURES / self.source, self.folder)
        if not hasattr(type(self), "plain"):
            type(self).plain = self.results(self.source)
            for status, mutants, relations in self.plain.values():
                self.assertEqual(status, "ok")
                self.assertGreater(mutants["total"], 0)
                self.assertIn("held", [relation["verdict"] for relation in relations])

    def results(self, *arguments):
        report = self.report("mutate", "--no-cache", *arguments)
        counts = ["total", "killed", "survived", "crashed", "unchanged"]
        fields = ["id", "on", "of", "probability", "verdict", "finding", "killed"]
        return {function["name"]: (function["status"],
                                   {count: (function["mutants"] or {}).get(count) for count in counts},
                                   [{field: relation.get(field) for field in fields}
                                    for relation in function["relations"]])
                for function in report["functions"]}

    def test_flags_on_the_command_line(self):
        for flags in BUILDS:
            with self.subTest(flags):
                self.assertEqual(self.results(self.source, "--", *flags.split()), self.plain)

    def test_flags_of_a_build(self):
        command = f"cc {FEDORA} -fwrapv -fipa-pta -Xclang -load -Xclang absent.so -c {self.source}"
        self.write("compile_commands.json",
                   json.dumps([{"directory": ".", "file": self.source, "command": command}]))
        self.assertEqual(self.results("-p", "."), self.plain)

    def test_pragmas(self):
        for pragmas in PRAGMAS:
            with self.subTest(pragmas):
                header = self.write("pragmas.h", pragmas + "\n")
                self.assertEqual(self.results(self.source, "--", "-include", header), self.plain)

    def test_flags_behind_ready_made_bitcode(self):
        for flags in IR_BUILDS:
            with self.subTest(flags):
                self.tool("clang-19", "-g", "-c", "-emit-llvm", "-fno-sanitize-ignorelist",
                          *flags.split(), self.source, "-o", "built.bc")
                self.assertEqual(self.results("built.bc"), self.plain)


class InC(Comparisons, ProjectTest):
    source = "numbers.c"

    def test_freestanding(self):
        self.assertEqual(self.results(self.source, "--", "-ffreestanding"), self.plain)


class InCpp(Comparisons, ProjectTest):
    source = "numbers.cpp"


class Meaning(ProjectTest):
    def test_flags_that_change_what_the_code_means_are_kept(self):
        self.write("a.c", "double signs(double x) { return (char)255 * x; }\n"
                          "enum unit { metre };\ndouble sizes(double x) { return sizeof(enum unit) * x; }\n")
        self.computes(["a.c"], {"signs": "-x", "sizes": "4*x"})
        self.computes(["a.c", "--", "-funsigned-char", "-fshort-enums"], {"signs": "255*x", "sizes": "x"})

    def test_code_that_sets_the_rounding_mode_still_gets_it(self):
        self.write("a.c", """\
#include <fenv.h>
#include <math.h>
#pragma STDC FENV_ACCESS ON
double upwards(double x) {
  fesetround(FE_UPWARD);
  double whole = rint(0.25 + 0 * x);
  fesetround(FE_TONEAREST);
  return whole * x;
}
""")
        self.computes(["a.c"], {"upwards": "x"})

    def test_a_test_for_overflow_that_the_source_makes_stays(self):
        self.write("a.c", "double twice(double x) {\n  int big = 2000000000, sum;\n"
                          "  return __builtin_add_overflow(big, big, &sum) ? 2 * x : big / 2 + x;\n}\n")
        self.tool("clang-19", "-g", "-c", "-emit-llvm", "-fsanitize=undefined", "a.c")
        self.computes(["a.bc"], {"twice": "2*x"})

    def test_bitcode_that_a_sanitizer_has_rewritten_names_the_remedy(self):
        shutil.copy(FIXTURES / "numbers.c", self.folder)
        for sanitizer in ["address", "thread"]:
            self.tool("clang-19", "-g", "-c", "-emit-llvm", f"-fsanitize={sanitizer}",
                      "-fno-sanitize-ignorelist", "numbers.c")
            function = function_named(self.report("check", "numbers.bc", code=3), "deviation")
            self.assertEqual(function["status"], "skipped")
            self.assertIn("without -fsanitize", function["reason"])
