"""Installs the build into a scratch prefix, and uses only what is there."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from ..cli.program import FAULTY_MAXIMUM, ROOT, SMALL, ProgramTest

BUILD = os.environ.get("METAREL_BUILD", str(ROOT / "build"))


class InstalledTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="metarel prefix ")
        cls.addClassCleanup(scratch.cleanup)
        cls.prefix = Path(scratch.name)
        subprocess.run(["cmake", "--install", BUILD, "--prefix", cls.prefix], check=True,
                       stdout=subprocess.DEVNULL)

    def setUp(self):
        super().setUp()
        self.environment["PATH"] = f"{self.prefix}/bin:{os.environ['PATH']}"
        self.environment["HOME"] = str(self.temporary)

    def tool(self, *command, code=0):
        run = subprocess.run(command, cwd=self.folder, env=self.environment, capture_output=True,
                             text=True, stdin=subprocess.DEVNULL)
        self.assertEqual(run.returncode, code, run.stdout[-3000:] + run.stderr[-3000:])
        self.errors = run.stderr
        return run.stdout


class Files(InstalledTest):
    def flags_of_commands(self):
        commands = re.findall(r"^  ([a-z]+)   ", self.tool("metarel", "--help"), re.M)
        self.assertIn("mutate", commands)
        return {command: set(",".join(re.findall(r"^  (-\S+)", self.tool("metarel", command, "-h"), re.M)).split(","))
                for command in commands}

    def in_bash(self, line):
        script = ('source "$0"; COMP_WORDS=("$@"); _metarel metarel "${@: -1}" "${@: -2:1}"; '
                  'echo "${COMPREPLY[@]}"')
        completion = self.prefix / "share/bash-completion/completions/metarel"
        return set(self.tool("bash", "-c", script, completion, *line.split(" ")).split())

    def in_fish(self, line):
        completion = self.prefix / "share/fish/vendor_completions.d/metarel.fish"
        offered = self.tool("fish", "-Nc", "source $argv[1]; complete -C $argv[2]", completion, line)
        return {row.split("\t")[0] for row in offered.splitlines()}

    def in_zsh(self, line):
        """Types the line and a tab at a terminal, and records what completion is offered."""
        self.write(".zshrc", f"fpath=('{self.prefix}/share/zsh/site-functions' $fpath)\n" + """\
