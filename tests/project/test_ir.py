import re

from ..cli.program import CUBE, SMALL, function_named
from .project_test import ProjectTest, caller, scaling

FORMS = {"a.ll": ["-S", "-emit-llvm"], "a.bc": ["-c", "-emit-llvm"],
         "embedded.o": ["-c", "-fembed-bitcode"], "lto.o": ["-c", "-flto"]}


def conclusions(report):
    return [(function["name"], function["file"], function["line"],
             [(r["id"], r["on"], r["predicted"], r["verdict"]) for r in function["relations"]])
            for function in report["functions"]]


class Ir(ProjectTest):
    def compile(self, source, output, *flags):
        self.tool("clang-19", self.write("a.c", source), "-o", output, *FORMS[output], *flags)
        return output

    def test_every_form_gives_the_results_of_its_source(self):
        expected = conclusions(self.report("check", self.write("a.c", SMALL), "--no-cache"))
        for form in FORMS:
            with self.subTest(form):
                report = self.report("check", self.compile(SMALL, form, "-g"), "--no-cache")
                self.assertEqual(conclusions(report), expected)

    def test_the_sizes_of_arrays_come_from_its_source(self):
        source = ("double head(const double v[static 4]) { return v[0] + v[1]; }\n"
                  "double front(int m, int n, const double v[n]) { return m * v[0]; }\n")
        inputs = [self.compile(source, "a.bc", "-g"), "a.c"]
        from_ir, from_source = (self.report("predict", name)["functions"] for name in inputs)
        self.assertEqual(from_ir, from_source)
        (self.folder / "a.c").unlink()
        self.assertNotEqual(*([function["variables"] for function in functions] for functions in
                              [from_ir, self.report("predict", "a.bc", "--no-cache")["functions"]]))

    def test_it_needs_no_source_and_links_with_other_inputs(self):
        self.compile(scaling("thrice", 3), "a.bc", "-g", "--target=x86_64-unknown-linux-gnu")
        (self.folder / "a.c").unlink()
        self.computes(["a.bc", self.write("b.c", caller("outer", "thrice"))],
                      {"thrice": "3*x", "outer": "3*x"})

    def test_a_folder_with_a_source_and_its_objects_lists_each_function_once(self):
        self.compile(CUBE, "a.ll", "-g")
        self.compile(CUBE, "a.bc")
        self.tool("gcc", "-c", "a.c")
        self.lists(["."], ["cube"])

    def test_optimised_code_runs_with_a_note(self):
        self.compile(scaling("thrice", 3), "a.bc", "-g", "-O2")
        self.computes(["a.bc"], {"thrice": "3*x"})
        self.assertIn("is optimised", self.metarel("predict", "a.bc").stderr)

    def test_without_debug_info_the_remedy_is_named(self):
        for flags in [[], ["-gline-tables-only"]]:
            cube = function_named(self.report("predict", self.compile(CUBE, "a.ll", *flags), code=3), "cube")
            self.assertEqual(cube["status"], "skipped")
            self.assertIn("-g", cube["reason"])

    def test_limited_debug_info_names_a_remedy_that_helps(self):
        self.write("a.cpp", """\
struct Point { Point(double a, double b) : x(a), y(b) {} double x, y; };
struct Segment { Point from, to; };
double dot(const Point& a, const Point& b) { return a.x * b.x + a.y * b.y; }
double width(const Segment& s) { return s.to.x - s.from.x; }
struct Handle;
double value_of(Handle* handle);
double scaled(Handle* handle, double x) { return value_of(handle) * x; }
""")
        self.tool("clang-19", "-g", "-c", "-emit-llvm", "a.cpp")
        report = self.report("check", "a.bc", code=3)
        for name in ["dot", "width"]:
            self.assertIn("-fstandalone-debug", function_named(report, name)["reason"])
        self.assertIn("null = true", function_named(report, "scaled")["reason"])
        self.tool("clang-19", "-g", "-fstandalone-debug", "-c", "-emit-llvm", "a.cpp")
        report = self.report("check", "a.bc")
        self.assertEqual([function_named(report, name)["status"] for name in ["dot", "width"]], ["ok"] * 2)

    def test_a_newer_llvm_is_named(self):
        text = self.read(self.compile(CUBE, "a.ll", "-g"))
        text = re.sub(r"clang version \d+", "clang version 23", text).replace("noundef", "captures(none)")
        message = self.error_of(self.write("a.ll", text))
        self.assertIn("LLVM 23, which is newer", message)
        self.assertIn("clang-19", message)

    def test_damage_is_an_error_and_no_crash(self):
        bitcode = (self.folder / self.compile(SMALL, "a.bc", "-g")).read_bytes()
        for name, content in [("cut.bc", bitcode[:len(bitcode) // 8 * 4]), ("text.bc", b"text"),
                              ("flipped.bc", bitcode[:200] + b"\xff" * 400 + bitcode[600:]),
                              ("text.ll", b"not IR"), ("text.o", b"text"),
                              ("invalid.ll", b"define i32 @f() {\n%a = add i32 %a, 1\nret i32 %a\n}")]:
            with self.subTest(name):
                (self.folder / name).write_bytes(content)
                self.assertRegex(self.error_of(name), "not (a )?valid|not LLVM bitcode")

    def test_a_plain_object_says_how_to_embed_bitcode(self):
        self.tool("gcc", "-c", self.write("a.c", CUBE))
        self.assertIn("-fembed-bitcode", self.error_of("a.o"))


class OtherTargets(ProjectTest):
    def assert_predicted_only(self, *arguments):
        report = self.report("check", *arguments, code=3)
        self.assertEqual([function["status"] for function in report["functions"]], ["not-run"] * 3)
        mean = function_named(report, "mean")
        self.assertIn("another target", mean["reason"])
        self.assertEqual({relation["verdict"] for relation in mean["relations"]}, {"not-run"})
        self.assertIn("additive.shifts", [relation["id"] for relation in mean["relations"]])
        self.metarel("predict", *arguments)

    def test_source(self):
        for target in ["arm-none-eabi", "aarch64-linux-gnu", "i686-linux-gnu", "riscv32", "avr"]:
            with self.subTest(target):
                self.assert_predicted_only(self.write("a.c", SMALL), "--", f"--target={target}")

    def test_source_whose_target_has_no_headers_here(self):
        self.assert_predicted_only(self.write("a.c", "#include <math.h>\n" + SMALL), "--",
                                   "--target=thumbv7em-none-eabi", "-mcpu=cortex-m4")
        self.assert_predicted_only("a.c", "--", "-m32", "-mfpmath=387")

    def test_ir(self):
        self.tool("clang-19", "--target=wasm32", "-g", "-c", "-emit-llvm", self.write("a.c", SMALL))
        self.assert_predicted_only("a.bc")

    def test_a_target_that_clang_lacks(self):
        self.assert_predicted_only(self.write("a.c", SMALL), "--", "--target=xtensa-esp32-elf", "-mlongcalls")
        self.write("a.ll", 'target triple = "xtensa-esp32-elf"\n')
        self.assertIn("xtensa-esp32-elf, a target that clang 19 lacks", self.error_of("a.ll"))
