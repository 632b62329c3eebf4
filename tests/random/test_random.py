"""Random code is judged by its distributions."""

import shutil
from pathlib import Path

from tests.cli.program import ROOT, function_named, relation_of
from tests.monitor.monitor_test import MonitorTest, suspects_in

FIXTURES = Path(__file__).parent / "fixtures"
SAMPLER = ROOT / "examples/sampler/sampler.c"


class RandomCode(MonitorTest):
    def test_the_worked_example_over_twenty_seeds(self):
        for seed in range(20):
            report = self.report("check", SAMPLER, "--no-laws", "--seed", seed, code=1)
            self.assertEqual(relation_of(report, "pick_fair", "permutative.same")["verdict"], "held")
            biased = relation_of(report, "pick_rounded", "permutative.same")
            self.assertEqual(biased["verdict"], "violated")
            self.assertGreater(biased["effect"]["distance"], 0.05)
            self.assertLess(biased["effect"]["p_value"], 1e-6)
            self.assertEqual(suspects_in(report), {"pick_rounded"})

    def test_each_source_of_randomness_is_recognised_and_one_seed_gives_one_answer(self):
        arguments = [FIXTURES, "--no-laws", "--no-cache"]
        report = self.report("check", *arguments)
        for name in ("bootstrap_mean", "shuffle", "pick_seeded", "given", "kept", "from_device", "seeded"):
            with self.subTest(name):
                self.assertEqual(relation_of(report, name, "permutative.same")["verdict"], "held")
                self.assertIn("effect", relation_of(report, name, "permutative.same"))
                self.assertEqual(relation_of(report, name, "additive.same")["verdict"], "violated")
        for name in ("uniform", "normal"):
            self.assertEqual(relation_of(report, name, "multiplicative.scales")["verdict"], "held")
        self.assertNotIn("effect", relation_of(report, "largest_from_anywhere", "permutative.same"))
        self.assertEqual(self.report("check", *arguments, "--jobs", 1)["functions"], report["functions"])

    def test_mutants_that_only_bias_it_are_killed(self):
        report = self.report("mutate", FIXTURES / "generators.c", "-f", "shuffle", "--no-laws")
        self.assertGreater(relation_of(report, "shuffle", "permutative.same")["killed"], 0)
        self.assertEqual(function_named(report, "shuffle")["mutants"]["survived"], 0)

    def test_exported_tests_pass_and_catch_a_bias(self):
        shutil.copy(SAMPLER, self.folder)
        self.metarel("export", "sampler.c", "-f", "pick_fair", "--no-discover", "--no-laws", "-o", "tests.cpp")
        self.run_exported("tests.cpp", "sampler.c")
        self.write("sampler.c", self.read("sampler.c").replace("drand48() * count", "drand48() * (count - 0.5)"))
        self.assertIn("FAILED  ] pick_fair.PermutativeSame", self.run_exported("tests.cpp", "sampler.c", code=1))