autoload compinit && compinit -u -D
compadd() {
  if [[ ${@[1,(i)(-|--)]} != *-(O|A|D)\\ * ]]; then
    local -a hits; builtin compadd -O hits "$@"; print -rl -- $hits >> offered
  fi
  builtin compadd "$@"
}
finish() { print done-$((6 * 7)) }
comppostfuncs=(finish)
""")
        self.write("offered", "")
        self.tool("timeout", "60", "zsh", "-fc", "zmodload zsh/zpty; zpty shell ZDOTDIR=. zsh -i; "
                  "zpty -wn shell $0$'\\t'; zpty -r shell screen '*done-42*'; zpty -d shell", line)
        return set(self.read("offered").split())

    def test_each_shell_completes_the_real_commands_flags_and_values(self):
        flags = self.flags_of_commands()
        for complete in [self.in_bash, self.in_fish, self.in_zsh]:
            with self.subTest(complete.__name__):
                self.assertEqual({word for word in complete("metarel ") if word[0] != "-"}, set(flags))
                for command in ["predict", "mutate", "train"]:
                    self.assertEqual(complete(f"metarel {command} -"), flags[command])
                self.assertEqual(complete("metarel graph a.c --format "), {"dot", "json", "svg"})
                self.assertEqual(complete("metarel evaluate --kernel g"), {"graphlet"})

    def test_the_man_page_has_every_command_and_flag(self):
        page = self.tool("man", "--warnings", "-M", self.prefix / "share/man", "metarel")
        self.assertEqual(self.errors, "")
        words = set(re.split(r"[\s,]+", page))
        for command, flags in self.flags_of_commands().items():
            self.assertIn(f"metarel {command} [OPTIONS]", page)
            self.assertEqual(flags - words, set())

    def test_opt_loads_the_plugin(self):
        (plugin,) = self.prefix.glob("lib*/**/metarel/metarel_plugin.so")
        self.tool("clang-19", "-g", "-S", "-emit-llvm", self.write("a.c", SMALL))
        self.assertIn("graph of mean", self.tool("opt-19", f"-load-pass-plugin={plugin}", "-disable-output",
                                                 "-passes=print<metarel-normalised-graph>", "a.ll"))


class AddTests(InstalledTest):
    def configure(self, code=0):
        self.tool("cmake", "-B", "out", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.prefix}", code=code)

    def ctest(self, code=0):
        return self.tool("ctest", "--test-dir", "out", "--verbose", "--no-tests=error", code=code)

    def test_the_example_passes_until_a_fault_is_planted(self):
        shutil.copytree(self.prefix / "share/doc/metarel/examples/project", self.folder, dirs_exist_ok=True)
        self.configure()
        self.assertIn("0 tests failed out of 2", self.ctest())
        self.write("src/level.c", self.read("src/level.c").replace("n) / n)", "n) / (n + 1))"))
        self.assertIn("compositional.same", self.ctest(code=8))

        # What the workflow runs leaves its findings for the upload.
        step = re.search(r"name: Check\n +run: \|\n((?: {10}.*\n)+)", self.read("github-workflow.yml"))[1]
        self.tool("sh", "-ec", step, code=1)
        results = json.loads(self.read("metarel.sarif"))["runs"][0]["results"]
        self.assertIn("src/level.c", [result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
                                      for result in results])

    def test_since_guards_what_no_setting_requires(self):
        shutil.copytree(self.prefix / "share/doc/metarel/examples/project", self.folder, dirs_exist_ok=True)
        (self.folder / "metarel.toml").unlink()
        for words in (["init", "-q"], ["add", "."], ["-c", "user.name=a", "-c", "user.email=a@example.org", "commit", "-qm", "a"]):
            self.tool("git", *words)
        self.tool("cmake", "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.prefix}", "-DMETAREL_SINCE=HEAD")
        self.assertIn("No function has changed", self.tool("ctest", "--test-dir", "build", "--verbose"))
        self.write("src/sums.c", self.read("src/sums.c").replace("x[i] * x[i]", "x[i] * x[0]"))
        self.assertIn("regression: energy", self.tool("ctest", "--test-dir", "build", "--verbose", code=8))
        step = re.search(r"metarel check .*--since.*", self.read("github-workflow.yml"))[0]
        self.assertIn("regression: energy", self.tool("sh", "-ec", f"BASE=HEAD; {step}", code=1))

    def test_calls_reach_other_targets_and_headers_get_their_flags(self):
        self.tool("gcc", "-shared", "-fPIC", self.write("k.c", "double k(void) { return 2; }"), "-o", "libk.so")
        self.write("base/base.c", "double k(void);\ndouble base(double x) { return k() * FACTOR * x; }\n")
        self.write("base/CMakeLists.txt", """\
add_library(k SHARED IMPORTED GLOBAL)
set_property(TARGET k PROPERTY IMPORTED_LOCATION ${CMAKE_SOURCE_DIR}/libk.so)
add_library(base base.c)
add_library(own::base ALIAS base)
target_compile_definitions(base PRIVATE FACTOR=3)
target_link_libraries(base PRIVATE k)
""")
        self.write("my top.c", "double base(double);\ndouble top(double x) { return base(x); }\n")
        self.write("far/away.h", "#define AWAY 2\n")
        self.write("only.h", "#include <away.h>\nstatic inline double only(double x) { return AWAY * N * x; }\n")
        self.write("metarel.toml", '[[relation]]\nid = "six"\nfunction = "*"\nholds = "f(x) == 6 * x"\n')
        self.write("CMakeLists.txt", """\
