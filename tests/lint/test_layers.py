"""Runs scripts/layers.py on small trees, whose layers are low and high."""

import sys

from tests.cli.program import ROOT, ProgramTest


class Layers(ProgramTest):
    def lint(self, includes, code):
        """`includes` gives the headers that each file includes."""
        self.write("CMakeLists.txt", "set(layers\n  low\n  high)\n")
        for headers in includes.values():
            for header in headers:
                self.write(header, "")
        for file, headers in includes.items():
            self.write(file, "".join(f'#include "{header}"\n' for header in headers))
        return self.tool(sys.executable, ROOT / "scripts/layers.py", self.folder, code=code)

    def test_includes_in_one_direction_pass(self):
        includes = {"high/top.cpp": ["high/a/a.h", "high/top.h", "low/low.h"],
                    "high/a/a.h": ["high/b/b.h", "low/part/part.h"]}
        self.assertEqual(self.lint(includes, 0), "layers: clean\n")

    def test_a_later_layer_is_refused(self):
        self.assertIn("low/part/a.cpp:2: includes high/b.h, but high/ is not a layer before low/",
                      self.lint({"low/part/a.cpp": ["low/a.h", "high/b.h"]}, 1))

    def test_a_folder_that_is_no_layer_is_refused(self):
        self.assertIn("tests/ is not a layer", self.lint({"high/a.cpp": ["tests/help.h"]}, 1))

    def test_other_spellings_are_followed(self):
        self.write("low/a.cpp", '#include <vector>\n#include "../high/b.h"\n # include <high/b.h>\n')
        output = self.lint({"high/b.h": []}, 1)
        self.assertIn("low/a.cpp:2: includes high/b.h", output)
        self.assertIn("low/a.cpp:3: includes high/b.h", output)

    def test_a_cycle_of_three_subfolders_is_shown_with_its_includes(self):
        includes = {"low/a/a.cpp": ["low/b/b.h"], "low/b/b.cpp": ["low/c/c.h"],
                    "low/c/c.cpp": ["low/a/a.h"]}
        output = self.lint(includes, 1)
        self.assertEqual(output.count("A cycle"), 1)
        for file, (header,) in includes.items():
            self.assertIn(f"{file}:1: includes {header}", output)

    def test_a_subfolder_counts_with_all_below_it(self):
        includes = {"low/a/x/x.cpp": ["low/b/b.h"], "low/b/b.cpp": ["low/a/y/y.h"]}
        self.assertRegex(self.lint(includes, 1), "low/a -> low/b|low/b -> low/a")

    def test_a_folders_own_files_are_one_part(self):
        includes = {"low/a/top.cpp": ["low/a/x/x.h"], "low/a/x/x.cpp": ["low/a/shared.h"]}
        self.assertIn("low/a/* -> low/a/x", self.lint(includes, 1))
