"""What the tests of inputs share."""

from ..cli.program import ProgramTest, names_in


def scaling(name, factor, prefix=""):
    return f"{prefix}double {name}(double x) {{ return {factor} * x; }}\n"


def caller(name, callee):
    return f"double {callee}(double);\ndouble {name}(double x) {{ return {callee}(x); }}\n"


class ProjectTest(ProgramTest):
    def lists(self, arguments, names, code=0):
        """Asserts which functions `predict` reports, and returns the report."""
        report = self.report("predict", *arguments, code=code)
        self.assertEqual(sorted(names_in(report)), sorted(names))
        return report

    def computes(self, arguments, formulas):
        """Asserts, by running them, which formula of x each function computes."""
        self.write("formulas.toml", "".join(
            f'[function."{name}"]\naccept = "*"\n'
            f'[[relation]]\nid = "formula"\nfunction = "{name}"\nholds = "f(x) == {formula}"\n'
            for name, formula in formulas.items()))
        globs = [word for name in formulas for word in ("--function", name)]
        report = self.report("check", "--config", "formulas.toml", *globs, *arguments)
        verdicts = [(function["reason"], relation["verdict"]) for function in report["functions"]
                    for relation in function["relations"] if relation["id"] == "formula"]
        self.assertEqual(verdicts, [(None, "held")] * len(formulas))
        return report

    def compilations_of(self, *arguments):
        """How often `predict` starts the compiler."""
        self.count_compilations()
        self.report("predict", "--no-cache", *arguments)
        return len(self.read("calls"))

    def error_of(self, *arguments):
        """The one input error of a run."""
        (error,) = self.report("predict", *arguments, code=2)["errors"]
        return error["message"]
