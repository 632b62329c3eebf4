"""What `metarel graph` shows a reader: lines, the order of statements, and the sides of branches."""

import json
import re
from xml.etree import ElementTree

from tests.cli.program import ProgramTest

SVG = "{http://www.w3.org/2000/svg}"

# In each function, the statements multiply by 11, 12 and so on, in the order of the source.
SHAPES = """\
#include <math.h>
static double above(double x) { return sin(x * 12); }
double nested(const double *x, int n) {
  double s = 0;
  for (int i = 0; i < n; i++) {
    s = s * 11;
    for (int j = 0; j < i; j++)
      s = above(s) + x[j];
  }
  return s * 13;
}
double negated(double x, int flag) {
  if (!flag)
    x = sin(cos(exp(x * 11))) / x / x / x;
  else
    x = log(tan(sqrt(x * 12))) / x / x / x;
  return x * 13;
}
double broken_off(const double *x, int n) {
  double s = 0;
  for (int i = 0;; i++) {
    if (i >= n)
      break;
    if (x[i] * 11 < 0) {
      s = x[i + 1] * 12;
      break;
    }
    s += x[i] * 13;
  }
  return s * 14;
}
double lifted(double x, double y) {
  if (x > 0)
    y = y * 11;
  if (y > 1)
    if (x * 12 > 2)
      return sin(cos(x * 13)) / y / y;
  return y;
}
"""


class Drawings(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("shapes.c", SHAPES)

    def drawn(self, form, *arguments):
        return self.metarel("graph", "shapes.c", "--format", form, *arguments).stdout

    def test_a_statement_keeps_its_line_when_its_branch_is_flattened(self):
        lines = SHAPES.splitlines()
        products = [
            node
            for function in json.loads(self.drawn("json"))["functions"]
            for node in function["nodes"]
            if node["operation"] == "multiply"
        ]
        self.assertEqual(len(products), 14)
        for node in products:
            self.assertIn(node["text"][-4:], lines[node["line"] - 1], node)

    def test_statements_are_written_and_drawn_in_source_order(self):
        for name, count in [("nested", 3), ("negated", 3), ("broken_off", 4), ("lifted", 3)]:
            with self.subTest(name):
                wanted = [str(11 + index) for index in range(count)]
                written = re.findall(r'label="\d+: t\d+ = \S+ \* (\d+)"', self.drawn("dot", "-f", name))
                self.assertEqual(written, wanted)
                texts = ElementTree.fromstring(self.drawn("svg", "-f", name)).iter(SVG + "text")
                downwards = sorted(texts, key=lambda text: float(text.get("y")))
                self.assertEqual([t.text[-2:] for t in downwards if " * " in t.text], wanted)

    def test_the_true_side_of_a_loop_leads_into_its_body(self):
        dot = self.drawn("dot", "-f", "nested", "--kind", "cfg")
        line_of = dict(re.findall(r"(n\d+) \[label=.* line=(\d+)", dot))
        sides = re.findall(r'(n\d+) -> (n\d+) .*taillabel="(\w+)"', dot)
        outer = {side: line_of[to] for start, to, side in sides if line_of[start] == "5"}
        self.assertEqual(outer, {"true": "6", "false": "10"})
        for kind in ["both", "pdg"]:
            svg = ElementTree.fromstring(self.drawn("svg", "-f", "negated", "--kind", kind))
            self.assertLessEqual({"true", "false"}, {text.text for text in svg.iter(SVG + "text")})
