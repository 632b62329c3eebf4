import os

from ..cli.program import CUBE, SMALL, function_named
from .project_test import ProjectTest, scaling


class Sources(ProjectTest):
    def test_every_function_of_c_is_listed_with_its_line(self):
        self.write("a.c", "#include <math.h>\n#include <stdlib.h>\n"
                   + scaling("exported", 2) + scaling("unused", 3, "static ")
                   + scaling("small", 4, "static inline ") + scaling("bare", 5, "inline ")
                   + "double old(x) double x; { return 6 * x; }\n"
                   + "#define MAKE(name) static double name(double x) { return 7 * x; }\nMAKE(made)\n")
        report = self.computes(["a.c"], {"exported": "2*x", "unused": "3*x", "small": "4*x",
                                         "bare": "5*x", "old": "6*x", "made": "7*x"})
        self.assertEqual([function["line"] for function in report["functions"]], [3, 4, 5, 6, 7, 9])
        self.lists(["a.c"], ["exported", "unused", "small", "bare", "old", "made"])

    def test_a_local_name_ends_with_its_scope(self):
        self.write("a.c", """\
static const double k = 2;
typedef double real;
double hides(double x) { double k = 3; int real = 1; return k * x * real; }
double sees(real x) { return k * x; }
double nests(double x) { double s = 4; { double s = 5; (void)s; } return s * x; }
""")
        self.computes(["a.c"], {"hides": "3*x", "sees": "2*x", "nests": "4*x"})

    def test_a_file_may_end_in_any_way(self):
        endings = ["", "// no newline", ";", "struct s { int a; };", "#include <math.h>",
                   "#define END }\nvoid last(void) { END", "#if 0\n{\n#endif", "#pragma pack(1)"]
        for extension in ("c", "cpp"):
            for ending in endings:
                with self.subTest(extension=extension, ending=ending):
                    self.write(f"a.{extension}", scaling("twice", 2) + ending)
                    self.computes([f"a.{extension}", "--function", "twice"], {"twice": "2*x"})

    def test_cpp_names_are_qualified_and_what_the_compiler_makes_is_left_out(self):
        self.write("a.cpp", """\
#include <cmath>
namespace geo { inline namespace v1 {
double twice(double x) { return [x] { return 2 * x; }(); }
float twice(float x) { return 2 * x; }
struct Circle { static double area(double r) { return 3 * r * r; } };
}}
namespace { double hidden(double x) { return std::abs(x); } }
constexpr double half(double x) { return x / 2; }
extern "C" double plain(double x) { return x; }
static const double start = std::exp(plain(1));
""")
        self.lists(["a.cpp"], ["geo::twice", "geo::twice", "geo::Circle::area", "hidden", "half",
                               "plain"])

    def test_the_standard_is_found_without_a_flag(self):
        self.write("new.cpp", "double newer(auto x);\nconsteval int two() { return 2; }\n"
                              "double twenty(double x) { return two() * x; }\n")
        self.write("old.cpp", "double seventeen(double concept) { return concept; }\n")
        self.write("old.c", "triple(x) { return 3 * x; }\n")
        self.lists(["new.cpp", "old.cpp", "old.c"], ["twenty", "seventeen", "triple"])

    def test_compiler_arguments_reach_the_compiler(self):
        self.write("include/factor.h", "#define FACTOR (BASE + 1)\n")
        self.write("a.c", '#include "factor.h"\n' + scaling("scaled", "FACTOR"))
        self.assertIn("-Iinclude", self.error_of("a.c"))
        self.computes(["a.c", "--", "-Iinclude", "-D", "BASE=2", "-O3", "-ffast-math", "-Werror",
                       "-MD", "-o", "a.o"], {"scaled": "3*x"})
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.c", "formulas.toml", "include"])

    def test_the_fingerprint_follows_macros_but_not_paths(self):
        self.write("a.c", CUBE)
        third, half, here, there = (self.report("predict", "a.c", "--", f"-DX={value}")["fingerprint"]
                                    for value in ["1/3", "1/2", '"/here"', '"/there"'])
        self.assertNotEqual(third, half)
        self.assertEqual(here, there)

    def test_one_list_of_flags_serves_both_languages(self):
        self.lists([self.write("a.c", CUBE), self.write("b.cpp", scaling("twice", 2)), "--",
                    "-std=c99", "-std=c++14"], ["cube", "twice"])

    def test_another_extension_needs_its_language(self):
        self.assertIn("-x c", self.error_of(self.write("a.txt", CUBE)))
        self.lists(["a.txt", "--", "-x", "c"], ["cube"])

    def test_names_are_never_read_by_a_shell_or_as_flags(self):
        names = ["my dir/größe 1.c", "$(touch x);'a'.c", "./-o.c", "./@a.c"]
        for index, name in enumerate(names):
            self.write(name, scaling(f"f{index}", 2))
        report = self.lists(names, ["f0", "f1", "f2", "f3"])
        self.assertEqual(function_named(report, "f0")["file"], names[0])
        self.assertFalse((self.folder / "x").exists())

    def test_a_byte_order_mark_and_returns_change_nothing(self):
        plain = self.report("predict", self.write("a.c", SMALL))["functions"]
        self.write("a.c", "\ufeff" + SMALL.replace("\n", "\r\n"))
        self.assertEqual(self.report("predict", "a.c")["functions"], plain)

    def test_openmp_and_quadmath_use_the_headers_of_gcc(self):
        self.write("a.c", "#include <omp.h>\n#include <quadmath.h>\n"
                          "double thrice(double x) {\n  double sum = 0;\n"
                          "#pragma omp parallel for reduction(+ : sum)\n"
                          "  for (int i = 0; i < 3; i++) sum += x;\n  return sum;\n}\n")
        self.computes(["a.c", "--", "-fopenmp"], {"thrice": "3*x"})


