"""Faulty functions and their fixed twins, written after public bug reports."""

from collections import defaultdict, namedtuple
from pathlib import Path

from tests.cli.program import ProgramTest

FIXTURES = Path(__file__).parent / "fixtures"

# `call` is C++ that passes the results for one input to `show`.
Bug = namedtuple("Bug", "report relation finding condition call right")
BUGS = {
    "mean_and_stddev": Bug(
        "gnuradio/volk#290", "additive.same", "fragile", "c >= ",
        "float x[] = {10001, 10002, 10003}, m, s; mean_and_stddev(x, 3, &m, &s); show({m, s});",
        [10002, 0.8164966]),
    "peak_value": Bug(
        "root-project/root#1022", "additive.shifts", "suspect", "are negative",
        "show({peak_value({-4, -3})});", [-3]),
    "median": Bug(
        "gnudatalanguage/gdl#1961", "negative.negates", "suspect", "count is even",
        "double x[] = {-1, -2, -4, -8}; show({median(x, 4)});", [-3]),
    "vector_add": Bug(
        "amd/IRON#198", "permutative.follows", "suspect", "length is not a multiple of 8",
        "float x[9] = {9, 8, 7, 6, 5, 4, 3, 2, 1}, r[9] = {}; vector_add(x, x, r, 9);"
        "show({r[0], r[8]});", [18, 2]),
    "rank2_update": Bug(
        "clMathLibraries/clBLAS#290", "symmetric.same", "suspect", "u_step != v_step",
        "double u[] = {1, 2}, v[] = {3, 0, 4}, m[4] = {}; rank2_update(2, 1.5, u, 1, v, 2, m);"
        "show({m[0], m[1], m[2], m[3]});", [9, 15, 15, 24]),
    "softmax": Bug(
        "dwavesystems/dwave-optimization#555", "additive.same", "fragile", "c >= ",
        "double x[] = {1000, 1001}, p[2]; softmax(x, p, 2); show({p[0], p[1]});",
        [0.2689414, 0.7310586]),
    "error_function": Bug(
        "casadi/casadi#2336", "negative.negates", "suspect", "",
        "show({error_function(-1)});", [-0.8426746]),
    "wrap_angle": Bug(
        "MarkNaeem/ros_controllers#10", "negative.negates", "suspect", "|degrees| > 180",
        "show({wrap_angle(-270)});", [90]),
    "sample_variance": Bug(
        "c3d/db48x#1103", "reversal.same", "suspect", "",
        "show({sample_variance({10, 3, 2})});", [19]),
}
# These break a law between functions or calls. Each has the function that is at fault, too.
LAW_BUGS = {
    "bisect_root": ("bisect", Bug(
        "AMReX-Codes/amrex#5166", "solution.root_at_end", "suspect", "",
        "show({bisect(5, 10, [](double x) { return x - 5; })});", [5])),
    "fixed_point_divide": ("q16_div", Bug(
        "mitsuhiko/libfixmath#13", "agreement.reference", "suspect", "",
        "show({q16_to_float(q16_div(q16_from_int(-1), q16_from_int(2)))});", [-0.5])),
    "gamma_function": ("gamma_function", Bug(
        "boostorg/math#307", "identity.gamma", "suspect", "",
        "show({gamma_function(-1.5)});", [2.3632718])),
    "high_shelf": ("HighShelf::setup", Bug(
        "vinniefalco/DSPFilters#9", "stream.settles", "suspect", "",
        "HighShelf f; f.setup(48000, 1000, 6, 1); show({f.magnitude(0), f.magnitude(0.5)});",
        [1, 1.9952623])),
    "hsv_round_trip": ("hsv_to_rgb", Bug(
        "jakebesworth/Simple-Color-Conversions#1", "round_trip.stable", "suspect", "",
        "float h, s, v; unsigned char r = 0, g = 0, b = 0; rgb_to_hsv(255, 0, 0, &h, &s, &v);"
        "hsv_to_rgb(h, s, v, &r, &g, &b); show({1.0 * r, 1.0 * g, 1.0 * b});", [255, 0, 0])),
    "inverse_3x3": ("inverse", Bug(
        "xclaeys/BemTool#5", "algebra.inverse", "suspect", "",
        "Matrix3 m = inverse(Matrix3{{2, 1, 0, 1, 1, 0, 0, 0, 1}}); show({m(0, 0), m(0, 1), m(0, 2)});",
        [1, -1, 0])),
    "matrix_to_quaternion": ("quaternion_init_from_matrix", Bug(
        "ebassi/graphene#287", "round_trip.rotation", "suspect", "",
        "matrix_t m = {{{-1, 0, 0, 0}, {0, 0, -1, 0}, {0, -1, 0, 0}, {0, 0, 0, 1}}}; quaternion_t q;"
        "quaternion_init_from_matrix(&q, &m); show({q.x, q.y, q.z, q.w});",
        [0, 0.7071068, -0.7071068, 0])),
    "mean_accumulator": ("MeanAccumulator::operator+=", Bug(
        "boostorg/histogram#308", "stream.merge", "suspect", "",
        "MeanAccumulator a, b; a.add(1); a.add(2); b.add(10); b.add(11); show({(a += b).variance()});",
        [27.3333333])),
    "mix_simd": ("mix", Bug(
        "g-truc/glm#33", "agreement.twin", "suspect", "",
        "simd_vec4 x{_mm_set1_ps(2)}, y{_mm_set1_ps(10)}, a{_mm_set1_ps(0.5)};"
        "show({mix(x, y, a).data[0]});", [6])),
    "pattern_correlation": ("correlate_f32", Bug(
        "espressif/esp-dsp#45", "sensitivity.matters", "suspect", "the last element",
        "float x[] = {1, 2, 3, 4}, p[] = {1, 1}, d[3] = {}; correlate_f32(x, 4, p, 2, d);"
        "show({d[0], d[1], d[2]});", [3, 5, 7])),
    "pid_derivative": ("PositionPidController::step", Bug(
        "OkapiLib/OkapiLib#299", "sensitivity.matters", "suspect", "",
        "PositionPidController c(0.1, 0, 5, 0); c.step(1); show({c.step(3)});", [-0.4])),
    "segment_distance": ("Geometry::distance_between_segments", Bug(
        "godotengine/godot#55383", "sensitivity.varies", "suspect", "",
        "show({Geometry::distance_between_segments({0, -2.5, 0}, {0, 2.5, 0}, {3, -5, 0}, {3, 5, 0})});",
        [3])),
    "spline_derivative": ("CubicSpline::derivatives", Bug(
        "OpenMS/OpenMS#817", "derivative.slope", "suspect", "",
        "show({CubicSpline({0, 1, 2, 3}, {0, 1, 4, 9}).derivatives(1.5, 1)});", [3])),
    "symmetric_fir": ("Lowpass::filter", Bug(
        "f4exb/sdrangel#809", "stream.symmetric", "suspect", "",
        "Lowpass f; f.create(11, 1e6, 100e3); std::vector<double> y;"
        "for (int i = 0; i < 11; ++i) y.push_back(std::round(f.filter(i == 0) * 1e4) / 1e4); show(y);",
        [0, 0.0026, 0.0283, 0.1077, 0.2218, 0.2792, 0.2218, 0.1077, 0.0283, 0.0026, 0])),
}
FUNCTIONS = {name: name for name in BUGS} | {name: entry[0] for name, entry in LAW_BUGS.items()}
BUGS |= {name: entry[1] for name, entry in LAW_BUGS.items()}


