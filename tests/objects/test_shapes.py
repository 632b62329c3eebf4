"""Each shape of code runs with no settings, and gets the verdicts that the mathematics gives."""

import json

from tests.cli.program import ROOT, function_named, names_in, relation_of
from tests.objects.fixture import EIGEN, LINEAR, MEAN, SUM, FixtureTest

REPORTED = ROOT / "tests/findings/fixtures"


class Shapes(FixtureTest):
    def test_value_classes(self):
        self.check("values.cpp")
        bilinear = {"multiplicative.squares", "symmetric.same", "permutative.same"}
        self.expect("geo::Point::dot", "this other", bilinear, ["additive.same"])
        self.expect("geo::Point::operator*=", "this", LINEAR, ["additive.shifts"], of="this")
        self.expect("geo::Point::operator[]", "this", ["additive.shifts"], ["permutative.same"])
        self.expect("geo::Vector::cross", "this v", ["symmetric.negates"], ["symmetric.same"])
        self.expect("geo::Vector::normalize", "this", ["idempotent.same", "multiplicative.same"])
        self.expect("geo::Vector::squared", "this", ["multiplicative.squares"])
        self.expect("geo::operator+", "a b", LINEAR | {"symmetric.same"})
        self.expect("geo::Matrix::trace", "this", ["transpose.same"], ["row_permutation.same"])
        self.expect("geo::Matrix::transposed", "this", ["transpose.follows"], ["transpose.same"])
        self.expect("geo::Colour::brightness", "red green", ["additive.shifts"], ["symmetric.same"])
        self.expect("geo::Ray::reach", "toward", ["multiplicative.same"], ["multiplicative.scales"])
        self.expect("geo::Shape::cost", "side", ["multiplicative.squares"])
        self.expect("geo::twice_the_area", "shape.side", ["multiplicative.squares"])
        self.assertEqual([f["name"] for f in self.checked["functions"] if f.get("incidents")], [])

    def test_a_spare_lane_is_no_data(self):
        self.check("values.cpp", "--function", "*total")
        for name in ["geo::Packed::total", "geo::padded_total"]:
            variable = function_named(self.checked, name)["variables"][0]
            self.assertEqual(variable["rows"]["constant"], 3)
            self.expect(name, variable["name"], ["permutative.same"])

    def test_a_constructor_that_throws_bounds_the_domain(self):
        self.check("values.cpp", "state.cpp")
        self.assertEqual(function_named(self.checked, "geo::Normal::cdf")["domain"], ["sigma > 0"])
        self.expect("geo::Normal::cdf", "mean sigma x", ["multiplicative.same"], ["additive.same"])
        self.expect("geo::Interval::width", "low high", ["additive.same"], ["additive.shifts"])
        self.assertIn(
            "knots is sorted, with no ties", function_named(self.checked, "Polyline::at")["domain"]
        )
        self.expect("Polyline::at", "heights", LINEAR | {"additive.shifts"}, ["reversal.same"])

    def test_stateful_classes(self):
        self.check("state.cpp")
        self.expect("Moments::mean", "sample", MEAN, ["additive.same"])
        self.expect("Moments::add", "sample", MEAN, of="mean")
        self.expect("Moments::operator+=", "this.sample other.sample", MEAN | {"symmetric.same"})
        self.expect_shape("Smoother::step", "alpha x", "return")
        self.expect("Smoother::step", "x", LINEAR, ["permutative.follows"])
        self.expect("MovingSum::operator()", "x", LINEAR, ["permutative.follows"])
        self.expect_shape("Controller::update", "gain target reading", "return")
        self.expect("Controller::update", "gain", LINEAR)
        self.expect("Stage::create", "x", LINEAR, ["permutative.follows"])

    def test_objects_in_c(self):
        self.check("handles.c")
        self.expect("tally_mean", "x", MEAN, ["additive.same"])
        self.expect("delay_step", "x", LINEAR, ["permutative.follows"])
        self.expect_shape("fir_process", "weights in", "out")
        self.expect("fir_process", "in", LINEAR, ["permutative.follows"])
        self.expect_shape("power_push", "x", "value")
        self.expect("power_value", "x", ["multiplicative.squares", "permutative.same"])
        self.expect_shape("two_tap_process", "b x", "return")
        self.expect("two_tap_process", "x", LINEAR, ["permutative.follows"])
        self.expect("weighted_total", "entries.value", LINEAR, ["permutative.same"])
        self.assertEqual([f["name"] for f in self.checked["functions"] if f.get("incidents")], [])

    def test_a_class_whose_constructor_is_in_a_shared_library(self):
        self.write(
            "taps.hpp",
            "#include <vector>\n"
            "class Taps {\n"
            "  std::vector<double> w;\n"
            "  double total = 0;\n"
            "public:\n"
            "  explicit Taps(std::vector<double>& weights);\n"
            "  double apply(double x, int channel = 0) { return total += w[channel] * x; }\n"
            "};\n",
        )
        self.write("taps.cpp", '#include "taps.hpp"\nTaps::Taps(std::vector<double>& v) : w(v) {}')
        self.tool("g++", "-shared", "-fPIC", "taps.cpp", "-o", "libtaps.so")
        self.check("taps.hpp", "-L", ".", "-l", "taps")
        self.expect_shape("Taps::apply", "weights x", "return")
        self.expect("Taps::apply", "weights", LINEAR, ["additive.same"])

    def test_containers_and_mixed_structs(self):
        self.check("containers.cpp")
        self.expect("deque_sum", "x", SUM, ["additive.shifts"])
        self.expect("doubled", "x", LINEAR | {"permutative.follows"})
        self.expect("largest", "s", ["additive.shifts", "permutative.same"], ["negative.negates"])
        self.expect_shape("momentum", "particles.mass particles.velocity", "return")
        self.expect("momentum", "particles.mass particles.velocity", ["permutative.same"])
        self.expect("covered", "discs.radius", ["multiplicative.squares", "compositional.sums"])
        self.expect("mean_area", "discs.radius", ["multiplicative.squares", "compositional.same"])
        self.expect("brake", "particles.velocity", LINEAR, ["idempotent.same"])

    def test_callbacks(self):
        self.check("containers.cpp", "handles.c", "callables.hpp")
        self.expect("bisect", "f.root lo hi", ["additive.shifts"], ["additive.same"])
        self.expect("bisect", "f.scale", ["negative.same"])
        for name in ["simpson", "midpoint_rule<double (*)(double), double>"]:
            self.expect(name, "f.root a b", ["additive.same"], ["additive.shifts"])
            self.expect(name, "f.scale", LINEAR)
            self.expect(name, "a b", ["symmetric.negates"])
        self.expect("rise", "a b", ["symmetric.negates"], ["symmetric.same"])
        self.expect_shape("newton_step", "f.scale f.root x", "return")
        self.expect("newton_step", "f.scale", ["multiplicative.same"])

    def test_eigen(self):
        self.check("eigen.cpp", *EIGEN, code=1)
        self.expect("mean_of", "v", MEAN, ["additive.same"])
        self.expect("total", "j", SUM)
        self.expect_shape("add", "a b", "out")
        self.expect("add", "a b", LINEAR | {"symmetric.same"})
        self.expect("gram", "a", ["row_permutation.same"], ["column_permutation.same"])
        self.expect("apply", "m", LINEAR | {"row_permutation.follows"})
        self.expect("halve", "v", LINEAR, ["idempotent.same"])
        self.expect("row_sums", "m", ["column_permutation.same"], ["row_permutation.same"])
        self.expect("turn", "q", ["negative.same"])
        suspects = {
            (function["name"], relation["id"])
            for function in self.checked["functions"]
            for relation in function["relations"]
            if relation["finding"] == "suspect"
        }
        self.assertEqual({name for name, _ in suspects}, {"centroid"})
        self.assertLessEqual({id for _, id in suspects}, MEAN | {"reversal.same"})

    def test_templates_in_headers_get_instances_unasked(self):
        run = self.metarel("predict", "values.hpp")
        self.assertIn("4 of 7 templates did not compile for `double` or `float`", run.stderr)
        names = {name for name in names_in(self.report("predict", "values.hpp")) if "<" in name}
        both = {
            name.format(number)
            for name in ["geo::Pair<{}>::gap", "geo::square<{}>"]
            for number in ["double", "float"]
        }
        self.assertEqual(names, both | {"geo::parity<int>"})

    def test_a_template_over_vectors_takes_the_instance_of_its_typedef(self):
        self.write(
            "box.hpp",
            "struct V2 { using item = float; float x, y; };\n"
            "template <class V> struct Box {\n"
            "  V low, high;\n"
            "  typename V::item width() const { return high.x - low.x; }\n"
            "};\n"
            "using Box2 = Box<V2>;\n",
        )
        self.check("box.hpp")
        self.expect("Box<V2>::width", "this", ["additive.same"], ["additive.shifts"])

    def test_a_named_class_gives_the_members_that_compile(self):
        for number, members in [("int", ["gap", "bits"]), ("float", ["gap"])]:
            arguments = ["values.hpp", f"--instantiate=geo::Pair<{number}>"]
            names = [name for name in names_in(self.report("predict", *arguments)) if "<" in name]
            self.assertEqual(names, [f"geo::Pair<{number}>::{member}" for member in members])
        self.assertIn("Some of geo::Pair<float>", self.metarel("predict", *arguments).stderr)

    def test_private_fields_are_never_filled(self):
        self.tool("clang-19", "-g", "-fstandalone-debug", "-c", "-emit-llvm", "values.cpp")
        self.write(
            "sealed.cpp",
            "class Key { double k; Key(); public: friend double open(const Key&); };\n"
            "double open(const Key& key) { return key.k; }\n",
        )
        report = self.report("check", "values.bc", "sealed.cpp")
        for name in ["geo::Vector::cross", "open"]:
            function = function_named(report, name)
            self.assertNotEqual(function["status"], "ok")
            self.assertIn('[object."CLASS"]', function["reason"])

    def test_a_field_that_no_constructor_sets_holds_the_usual_junk(self):
        self.write(
            "raw.cpp",
            "class Raw {\n  double k;\npublic:\n  Raw() {}\n"
            "  double plus(double x) const { return k + x; }\n};\n",
        )
        self.check("raw.cpp", "--function", "Raw::plus")
        relation = relation_of(self.checked, "Raw::plus", "multiplicative.scales")
        for call in relation["counterexample"]["calls"]:
            gap = call["results"][0]["value"] - call["arguments"][0]["value"]
            self.assertAlmostEqual(gap, 32.501960784313724)

    def test_results_do_not_depend_on_the_jobs(self):
        one, two = (self.check("state.cpp", "handles.c", "--no-cache", "--jobs", n) for n in "12")
        self.assertEqual(one["functions"], two["functions"])

    def test_every_function_of_the_reported_bugs_runs(self):
        for source in sorted(REPORTED.glob("*/fixed.c*")):
            with self.subTest(source.parent.name), self.start("check", source, "--json", "-") as run:
                for function in json.loads(run.communicate()[0])["functions"]:
                    verdicts = {relation["verdict"] for relation in function["relations"]}
                    self.assertTrue(verdicts & {"held", "violated"}, function["name"])