class Comments(ProjectTest):
    # Only a comment says what it is meant to be, and so makes its start from 0 a suspect.
    BODY = "(const double *x, int n) {\n  double m = 0;\n" \
           "  for (int i = 0; i < n; i++) if (x[i] > m) m = x[i];\n  return m;\n}\n"

    def suspects(self, heads, line_end="\n"):
        for index, head in enumerate(heads):
            self.write(f"{index}.c", f"{head}double f{self.BODY}".replace("\n", line_end))
        report = self.report("check", ".", code=1)
        return [any(relation["finding"] == "suspect" for relation in function["relations"])
                for function in report["functions"]]

    def test_no_other_comment_or_pragma_hides_the_one_that_documents(self):
        doc = "/** The largest value. */"
        heads = ["", f"{doc}\n\n// NOLINTNEXTLINE\n", f"{doc}\n", f"{doc}\n// NOLINTNEXTLINE\n",
                 f"{doc}\n// metarel: group maxima\n", f"{doc} // NOLINT\n",
                 "/// The largest value.\n/* cppcheck-suppress unusedFunction */\n",
                 "/*\n * The largest value.\n */\nextern\n// NOLINTNEXTLINE\n",
                 f"{doc}\n#pragma omp declare simd\n"]
        self.assertEqual(self.suspects(heads), [False, False] + [True] * 7)

    def test_one_that_is_switched_off_or_within_a_string_is_none(self):
        heads = ["// The largest value.\n", "#if 0\n// The largest value.\n#endif\n",
                 'static const char *text = "\\\n// The largest value.";\n']
        self.assertEqual(self.suspects(heads), [True, False, False])

    def test_ir_takes_them_from_its_source(self):
        self.tool("clang-19", "-g", "-c", "-emit-llvm", self.write("a.c", f"// The largest value.\ndouble f{self.BODY}"))
        self.report("check", "a.bc", code=1)
        (self.folder / "a.c").unlink()
        self.report("check", "a.bc", code=0)

    def test_a_return_alone_ends_a_line(self):
        heads = ["#include <math.h>\n", "// The largest value.\n", "// The largest value.\nstatic\n"]
        self.assertEqual(self.suspects(heads, "\r"), [False, True, True])

    def test_line_ends_do_not_change_what_is_mutated(self):
        text = ("// metarel: ignore\n" + scaling("twice", 2)
                + "double dot(const double a[3], const double b[3]) {\n"
                  "  double sum = 0; // metarel: ignore\n"
                  "  for (int i = 0; i < 3; i++) sum += a[i] * b[i];\n  return sum;\n}\n")
        totals = [[function["mutants"] for function in
                   self.report("mutate", "--no-cache", self.write("a.c", source))["functions"]]
                  for source in [text, "\ufeff" + text.replace("\n", "\r"), text.replace("metarel", "x")]]
        self.assertEqual(totals[0], totals[1])
        self.assertNotEqual(totals[0], totals[2])