def source_of(name, twin):
    (source,) = (FIXTURES / name).glob(twin + ".*")
    return source


def findings_by_function(report):
    findings = defaultdict(dict)
    for function in report["functions"]:
        for relation in (one for one in function["relations"] if one["finding"]):
            findings[function["name"]][relation["id"], relation["finding"]] = relation["condition"] or ""
    return findings


class ReportedBugs(ProgramTest):
    def findings(self, twin, code):
        sources = [source_of(name, twin) for name in BUGS]
        return findings_by_function(self.report("check", *sources, code=code))

    def test_only_the_faulty_twin_gets_the_finding(self):
        faulty, fixed = self.findings("buggy", 1), self.findings("fixed", 0)
        for name, bug in BUGS.items():
            with self.subTest(name):
                key = (bug.relation, bug.finding)
                self.assertIn(key, faulty[FUNCTIONS[name]])
                self.assertIn(bug.condition, faulty[FUNCTIONS[name]][key])
                self.assertNotIn(key, fixed[FUNCTIONS[name]])

    def test_a_telling_region_or_a_repair_makes_up_for_a_faint_name(self):
        arguments = ["check", FIXTURES / "faint_names.cpp", "--", "-I/usr/include/eigen3"]
        self.report(*arguments, "-DFAULT=0")
        suspects = self.report(*arguments, "-DFAULT=1", code=1)["suspects"]
        self.assertCountEqual([one["functions"][0]["name"] for one in suspects], ["f", "centroid", "g"])

    def results(self, twin):
        lines = ["#include <cstdio>"]
        lines += [f'#include "{source_of(name, twin)}"' for name in BUGS]
        lines += ["void show(std::vector<double> all) {",
                  '  for (double one : all) std::printf("%.9g ", one);', '  std::puts("");', "}"]
        lines += ["int main() {", *(f"{{ {bug.call} }}" for bug in BUGS.values()), "}"]
        self.tool("g++", "-fpermissive", "-w", self.write("main.cpp", "\n".join(lines)))
        return [[float(word) for word in line.split()] for line in self.tool("./a.out").splitlines()]

    def test_only_the_fixed_twin_gives_the_right_values(self):
        def is_right(results, bug):
            return all(abs(got - right) < 1e-6 for got, right in zip(results, bug.right, strict=True))

        for bug, faulty, fixed in zip(BUGS.values(), self.results("buggy"), self.results("fixed"),
                                      strict=True):
            self.assertTrue(is_right(fixed, bug), (bug.report, fixed))
            self.assertFalse(is_right(faulty, bug), (bug.report, faulty))
