#pragma once

#include "core/callable.h"

#include <functional>
#include <string>
#include <vector>

namespace metarel::testing {

using Array = std::vector<double>;

/// A function of doubles, called in this process. An exception stands for `abort`.
class PlainFunction : public Callable {
public:
  /// `double name(double x)`
  PlainFunction(std::string name, double (*body)(double));
  /// `double name(double a, double b)`
  PlainFunction(std::string name, double (*body)(double, double));
  /// `double name(const double *x, int n)`
  PlainFunction(std::string name, double (*body)(const Array&));
  /// `void name(const double *x, int n, double *out)`
  PlainFunction(std::string name, void (*body)(const Array&, Array&));

  void call(const Values& arguments, const CallOptions& options, Outcome& outcome) override;

  Function function;

private:
  /// From the arguments to the last variable, which is the output.
  std::function<Array(const std::vector<Array>&)> body_;
};

} // namespace metarel::testing