class Folders(ProjectTest):
    def test_a_folder_is_searched_but_not_its_hidden_and_build_folders(self):
        for index, name in enumerate(["a.c", "deep/er/b.cpp", "c.h", ".git/d.c", "out/e.c"]):
            self.write(f"src/{name}", scaling(f"f{index}", 2, "static "))
        self.write("src/out/CMakeCache.txt", "")
        self.write("src/mesh.obj", "v 0 0 0\n")
        (self.folder / "src/loop").symlink_to(".")
        self.lists(["src"], ["f0", "f1", "f2"])

    def test_a_file_that_is_named_twice_counts_once(self):
        self.write("src/a.c", CUBE)
        (self.folder / "link.c").symlink_to("src/a.c")
        self.lists(["src", "src/a.c", "./src/../src/a.c", "link.c"], ["cube"])

    def test_headers_among_the_inputs_are_found_without_a_flag(self):
        self.write("include/lib/factor.h", '#include "base.h"\n#define FACTOR (BASE + 1)\n')
        self.write("config/base.h", "#define BASE 2\n")
        self.write("src/a.c", "#include <lib/factor.h>\n" + scaling("scaled", "FACTOR"))
        self.computes(["."], {"scaled": "3*x"})
        self.write("other/base.h", "#define BASE 5\n")
        self.assertIn("'base.h' file not found", self.report("predict", ".", code=2)["errors"][0]["message"])

    def test_a_source_that_another_includes_need_not_compile_alone(self):
        self.write("src/part.c", "real twice(real x) { return 2 * x; }\n")
        self.write("src/whole.c", 'typedef double real;\n#include "part.c"\n')
        self.assertEqual(self.lists(["src"], ["twice"])["functions"][0]["file"], "src/part.c")

    def test_nothing_to_analyse_is_no_success(self):
        self.write("docs/notes.txt", "")
        self.refuses(["predict", "docs"], "holds no C or C++", code=3)
        self.refuses(["predict", self.write("empty.c", "")], "no function", code=3)


