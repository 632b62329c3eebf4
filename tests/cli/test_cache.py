import json
import subprocess

from .program import CUBE, MEAN, SMALL, TOTAL, ProgramTest


class Cache(ProgramTest):
    def hits(self, source, *flags, command="mutate"):
        """Also checks that the cache changed no result."""
        self.write("a.c", source)
        report, hits = self.report_and_hits(command, "a.c", *flags)
        self.assertEqual(report, self.report(command, "a.c", "--no-cache", *flags))
        return hits

    def entries(self):
        return sorted(self.cache.rglob("*.result"))

    def test_an_edit_redoes_the_function_and_its_callers(self):
        self.assertEqual(self.hits(SMALL), 0)
        self.assertEqual(self.hits(SMALL), 3)
        self.assertEqual(self.hits(SMALL.replace("x * x * x", "x * (x * x)")), 2)
        self.assertEqual(self.hits(SMALL.replace("sum += x[i]", "sum = x[i] + sum")), 1)

    def test_lines_follow_a_function_and_its_helper_as_they_move(self):
        self.hits(SMALL)
        self.assertEqual(self.hits("\n\n" + CUBE + "\n" + TOTAL + "\n\n\n\n" + MEAN), 3)

    def test_a_message_that_only_looks_like_a_place_is_reused(self):
        source = "#include <assert.h>\ndouble half(double x) { assert(x != x ? 1 :0); return x / 2; }\n"
        source += "double root(double x) { assert(x > 0 ? 1 :0); return x * x; }\n"
        self.hits(source, command="check")
        self.assertIn(":0", json.dumps(self.report("check", "a.c")))
        self.assertEqual(self.hits("\n\n" + source, command="check"), 2)

    def test_a_message_that_the_code_makes_from_its_line_is_not_reused(self):
        source = ("#include <stdexcept>\n#include <string>\n"
                  'double refuse(double) { throw std::runtime_error("line " + std::to_string(__LINE__)); }\n')
        for line in [3, 4]:
            self.write("a.cpp", "\n" * (line - 3) + source)
            self.assertIn(f"line {line}", self.report("check", "a.cpp", code=3)["functions"][0]["reason"])

    def test_explanations_follow_too(self):
        self.hits(SMALL, "--explain", command="predict")
        self.assertEqual(self.hits("\n\n" + SMALL, "--explain", command="predict"), 3)

    def test_declared_sizes_count(self):
        source = "#define N 3\ndouble first(const double v[N]) { return v[0] + v[1]; }\n"
        self.hits(source, command="check")
        self.assertEqual(self.hits(source.replace("3", "4"), command="check"), 0)

    def test_comments_count(self):
        self.hits(SMALL)
        self.assertEqual(self.hits(SMALL.replace("double cube", "// The cube.\ndouble cube")), 2)
        self.assertEqual(self.hits(SMALL.replace("+= x[i];", "+= x[i]; // metarel: ignore")), 1)

    def test_a_comment_silences_the_mutants_of_the_next_line(self):
        one_line = "double twice(double x) { return 2 * x; }\ndouble outer(double x) { return twice(x); }\n"
        silenced = []
        for comment in ["// Doubles.", '// metarel: ignore "replace *"', "// metarel: ignore"]:
            self.hits(comment + "\n" + "// More.\n" * 5 + one_line)
            silenced.append(self.report("mutate", "a.c")["functions"][1]["mutants"]["silenced"])
        self.assertTrue(0 == silenced[0] < silenced[1] < silenced[2], silenced)

    def test_the_seed_the_command_and_the_settings_count(self):
        self.hits(SMALL, command="check")
        self.assertEqual(self.hits(SMALL, "--seed", 1, command="check"), 0)
        self.assertEqual(self.hits(SMALL), 0)
        self.write("metarel.toml", "[function.cube]\ntolerance = 0.5\n")
        self.assertEqual(self.hits(SMALL), 2)

    def test_a_header_counts(self):
        source = '#include "power.h"\ndouble power(double x) { return POWER; }\n'
        for body in ["x * x", "x * x * x"]:
            self.write("power.h", f"#define POWER {body}\n")
            self.assertEqual(self.hits(source, command="check"), 0)

    def test_damage_is_a_miss(self):
        self.hits(SMALL, command="check")
        first, second, third = self.entries()
        content = first.read_bytes()
        third.write_bytes(content)
        first.write_bytes(content[:-9] + bytes([content[-9] ^ 1]) + content[-8:])
        second.write_bytes(second.read_bytes()[:100])
        for other in [*self.cache.rglob("*.answer"), *self.cache.rglob("*.unit")]:
            other.write_bytes(other.read_bytes()[:-1])
        self.assertEqual(self.hits(SMALL, command="check"), 0)
        self.assertEqual(self.hits(SMALL, command="check"), 3)

    def test_a_cache_that_cannot_be_written_is_no_error(self):
        self.cache.write_text("not a folder")
        self.assertEqual(self.hits(SMALL, command="check"), 0)

    def test_no_cache_writes_nothing(self):
        self.metarel("check", self.write("a.c", SMALL), "--no-cache")
        self.assertFalse(self.cache.exists())

    def test_runs_at_once_agree(self):
        expected = self.report("check", self.write("a.c", SMALL), "--no-cache")
        runs = [self.start("check", "a.c", "--json", "-", stderr=subprocess.DEVNULL) for _ in range(3)]
        self.assertEqual([json.loads(run.communicate()[0]) for run in runs], [expected] * 3)
        self.assertEqual(self.report_and_hits("check", "a.c"), (expected, 3))

    def test_it_lies_in_the_user_s_folder_for_caches(self):
        del self.environment["METAREL_CACHE_DIR"]
        self.environment["XDG_CACHE_HOME"] = str(self.cache)
        self.metarel("predict", self.write("a.c", SMALL))
        self.assertEqual(len(list((self.cache / "metarel").rglob("*.result"))), 3)

    def test_its_size_is_bounded(self):
        self.environment["METAREL_CACHE_SIZE"] = "1"
        self.write("a.c", "".join(CUBE.replace("cube", f"cube{i}") for i in range(500)))
        self.metarel("predict", "a.c")
        self.assertTrue(0 < len(self.entries()) < 500)
        self.assertLess(sum(entry.stat().st_size for entry in self.cache.glob("*/*")), 1.25 * 2**20)


