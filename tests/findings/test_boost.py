"""A live bug of Boost 1.74. It needs libboost-dev, so scripts/release-check runs it."""

from tests.cli.program import ProgramTest, relation_of

WRAPPER = """\
#include <boost/math/special_functions/bessel.hpp>
double wrapper(double x) { return boost::math::detail::bessel_j1(x); }
"""


class Boost(ProgramTest):
    def test_bessel_j1_is_not_odd_beyond_8(self):
        report = self.report("check", self.write("j1.cpp", WRAPPER), code=1)
        odd = relation_of(report, "wrapper", "negative.negates")
        self.assertEqual((odd["finding"], odd["condition"]), ("suspect", "|x| > 8"))
