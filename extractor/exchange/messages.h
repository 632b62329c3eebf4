#pragma once

#include "core/adapter.h"
#include "core/hash.h"
#include "extractor/exchange/ownership.h"

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

// What metarel and its plugin in clang tell each other.
namespace metarel::extractor {

/// A template's instantiation as the user names it: `stats::mean<double>`, optionally with the
/// types of its parameters, `stats::mean<double>(const double*, int)`, or a class, `Stats<float>`.
struct InstantiationName {
  std::string name;
  /// With their brackets, or empty.
  std::string parameters;
  /// The last identifier outside the template arguments: `mean`.
  std::string identifier;

  [[nodiscard]] std::string text() const { return name + parameters; }
};

/// Which of the user's functions get code although nothing calls them.
enum class Emission : std::uint8_t {
  used,
  /// Those of the file and of its own header.
  home,
  all,
};

/// A function's file, as a real path, and its symbol.
using FiledSymbol = std::pair<std::string, std::string>;

/// By real path, the text that files are to have in place of their own. Nothing hides a file.
using Replacements = std::map<std::string, std::optional<std::string>>;

/// A file or a folder that the compiler looked for.
struct Dependency {
  static constexpr Hash absent = 0;
  static constexpr Hash present = 1;

  /// A whole path, as the compiler spelt it.
  std::string path;
  /// One of those two, or that of its content if it was read.
  Hash state = absent;

  [[nodiscard]] static Hash state_of(std::string_view content);
  bool operator==(const Dependency&) const = default;
};

struct FrontendRequest {
  /// A real path.
  std::string main_file;
  Ownership ownership;
  Emission emission = Emission::all;
  std::vector<InstantiationName> instantiations;
  /// Templates in headers get instances that nobody named, except in the `settled` files.
  bool instantiates_unasked = false;
  std::set<std::string> settled;
  std::vector<ObjectRule> objects;
  bool writes_adapters = true;
  bool writes_calls = false;
  Replacements replaced;
};

/// What the source says of a function and its code does not.
struct Declared {
  std::string comment;
  /// By name, the first size of each parameter that is declared as an array, as in `double v[3]`,
  /// `vec3 v` and `double x[n]`: a number, or another parameter.
  std::map<std::string, std::string> sizes;
  /// It was instantiated for metarel, rather than for the user's code.
  bool is_requested = false;
  /// C's `inline` gets no code unoptimised, so it was emitted as a weak function.
  bool is_c_inline = false;
  /// The symbol of its typed call, if it got one.
  std::string entry;
  std::optional<Adapter> adapter;
  Visibility visibility;
};

/// That of a file with errors of its own has only the dependencies.
struct FrontendReport {
  std::vector<Dependency> dependencies;
  /// The real paths of the files that were read, apart from system headers.
  std::set<std::string> user_files;
  /// The user's definitions, by symbol.
  std::map<std::string, Declared> functions;
  /// Those that only `Emission::all` is sure to give code.
  std::set<FiledSymbol> optional;
  /// The files in which templates have been instantiated unasked.
  std::set<std::string> settled;
  /// The user's templates, by their file and line. A free function's comes with its name.
  std::map<std::pair<std::string, unsigned>, std::string> templates;
  /// Why an instantiation of the request gave no function, by its text.
  std::map<std::string, std::string> missing;
  /// The same for why it gave only some.
  std::map<std::string, std::string> partial;
  /// The symbols of instances that do not compile, and so have no code.
  std::set<std::string> broken;
  /// For each rule of the request whose class is here: why it does not fit, or nothing.
  std::map<std::string, std::string> rules;
};

[[nodiscard]] std::string encode(const FrontendRequest& request);
[[nodiscard]] std::string encode(const FrontendReport& report);
[[nodiscard]] FrontendRequest decode_request(std::string_view bytes);
[[nodiscard]] FrontendReport decode_report(std::string_view bytes);

} // namespace metarel::extractor