class Headers(ProjectTest):
    def test_inline_functions_of_a_named_header_run(self):
        self.write("c.h", scaling("in_c", 2, "static inline "))
        self.write("cpp.h", "namespace n {\n" + scaling("in_cpp", 3, "inline ") + "}\n")
        self.write("plain.h", "inline double by_reference(const double& x) { return 4 * x; }\n")
        self.computes(["c.h", "cpp.h", "plain.h"],
                      {"in_c": "2*x", "n::in_cpp": "3*x", "by_reference": "4*x"})

    def test_a_header_may_count_on_its_includer_for_the_standard_headers(self):
        self.write("c.h", "static inline double in_c(double x) { size_t n = 2; return n * x; }\n")
        self.write("cpp.hpp", "template <class T> T in_cpp(T x) { return isfinite(x) ? 3 * x : 0; }\n")
        self.computes(["c.h", "cpp.hpp", "--instantiate", "in_cpp<double>"], {"in_c": "2*x", "in_cpp": "3*x"})

    def test_a_header_that_two_sources_include_is_listed_once(self):
        self.write("src/shared.h", scaling("shared", 2, "static inline "))
        for name in "ab":
            self.write(f"src/{name}.c",
                       f'#include "shared.h"\ndouble {name}(double x) {{ return shared(x); }}\n')
        self.lists(["src"], ["a", "b", "shared"])

    def test_the_inline_of_c_may_hide_in_a_macro(self):
        self.write("lib/config.h", "#define API inline\n")
        self.write("lib/scale.h", '#include "config.h"\n' + scaling("used", 2, "API ")
                   + scaling("unused", 3, "API "))
        for name in "ab":
            self.write(f"{name}.c", f'#include "lib/scale.h"\ndouble {name}(double x) {{ return used(x); }}\n')
        self.computes(["."], {"a": "2*x", "b": "2*x", "used": "2*x", "unused": "3*x"})

    def test_a_macro_for_inline_alone_costs_no_second_compilation(self):
        self.write("config.h", "#define API inline\n#define P(list) list\ndouble cube P((double));\n")
        self.write("a.c", '#include "config.h"\n' + CUBE)
        self.lists(["."], ["cube"])
        self.assertEqual(self.compilations_of("."), 1)

    def test_functions_that_only_macros_show_cost_no_second_compilation(self):
        self.write("config.h", "#define API inline\n#define NAME(end) thr##end\n")
        for name in ["a.c", "a.cpp"]:
            self.write(name, '#include "config.h"\n' + scaling("NAME(ice)", 3, "API "))
            self.computes([name], {"thrice": "3*x"})
            self.assertEqual(self.compilations_of(name), 1)

    def test_unused_functions_come_from_whichever_source_includes_them(self):
        self.write("src/extra.hpp", "struct Extra {\n  Extra(double a) : v(a) {}\n  double v;\n};\n"
                   + scaling("unused", 4, "inline "))
        self.write("src/a.cpp", scaling("a", 2))
        self.write("src/b.cpp", '#include "extra.hpp"\n' + scaling("b", 3, "static "))
        self.lists(["src"], ["a", "b", "Extra::Extra", "unused"])

    def test_an_unused_function_that_needs_another_processor_costs_only_a_note(self):
        self.write("a.c", CUBE + '__attribute__((target("avx"), always_inline)) static void wide(void) {}\n'
                                 "static void unused(void) { wide(); }\n")
        self.lists(["a.c"], ["cube"])
        self.assertIn("cannot emit the unused functions of a.c", self.metarel("predict", "a.c").stderr)

    def test_a_system_header_counts_only_where_it_is_named(self):
        self.write("system/lib.h", scaling("theirs", 2, "static inline "))
        self.write("a.c", "#include <lib.h>\ndouble ours(double x) { return theirs(x); }\n")
        self.lists(["a.c", "--", "-isystem", "system"], ["ours"])
        self.lists(["a.c", "system/lib.h", "--", "-isystem", "system"], ["ours", "theirs"])

    def test_a_header_that_only_includes_stands_for_its_folder(self):
        self.write("lib/part/one.h", scaling("one", 2, "static inline "))
        self.write("lib/all.h", '#include <stdlib.h>\n#include "part/one.h"\n')
        self.lists(["lib/all.h"], ["one"])

    def test_a_header_of_declarations_asks_for_the_sources(self):
        self.refuses(["predict", self.write("a.h", "double f(double);\n")], "Name the sources", code=3)


class Mistakes(ProjectTest):
    def test_the_other_inputs_are_still_analysed(self):
        self.write("stats.c", CUBE)
        self.write("bad.c", "double f(double x) {\n  return y;\n}\n")
        report = self.lists(["bad.c", "stat.c", "stats.c"], ["cube"], code=2)
        bad, missing = report["errors"]
        self.assertEqual((bad["file"], missing["file"]), ("bad.c", "stat.c"))
        self.assertIn("bad.c:2:10: error: use of undeclared identifier 'y'", bad["message"])
        self.assertIn('Did you mean "stats.c"?', missing["message"])

    def test_an_error_in_cpp_is_that_of_the_code(self):
        self.assertIn("undeclared identifier 'y'",
                      self.error_of(self.write("a.cpp", "double f() { return y; }\n")))

    def test_a_statement_outside_a_function_is_an_error(self):
        self.assertIn("a.cpp:2:1: error", self.error_of(self.write("a.cpp", "double x;\nx = 3;\n" + CUBE)))

    def test_a_pipe_and_a_huge_file_are_refused_unread(self):
        os.mkfifo(self.folder / "pipe.c")
        self.assertIn("pipe", self.error_of("pipe.c"))
        with open(self.folder / "huge.c", "wb") as file:
            file.truncate(65 << 20)
        self.assertIn("64 MiB", self.error_of("huge.c"))

    def test_a_missing_compiler_is_named(self):
        self.environment["METAREL_CLANG"] = "no-such-clang"
        self.refuses(["predict", self.write("a.c", CUBE)], "no-such-clang", "Install clang-19")
