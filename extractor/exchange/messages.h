#pragma once

#include "extractor/exchange/ownership.h"

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

// What metarel and its plugin in clang tell each other.
namespace metarel::extractor {

/// The compiler's descriptors: one file holds the request, and the other takes the report.
inline constexpr int request_descriptor = 3;
inline constexpr int report_descriptor = 4;

/// A template's instantiation as the user names it: `stats::mean<double>`, optionally with the
/// types of its parameters, `stats::mean<double>(const double*, int)`, or a class, `Stats<float>`.
struct InstantiationName {
  std::string name;
  /// With their brackets, or empty.
  std::string parameters;
  /// The last identifier outside the template arguments: `mean`.
  std::string identifier;

  [[nodiscard]] std::string text() const { return name + parameters; }
  void serialize(auto& archive) { archive(name, parameters, identifier); }
};

/// The compiler's first error for each thing that the plugin could not add to a file.
using Refusals = std::map<std::string, std::string>;

/// Which of the user's functions get code although nothing calls them.
enum class Emission : std::uint8_t {
  used,
  /// Those of the file and of its own header.
  home,
  all,
};

/// A function's file, as a real path, and its symbol.
using FiledSymbol = std::pair<std::string, std::string>;

struct FrontendRequest {
  /// A real path.
  std::string main_file;
  Ownership ownership;
  Emission emission = Emission::all;
  std::vector<InstantiationName> instantiations;
  /// From earlier compilations of the file. These are not tried again.
  Refusals refusals;
  bool writes_calls = false;

  void serialize(auto& archive) {
    archive(main_file, ownership, emission, instantiations, refusals, writes_calls);
  }
};

/// What the source says of a function and its code does not.
struct Declared {
  std::string comment;
  /// By name, the first size of each parameter that is declared as an array, as in `double v[3]`,
  /// `vec3 v` and `double x[n]`: a number, or another parameter.
  std::map<std::string, std::string> sizes;
  /// It is one of the request's instantiations.
  bool is_requested = false;
  /// C's `inline` gets no code unoptimised, so it was emitted as a weak function.
  bool is_c_inline = false;
  /// The symbol of its typed call, if it got one.
  std::string entry;

  void serialize(auto& archive) { archive(comment, sizes, is_requested, is_c_inline, entry); }
};

/// There is none for a file with errors of its own.
struct FrontendReport {
  /// The real paths of the files that were read, apart from system headers.
  std::set<std::string> user_files;
  /// The user's definitions, by symbol.
  std::map<std::string, Declared> functions;
  /// Those that only `Emission::all` is sure to give code.
  std::set<FiledSymbol> optional;
  /// The user's files that define templates, each with the name of its first free one, if any.
  std::map<std::string, std::string> templates;
  /// Why an instantiation of the request gave no function, by its text.
  std::map<std::string, std::string> missing;
  /// Those of the request too. If there are more, the compiler has made no code.
  Refusals refusals;

  void serialize(auto& archive) {
    archive(user_files, functions, optional, templates, missing, refusals);
  }
};

[[nodiscard]] std::string encode(const FrontendRequest& request);
[[nodiscard]] std::string encode(const FrontendReport& report);
[[nodiscard]] FrontendRequest decode_request(const std::string& bytes);
[[nodiscard]] FrontendReport decode_report(const std::string& bytes);

} // namespace metarel::extractor
