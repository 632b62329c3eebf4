"""Fixed point, packed bits and inputs with constraints."""

from tests.cli.program import function_named
from tests.objects.fixture import LINEAR, MEAN, SUM, FixtureTest


class Numbers(FixtureTest):
    def domain(self, name):
        return function_named(self.checked, name).get("domain", [])

    def test_fixed_point_is_judged_as_the_numbers_that_it_stands_for(self):
        self.check("numbers.c", "--function", "q*")
        wrong = ["multiplicative.same", "multiplicative.scales", "additive.same"]
        self.expect("q31_mul", "a b", ["multiplicative.squares", "negative.same"], wrong)
        self.expect("q31_mul", "a", LINEAR, ["multiplicative.same"])
        self.expect("q31_mean_square", "a", ["multiplicative.squares"], wrong)
        self.expect("q15_gain", "x", LINEAR, ["multiplicative.same", "additive.shifts"])
        self.expect("q7_add", "a b", LINEAR, ["additive.shifts"])
        self.expect("q16_ratio", "a", LINEAR, ["multiplicative.same"])

    def test_rounding_by_division_has_to_be_symmetric(self):
        self.write("lopsided.c", "int ratio(int a, int b) { return (a * 65536L + b / 2) / b; }\n")
        self.check("lopsided.c")
        self.expect("ratio", "a", ["multiplicative.scales"], ["negative.negates"])

    def test_a_relation_of_the_user_reaches_saturation(self):
        self.write(
            "metarel.toml",
            '[[relation]]\nid = "sum"\nfunction = "q7_add"\nholds = "q7_add(a, b) == a + b"\n',
        )
        self.check("numbers.c", "--function", "q7_add", code=1)
        self.expect("q7_add", "a b", [], ["sum"])

    def test_packed_bits_are_drawn_over_the_whole_word(self):
        self.check("numbers.c", "--function", "alpha_of")
        self.expect("alpha_of", "pixel", ["additive.rises"], ["additive.same", "multiplicative.same"])

    def test_constraints_are_inferred(self):
        self.check("numbers.c", "--config", self.write("accept.toml", '[function."*"]\naccept = "*"\n'))
        for name, condition in [
            ("along", "unit_axis is of unit length"),
            ("sine_to_x", "d is of unit length"),
            ("blend", "w is weights that sum to 1"),
            ("turn_cosine", "rotation is a rotation"),
            ("factor", "a is positive definite"),
            ("determinant", "t is lower triangular"),
        ]:
            self.assertEqual(self.domain(name), [condition])
        self.expect("blend", "x", ["additive.shifts"])
        self.expect("stated_blend", "x", [], ["additive.shifts"])
        self.assertEqual(self.verdicts("determinant", "t")["additive.shifts"], "inconclusive")
        self.expect("sum_from_one", "x", SUM)
        self.expect("total_from_one", "a", LINEAR | {"transpose.same"})
        self.expect("packed_trace", "s", LINEAR, ["additive.same"])
        self.assertEqual(function_named(self.checked, "packed_trace")["variables"][0]["shape"], "matrix")
        for name in ["sum_from_one", "total_from_one", "packed_trace"]:
            self.assertEqual(function_named(self.checked, name)["incidents"], [])

    def test_one_word_states_a_constraint_or_takes_it_back(self):
        self.write(
            "metarel.toml",
            '[function.stated_blend.parameters]\nw = { kind = "weights" }\n'
            '[function.blend.parameters]\nw = { kind = "any" }\n',
        )
        self.check("numbers.c", "--function", "*blend")
        self.expect("stated_blend", "x", MEAN - {"permutative.same"})
        self.expect("blend", "x", [], ["additive.shifts"])

    def test_a_setting_that_does_not_fit_is_refused(self):
        for setting, phrase in [
            ('n = { kind = "unit" }', "only an array or a matrix of floating numbers"),
            ('w = { kind = "rotation" }', "only a square matrix"),
            ('n = { kind = "packed" }', "only a pointer"),
            ('w = { kind = "unitary" }', "one of: any, unit, weights"),
            ("w = { fraction_bits = 15 }", "double cannot have 15 `fraction_bits`"),
        ]:
            self.write("metarel.toml", f"[function.blend.parameters]\n{setting}\n")
            self.refuses(["predict", "numbers.c"], "metarel.toml:2", phrase)
