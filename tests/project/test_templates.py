from .project_test import ProjectTest

TEMPLATES = """\
namespace stats {
template <class T> T twice(T x) { return 2 * x; }
template <class T> T sum(const T* x, int n) {
  T total = 0;
  for (int i = 0; i < n; i++) total += x[i];
  return total;
}
template <class T> T sum(T a, T b, T c) { return a + b + c; }
template <int N> double times(double x) { return N * x; }
template <class T> struct Scale {
  static T half(T x) { return x / 2; }
  static T third(T x) { return x / 3; }
};
template <class C> double first(const C& values) { return values[0]; }
}
"""


class Templates(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("stats.hpp", TEMPLATES)

    def naming(self, *names):
        return ["stats.hpp", *(word for name in names for word in ("--instantiate", name))]

    def test_without_an_instantiation_it_says_how_to_name_one(self):
        self.refuses(["predict", "stats.hpp"], "--instantiate 'first<TYPE>'", code=0)
        self.refuses(["predict", self.write("a.cpp", TEMPLATES)], "--instantiate 'twice<double>'", code=3)

    def test_named_instantiations_run(self):
        self.computes(self.naming("stats::twice<double>", "stats::times<5>", "stats::Scale<double>::half"),
                      {"stats::twice<double>": "2*x", "stats::times<5>": "5*x",
                       "stats::Scale<double>::half": "x/2"})

    def test_a_class_gives_all_its_members(self):
        self.lists(self.naming("stats::Scale<float>"),
                   ["stats::Scale<float>::half", "stats::Scale<float>::third"])

    def test_a_class_with_constructors_gives_all_its_members(self):
        self.write("stats.hpp", """\
template <class T> struct V {
  T x;
  V() {}
  constexpr explicit V(T a) : x(a) {}
  constexpr T square() const { return x * x; }
  static T twice(T a) { return a + a; }
};
""")
        self.lists(self.naming("V<double>"), [f"V<double>::{name}" for name in ["V", "V", "square", "twice"]])

    def test_a_member_that_does_not_compile_is_named_by_its_error(self):
        self.write("stats.hpp", "template <class T> struct V { V(T) {} static T odd(T a) { return a % 2; } };")
        self.refuses(["predict", *self.naming("V<double>")], "Some of V<double>", "invalid operands", code=3)
        self.assertIn("invalid operands", self.error_of(*self.naming("V<double>::odd")))

    def test_the_plain_functions_of_a_header_come_with_its_instantiations(self):
        self.write("stats.hpp", "constexpr double third(double x) { return x / 3; }\n"
                                "double fifth(double x) { return x / 5; }\n"
                                "template <class T> constexpr T half(T x) { return x / 2; }\n")
        self.computes(self.naming("half<double>"), {"half<double>": "x/2", "third": "x/3", "fifth": "x/5"})

    def test_overloads_come_together_unless_the_parameters_are_given(self):
        self.lists(self.naming("stats::sum<double>"), ["stats::sum<double>"] * 2)
        report = self.lists(self.naming("stats::sum<double>(const double*, int)"), ["stats::sum<double>"])
        self.assertEqual(report["functions"][0]["line"], 3)

    def test_a_container_needs_no_include_and_keeps_its_spelling(self):
        name = "stats::first<std::vector<double>>"
        self.assertEqual(self.lists(self.naming(name), [name])["functions"][0]["status"], "ok")

    def test_an_overload_that_cannot_take_the_argument_costs_no_other(self):
        self.write("stats.hpp", """\
template <class It> auto front(It first, It last) { typename It::pointer_type p; return *++first; }
template <class C> inline auto front(const C& values) { return values[0]; }
""")
        name = "front<std::vector<double>>"
        self.assertEqual(self.lists(self.naming(name), [name])["functions"][0]["line"], 2)

    def test_what_a_source_instantiates_is_listed(self):
        self.write("stats.cpp", TEMPLATES + 'template float stats::twice<float>(float);\n'
                                "double quadruple(double x) { return stats::times<4>(x); }\n")
        self.lists(["stats.cpp"], ["stats::twice<float>", "stats::times<4>", "quadruple"])

    def test_a_wrong_name_costs_only_itself(self):
        report = self.lists(self.naming("stats::twize<double>", "stats::twice<int>", "stats::first<int>"),
                            ["stats::twice<int>"], code=2)
        messages = "".join(error["message"] for error in report["errors"])
        self.assertIn("cannot instantiate stats::twize<double>", messages)
        self.assertIn("subscripted value", messages)

    def test_instantiations_need_no_compilation_of_their_own(self):
        self.write("stats.hpp", TEMPLATES + "inline double plain(double x) { return x; }\n")
        self.assertEqual(self.compilations_of(*self.naming("stats::sum<double>", "stats::Scale<float>")), 1)

    def test_what_an_instantiation_calls_is_not_listed(self):
        self.write("stats.hpp", TEMPLATES + "template <class T> T outer(T x) { return stats::twice(x); }\n")
        self.lists(self.naming("outer<double>"), ["outer<double>"])

    def test_naming_what_a_source_instantiates_hides_nothing(self):
        self.write("a.cpp", TEMPLATES + "template <class T> T outer(T x) { return stats::twice(x); }\n"
                                        "template double outer<double>(double);\n")
        self.lists(["a.cpp", "--instantiate", "outer<double>"], ["outer<double>", "stats::twice<double>"])

    def test_each_name_is_found_in_its_own_input(self):
        self.write("more.cpp", "template <class T> T thrice(T x) { return 3 * x; }\n"
                               "extern template double thrice<double>(double);\n")
        self.computes(["more.cpp", *self.naming("stats::twice<double>", "thrice<double>")],
                      {"stats::twice<double>": "2*x", "thrice<double>": "3*x"})

    def test_a_member_is_judged_by_its_own_name(self):
        member = """static T maximum(const T* x, int n) {
  T most = 0;
  for (int i = 0; i < n; i++) if (x[i] > most) most = x[i];
  return most;
}"""
        self.write("a.cpp", f"template <class T> struct Box {{ {member} }};\ntemplate struct Box<double>;\n"
                            f"struct Plain {{ using T = double; {member} }};\n")
        boxed, plain = ([relation["id"] for relation in function["relations"] if relation["finding"] == "suspect"]
                        for function in self.report("check", "a.cpp", code=1)["functions"])
        self.assertEqual(boxed, plain)

    def test_code_is_no_name(self):
        self.refuses(["predict", *self.naming("twice<int>; int x")], "does not name an instantiation")