cmake_minimum_required(VERSION 3.20)
project(sample C)
enable_testing()
find_package(metarel 0.1 REQUIRED)
add_subdirectory(base)
find_library(maths m)
add_library(top "my top.c" notes.txt)
target_link_libraries(top PRIVATE own::base ${maths} -pthread)
metarel_add_tests(top ARGS --json top.json)
add_library(only INTERFACE)
target_include_directories(only INTERFACE far)
target_compile_definitions(only INTERFACE N=3)
metarel_add_tests(only SOURCES only.h ARGS --json only.json)
""")
        self.write("notes.txt", "")
        self.configure()
        self.ctest()
        for name in ["top", "only"]:
            (function,) = json.loads(self.read(f"{name}.json"))["functions"]
            self.assertIn(("six", "held"), [(r["id"], r["verdict"]) for r in function["relations"]])

    def test_libraries_are_found_however_the_linker_is_told_of_them(self):
        ways = """\
target_link_libraries(top PRIVATE -L${far}/a -la "-L ${far}/b -l b" k d e -l:libf.so g h middle)
target_link_libraries(top PRIVATE -Wl,-rpath,${far}/a,-L,${far}/k -L../far/d)
target_link_options(top PRIVATE "SHELL:-L ${far}/e" LINKER:--library-path=${far}/f -Wl,-z,now)
set_property(TARGET top PROPERTY LINK_FLAGS "-L${far}/g")
string(APPEND CMAKE_SHARED_LINKER_FLAGS " -L${far}/h")
add_library(middle STATIC middle.c)
target_link_directories(middle PUBLIC ${far}/i)
target_link_libraries(middle PRIVATE i "$<$<NOT:$<CONFIG:Odd>>:-L${far}/j;$<$<BOOL:1>:j>>" $<$<CONFIG:Odd>:absent>)
"""
        names = "abdefghijk"
        self.tool("gcc", "-c", "-fPIC", self.write("one.c", "double one(void) { return 1; }"))
        for name in names:
            (self.folder / "far" / name).mkdir(parents=True)
            self.tool("objcopy", "--redefine-sym", f"one={name}", "one.o", "named.o")
            self.tool("ld", "-shared", "named.o", "-o", f"far/{name}/lib{name}.so")
        self.write("middle.c", "int middle;\n")
        self.write("top.c", "".join(f"double {name}(void);\n" for name in names) +
                   f"double top(double x) {{ return ({'() + '.join(names)}()) * x; }}\n")
        self.write("metarel.toml", '[[relation]]\nid = "ten"\nfunction = "top"\nholds = "f(x) == 10 * x"\n')
        self.write("CMakeLists.txt", f"""\
cmake_minimum_required(VERSION 3.20)
project(sample C)
enable_testing()
find_package(metarel REQUIRED)
set(far ${{CMAKE_SOURCE_DIR}}/far)
add_library(top SHARED top.c)
{ways}metarel_add_tests(top)
""")
        self.configure()
        self.tool("cmake", "--build", "out")
        self.assertRegex(self.ctest(), r"held .* ten ")


class ShardsTest(InstalledTest):
    """The tests of a script that runs shards."""

    def shards(self, *arguments, code=0):
        return self.tool(self.prefix / "share/metarel" / self.script, *arguments, code=code)

    def assert_equals_one_run(self):
        inputs = [self.write("my {}/a 'b'.c", SMALL), self.write("b.c", FAULTY_MAXIMUM.replace("= 0;", "= ZERO;")),
                  "--no-cache", "--", "-DZERO=(1 - 1)"]
        self.write("metarel.toml", '[function.maximum]\nrequire = "additive.shifts"\n')
        whole = self.tool("metarel", "mutate", "--json", "whole.json", *inputs, code=1)
        self.assertEqual(self.shards("3%2", "my out", "mutate", *inputs, code=1), whole)
        self.assertEqual(self.read("my out/report.json"), self.read("whole.json"))
        self.assertEqual(sorted(os.listdir(self.folder / "my out")), ["report.html", "report.json"])
        self.tool("metarel", "label", "-o", "whole", *inputs)
        self.shards("2", "out", "label", *inputs)
        self.assertEqual(self.read("out/corpus/labels.csv"), self.read("whole/labels.csv"))
        self.shards("2", "my out", "check", "b.c", "--no-such-flag", code=2)


class GnuParallel(ShardsTest):
    script = "parallel.sh"

    def test_it_gives_the_results_of_one_run(self):
        self.assert_equals_one_run()