class Compilations(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("a.c", '#include "gain.h"\ndouble scaled(double x) { return GAIN * x; }\n')
        self.write("b.c", CUBE)
        self.write("far/gain.h", "#define GAIN 2\n")
        self.count_compilations()

    def compilations(self, *flags, code=0):
        """Also checks that the cache changed no result."""
        arguments = ["a.c", "b.c", *flags, "--", "-Inear", "-Ifar"]
        expected = self.report("mutate", "--no-cache", *arguments, code=code)
        self.write("calls", "")
        self.assertEqual(self.report("mutate", *arguments, code=code), expected)
        return len(self.read("calls"))

    def test_only_what_read_a_changed_file_is_compiled_again(self):
        self.assertEqual([self.compilations(), self.compilations()], [2, 0])
        self.write("far/gain.h", "#define GAIN 3\n")
        self.assertEqual(self.compilations(), 1)
        self.write("far/gain.h", "#define GAIN 2\n")
        self.assertEqual(self.compilations(), 0)

    def test_a_new_header_that_comes_first_counts(self):
        self.compilations()
        for number, header in enumerate(["near/gain.h", "gain.h"]):
            self.write(header, f"#define GAIN {number + 5}\n")
            self.assertGreater(self.compilations(), 0)

    def test_a_new_input_spoils_nothing(self):
        self.compilations()
        self.assertEqual(self.compilations(self.write("c.c", TOTAL)), 1)

    def test_an_error_is_kept_until_its_cause_has_gone(self):
        self.write("b.c", '#include "later.h"\n' + CUBE)
        self.compilations(code=2)
        self.assertEqual(self.compilations(code=2), 0)
        self.write("later.h", "")
        self.assertEqual(self.compilations(), 1)

    def test_a_callee_in_another_file_counts(self):
        self.write("a.c", "double cube(double);\ndouble sixth(double x) { return cube(x * x); }\n")
        self.compilations()
        self.write("b.c", CUBE.replace("x * x * x", "x * (x * x)"))
        self.assertEqual(self.compilations(), 1)
