"""`--record-held`, and the baseline that it writes."""

import json

from tests.cli.program import EXAMPLE, ProgramTest, function_named

from .repository import NO_ROOT, RMS, regressions

RECORD = ["--write-baseline", "b.json", "--record-held"]


class Held(ProgramTest):
    def guard(self, text, code):
        return self.report("check", self.write("a.c", text), "--baseline", "b.json", code=code)

    def test_what_held_is_guarded(self):
        self.metarel("check", self.write("a.c", RMS), *RECORD)
        self.guard("\n\n" + RMS.replace("float s", "double s"), 0)
        found = regressions(self.guard(NO_ROOT, 1))
        self.assertLessEqual({("level", "multiplicative.scales"), ("level", "bound.constant")}, found)

    def test_a_function_that_no_longer_runs_or_varies_fails(self):
        self.metarel("check", self.write("a.c", RMS), *RECORD)
        for old, new in [("i < n", "i <= n"), ("sqrtf(s / n)", "0 * s")]:
            self.assertTrue(regressions(self.guard(RMS.replace(old, new), 1)), new)

    def test_every_stored_law_reads_back_as_it_was(self):
        self.metarel("check", EXAMPLE, "--discover", *RECORD)
        written = self.read("b.json")
        self.assertGreater(sum("law" in entry for entry in json.loads(written)["held"]), 50)
        self.assertEqual(regressions(self.report("check", EXAMPLE, "--baseline", "b.json", "--seed", 5)), set())
        self.metarel("check", EXAMPLE, "--discover", "--write-baseline", "b.json")
        self.assertEqual(self.read("b.json"), written)

    def test_a_regression_is_accepted_or_recorded_over(self):
        for flags, has_regressions in [(RECORD[:2], True), (RECORD, False)]:
            self.metarel("check", self.write("a.c", RMS), *RECORD)
            self.metarel("check", self.write("a.c", NO_ROOT), *flags)
            self.assertEqual(bool(regressions(self.guard(NO_ROOT, 0))), has_regressions)

    def test_what_can_no_longer_be_guarded_is_named(self):
        self.metarel("check", self.write("a.c", RMS), *RECORD)
        renamed = self.guard(RMS.replace("out", "result"), 0)
        self.assertEqual(function_named(renamed, "level")["change"]["kind"], "incomparable")
        self.write("a.c", RMS.replace("level", "other"))
        self.assertIn("guards nothing", self.metarel("check", "a.c", "--baseline", "b.json").stderr)

    def test_mistakes_are_refused(self):
        self.refuses(["check", self.write("a.c", RMS), "--record-held"], "--write-baseline")
        self.metarel("check", "a.c", *RECORD)
        written = self.read("b.json")
        for old, new in [('["result",0,', '["result",9,'), ('">="', '"=>"'), ('"steps"', '"stops"')]:
            self.write("b.json", written.replace(old, new))
            self.refuses(["check", "a.c", "--baseline", "b.json"], "b.json is not a baseline")
