import unittest

from datasets.generator.mutator import CLASSIC_KINDS, Kind, apply_edits, find_functions, list_edits

from .compiler import WRITTEN, errors, every_mutant


def mutants(body, kind, head="double f(const double *x, const double *y, int n, double t)"):
    """The bodies that edits of one kind give, without spaces."""
    source = f"{head} {{{body}}}"
    (function,) = find_functions(source)
    texts = (apply_edits(source, [edit]) for edit in list_edits(function) if edit.kind is kind)
    return ["".join(text[len(head) + 2 : -1].split()) for text in texts]


class FindFunctions(unittest.TestCase):
    def test_only_definitions_are_found(self):
        source = """
            #define TWICE(x) { x + x }
            /* double hidden(void) { return 1; } */
            double declared(double);
            struct point { double x, y; };
            static const double table[] = {(1), 2};
            namespace geo { template <class T> T first(T a) { return a; } }
            extern "C" { static int second(void) { return "}"[0]; } }
        """
        found = [(function.name, function.is_static) for function in find_functions(source)]
        self.assertEqual(found, [("first", False), ("second", True)])

    def test_broken_source_raises_nothing(self):
        source = (WRITTEN / "statistics" / "means.c").read_text()[:1200]
        whole = len(find_functions(source))
        for cut in range(0, len(source), 23):
            functions = find_functions(source[:cut] + source[cut + 7 :])
            self.assertLessEqual(len([list_edits(function) for function in functions]), whole + 2)


class Edits(unittest.TestCase):
    def test_pointers_and_declarations_are_no_arithmetic(self):
        body = "const double *end = x + n; return (end - x) * (double)*y;"
        self.assertEqual(mutants(body, Kind.ARITHMETIC), [])

    def test_templates_and_shifts_are_no_comparisons(self):
        body = "std::vector<std::vector<int>> v; return static_cast<int>(t) >> 1 << n;"
        self.assertEqual(mutants(body, Kind.COMPARISON), [])

    def test_tokens_do_not_fuse(self):
        source = "double f(double a, double *p) { return a+-a**p; }"
        texts = [apply_edits(source, [edit]) for edit in list_edits(find_functions(source)[0])]
        self.assertIn("double f(double a, double *p) { return a- -a**p; }", texts)
        self.assertIn("double f(double a, double *p) { return a+-a/ *p; }", texts)

    def test_a_loop_loses_a_step_at_either_end(self):
        self.assertEqual(
            mutants("for (int i = 0; i < n; i++);", Kind.OFF_BY_ONE),
            ["for(inti=1;i<n;i++);", "for(inti=0;i<n-1;i++);"],
        )

    def test_a_constant_keeps_its_type(self):
        self.assertEqual(
            mutants("return 0.25f * 2u;", Kind.CONSTANT), ["return0.5f*2u;", "return0.25f*3u;"]
        )

    def test_slips(self):
        cases = {
            Kind.INITIAL_VALUE: ("double m = x[0]; m += t;", "doublem=0;m+=t;"),
            Kind.VARIABLE: ("return t * x[0];", "returnt*y[0];"),
            Kind.INDEX: ("return t * x[n];", "returnt*x[0];"),
            Kind.DROPPED_ABS: ("return fabs(t);", "return(t);"),
            Kind.DROPPED_CAST: ("return (double)n / 2;", "returnn/2;"),
            Kind.DROPPED_PARENTHESES: ("return (t + 1) / 2;", "returnt+1/2;"),
            Kind.FUNCTION: ("return fmaxf(t, 1);", "returnfminf(t,1);"),
            Kind.SKIPPED_TAIL: (
                "for (; n < 9; n += 4); while (n) n--; t++;",
                "for(;n<9;n+=4);{}t++;",
            ),
        }
        for kind, (body, expected) in cases.items():
            with self.subTest(kind):
                self.assertNotIn(kind, CLASSIC_KINDS)
                self.assertEqual(mutants(body, kind), [expected])

    def test_every_edit_of_real_files_compiles(self):
        for name in ("statistics/dispersion.c", "scalar/integers.c", "geometry/shapes.cpp"):
            with self.subTest(name):
                text, count = every_mutant((WRITTEN / name).read_text())
                self.assertGreater(count, 100)
                self.assertEqual(errors(text, (WRITTEN / name).suffix), "")
