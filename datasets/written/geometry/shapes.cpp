#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

struct Point { double x, y; };
using Triple = std::array<double, 3>;

// Area of the triangle abc.
double triangleArea(const Point& a, const Point& b, const Point& c) {
    return std::abs((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y)) / 2;
}

Point triangleCentroid(Point a, Point b, Point c) {
    return {(a.x + b.x + c.x) / 3, (a.y + b.y + c.y) / 3};
}

// Signed angle that turns one direction onto another.
double turnAngle(Point from, Point to) {
    return std::atan2(from.x * to.y - from.y * to.x, from.x * to.x + from.y * to.y);
}

// Inversion in the unit circle.
Point circleInversion(Point p) {
    const double r2 = p.x * p.x + p.y * p.y;
    return {p.x / r2, p.y / r2};
}

Triple displacement(const Triple& from, const Triple& to) {
    Triple d;
    for (std::size_t i = 0; i < d.size(); ++i) d[i] = to[i] - from[i];
    return d;
}

// Distance between two atoms.
double bondLength(const Triple& a, const Triple& b) {
    double sq = 0;
    for (int k : {0, 1, 2}) sq += std::pow(a[k] - b[k], 2);
    return std::sqrt(sq);
}

// Volume of a box with the given extents.
double boxVolume(const Triple& extent) { return extent[0] * extent[1] * extent[2]; }

Triple snapIntoUnitCube(Triple p) {
    for (auto& c : p) c = std::clamp(c, 0.0, 1.0);
    return p;
}

// Length of an open polyline.
double routeLength(const std::vector<double>& xs, const std::vector<double>& ys) {
    double len = 0;
    for (std::size_t i = 1; i < std::min(xs.size(), ys.size()); ++i)
        len += std::hypot(xs[i] - xs[i - 1], ys[i] - ys[i - 1]);
    return len;
}

// Radius of the smallest origin-centred circle that covers the points.
float coveringRadius(const std::vector<float>& xs, const std::vector<float>& ys) {
    float r2 = 0;
    for (std::size_t i = 0; i < xs.size() && i < ys.size(); ++i)
        r2 = std::max(r2, xs[i] * xs[i] + ys[i] * ys[i]);
    return std::sqrt(r2);
}

bool isRightTriangle(int a, int b, int c) {
    std::array<long, 3> s{a, b, c};
    std::sort(s.begin(), s.end());
    return s[0] > 0 && s[0] * s[0] + s[1] * s[1] == s[2] * s[2];
}

// Curvature of the circle through three points.
double mengerCurvature(Point a, Point b, Point c) {
    auto side = [](Point p, Point q) { return std::hypot(p.x - q.x, p.y - q.y); };
    return 4 * triangleArea(a, b, c) / (side(a, b) * side(b, c) * side(c, a));
}

// Long side over short side.
double aspectRatio(double width, double height) {
    return std::max(width, height) / std::min(width, height);
}

double regularPolygonArea(double side, int corners) {
    if (corners < 3) return 0;
    return corners * side * side / (4 * std::tan(M_PI / corners));
}

// Chord that subtends an angle at the centre of a circle.
double chordLength(double radius, double angle) { return 2 * radius * std::sin(angle / 2); }

// Horizontal extent of a point set.
double footprintWidth(const std::vector<Point>& pts) {
    if (pts.empty()) return 0;
    auto [lo, hi] = std::minmax_element(pts.begin(), pts.end(),
                                        [](Point a, Point b) { return a.x < b.x; });
    return hi->x - lo->x;
}

// Chebyshev distance between two squares.
int kingMoves(std::array<int, 2> from, std::array<int, 2> to) {
    return std::max(std::abs(from[0] - to[0]), std::abs(from[1] - to[1]));
}
