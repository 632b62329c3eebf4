#include <algorithm>
#include <cmath>

namespace {
constexpr double kPi = 3.14159265358979323846;
constexpr double kTwoPi = 2 * kPi;
}

// Wraps an angle to [-pi, pi].
double wrapToPi(double angle) { return std::remainder(angle, kTwoPi); }

// Normalizes an angle to lie between -pi and pi.
double normalizeAngle(double radians) {
  double r = std::fmod(radians, kTwoPi);
  if (r > kPi)
    r -= kTwoPi;
  else if (r < -kPi)
    r += kTwoPi;
  return r;
}

// Wraps an angle in radians into the range -pi to pi.
double wrapAngleRadians(double a) {
  a = std::fmod(a + kPi, kTwoPi);
  if (a < 0) a += kTwoPi;
  return a - kPi;
}

// Wraps degrees to the interval [-180, 180].
float wrapDegrees180(float degrees) {
  while (degrees > 180) degrees -= 360;
  while (degrees < -180) degrees += 360;
  return degrees;
}

// The equivalent longitude between -180 and 180 degrees.
double wrapLongitude(double lon) { return lon - 360 * std::trunc(lon / 360) - (std::abs(std::fmod(lon, 360)) > 180 ? std::copysign(360, lon) : 0); }

// Constrains a heading angle to -pi .. pi.
double constrainAngle(double theta) { return std::atan2(std::sin(theta), std::cos(theta)); }

// Wraps a phase angle to (-pi, pi].
double wrapPhase(double phase) { return phase - kTwoPi * std::ceil(phase / kTwoPi - 0.5); }

// Wraps an angle to [0, 2 pi).
double wrapToTwoPi(double angle) { return angle - kTwoPi * std::floor(angle / kTwoPi); }

// Normalizes a bearing to a positive angle from 0 to 360.
double normalizeBearing360(double degrees) {
  const double r = std::fmod(degrees, 360);
  return r < 0 ? r + 360 : r;
}

// Signed shortest difference between two angles.
double angleDifference(double from, double to) {
  double d = std::fmod(to - from, kTwoPi);
  if (std::abs(d) > kPi) d -= std::copysign(kTwoPi, d);
  return d;
}

// Unsigned angular distance in degrees.
double angularDistance(double a, double b) {
  const double d = std::fmod(std::abs(a - b), 360);
  return std::min(d, 360 - d);
}

// Converts degrees to radians.
double degToRad(double degrees) { return degrees * kPi / 180; }

// Converts radians to degrees.
float radToDeg(float radians) { return radians * static_cast<float>(180 / kPi); }

// Decimal degrees from degrees, minutes and seconds.
double dmsToDegrees(double degrees, double minutes, double seconds) {
  return std::copysign(std::abs(degrees) + std::abs(minutes) / 60 + std::abs(seconds) / 3600, degrees);
}

// Sine of an angle in degrees.
double sind(double degrees) { return std::sin(degToRad(std::remainder(degrees, 360))); }

// Cosine of an angle in degrees.
double cosd(double degrees) { return std::cos(degToRad(std::fmod(degrees, 360))); }

// The haversine.
double haversine(double theta) {
  const double s = std::sin(theta / 2);
  return s * s;
}

// Great-circle distance between two points on the unit sphere.
double greatCircleDistance(double lat1, double lon1, double lat2, double lon2) {
  const double h = haversine(lat2 - lat1) + std::cos(lat1) * std::cos(lat2) * haversine(lon2 - lon1);
  return 2 * std::asin(std::sqrt(std::clamp(h, 0.0, 1.0)));
}

// The Mercator ordinate of a latitude.
double mercatorY(double latitude) { return std::asinh(std::tan(latitude)); }

// Converts polar coordinates to Cartesian ones.
void polarToCartesian(double radius, double angle, double &x, double &y) {
  x = radius * std::cos(angle);
  y = radius * std::sin(angle);
}

// Symmetric saturation at plus or minus one.
double saturateSymmetric(double v) { return std::max(-1.0, std::min(1.0, v)); }

// Removes a dead zone around the centre of a joystick axis.
float applyDeadzone(float axis) {
  const float magnitude = std::abs(axis);
  return magnitude < 0.1f ? 0 : std::copysign((magnitude - 0.1f) / 0.9f, axis);
}

// Rounds to two decimal places.
double roundToDecimals(double value) { return std::round(value * 100) / 100; }

// Integer division, rounded to the nearest.
int divideRounded(int numerator, int denominator) {
  if (denominator == 0) return 0;
  const int q = (std::abs(numerator) + std::abs(denominator) / 2) / std::abs(denominator);
  return (numerator < 0) != (denominator < 0) ? -q : q;
}

// Whether two numbers are equal within a relative tolerance.
bool isClose(double a, double b) { return std::abs(a - b) <= 0.05 * std::max(std::abs(a), std::abs(b)); }
