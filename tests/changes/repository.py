"""A scratch folder that is a git repository."""

from tests.cli.program import ProgramTest

RMS = """\
#include <math.h>
void level(const float *x, unsigned n, float *out) {
  float s = 0;
  for (unsigned i = 0; i < n; i++) s += x[i] * x[i];
  *out = sqrtf(s / n);
}
"""
NO_ROOT = RMS.replace("sqrtf", "")


def regressions(report):
    return {(function["name"], relation["id"]) for function in report["functions"]
            for relation in function["relations"] if relation["finding"] == "regression"}


class RepositoryTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.git("init", "-q")

    def git(self, *words, code=0):
        return self.tool("git", "-c", "user.name=test", "-c", "user.email=test@example.org", *words, code=code)

    def commit(self, **files):
        """`a_c` stands for a.c."""
        for name, text in files.items():
            self.write(".".join(name.rsplit("_", 1)), text)
        self.git("add", "-A")
        self.git("commit", "-qm", "A step")

    def since(self, *arguments, code=0):
        return self.report("check", "--since", "HEAD", *(arguments or ["."]), code=code)
