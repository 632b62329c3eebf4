"""Correct functions that are hard to call, or whose results are hard to read."""

from pathlib import Path

from tests.cli.program import ProgramTest, function_named, relation_of

FIXTURES = Path(__file__).parent / "fixtures" / "calling"


def verdicts_of(report, name):
    return [(r["id"], r["verdict"]) for r in function_named(report, name)["relations"]]


class Calling(ProgramTest):
    def check(self, source, *flags):
        report = self.report("check", FIXTURES / source, *flags)
        for function in report["functions"]:
            self.assertEqual([r["id"] for r in function["relations"] if r["finding"]], [])
        return report

    def test_each_linear_function_scales(self):
        for source, names in {
            "all_pairs.c": ["pair_differences_b"],
            "allocator.cpp": ["twice", "append_sum"],
            "bfloat.c": ["widen"],
            "bit_field.c": ["sum_x"],
            "empty_first_field.cpp": ["twice"],
            "float3.c": ["add"],
            "odd_numbers.c": ["twice", "sum"],
            "padding.cpp": ["add", "add_all", "sum_x"],
        }.items():
            report = self.check(source)
            for name in names:
                with self.subTest(source=source, name=name):
                    for relation in ("multiplicative.scales", "negative.negates"):
                        self.assertEqual(relation_of(report, name, relation)["verdict"], "held")

    def test_an_old_style_definition_is_judged_as_its_prototype_is(self):
        report = self.check("old_style.c")
        self.assertEqual(verdicts_of(report, "kr"), verdicts_of(report, "ansi"))

    def test_an_output_named_returns_is_no_return_value(self):
        report = self.check("named_returns.c")
        for stem in ("guard", "first", "odd", "warm"):
            self.assertEqual(verdicts_of(report, f"{stem}_differences_a"),
                             verdicts_of(report, f"{stem}_differences_b"))

    def test_a_list_of_pairs_ends_where_the_function_stops_writing(self):
        report = self.check("all_pairs.c")
        self.assertEqual(relation_of(report, "pair_differences_b", "additive.same")["verdict"],
                         "held")

    def test_a_call_is_compiled_in_the_run_that_compiles_its_source(self):
        self.count_compilations()
        self.report("predict", FIXTURES / "allocator.cpp")
        for_prediction = len(self.read("calls"))
        self.check("allocator.cpp")
        self.assertEqual(len(self.read("calls")), 2 * for_prediction)
