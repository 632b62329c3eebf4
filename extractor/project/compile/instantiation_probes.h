#pragma once

#include "extractor/project/link/compiled_file.h"

#include <cstddef>
#include <string>
#include <vector>

namespace metarel::extractor {

/// A template's instantiation as the user names it: `stats::mean<double>`, optionally with the
/// types of its parameters, `stats::mean<double>(const double*, int)`, or a class, `Stats<float>`.
struct InstantiationName {
  std::string text;
  /// Without the parameters.
  std::string name;
  /// With their brackets, or empty.
  std::string parameters;
  /// The last identifier outside the template arguments: `mean`.
  std::string identifier;
};

/// Throws `UserError` for text that cannot name an instantiation.
[[nodiscard]] InstantiationName parse_instantiation(const std::string& text);

/// Code that makes a compiler instantiate templates. C++ cannot name all overloads at once, so it
/// tries a call with each number of arguments, and drops the attempts that do not compile.
class InstantiationProbes {
public:
  explicit InstantiationProbes(std::vector<InstantiationName> names);

  [[nodiscard]] const std::vector<InstantiationName>& names() const { return names_; }
  /// To be compiled as `<stdin>`, after the file that declares the templates.
  [[nodiscard]] std::string code() const;

  /// Drops the lines that the errors point at. Returns whether there were any.
  bool drop_refused(const std::string& diagnostics);
  /// The compiler's first complaint about a name, or nothing.
  [[nodiscard]] const std::string& complaint_about(std::size_t name) const {
    return complaints_[name];
  }

  /// What the code instantiated. It also notes which names that covers.
  [[nodiscard]] std::vector<llvm::Function*> instantiated_in(llvm::Module& module);
  [[nodiscard]] bool is_found(std::size_t name) const { return found_[name]; }
  /// Adds further attempts for the names that were not found. Returns whether there are any.
  bool widen();

private:
  struct Line {
    std::size_t name = 0;
    std::string code;
    /// The other attempts for the name depend on it.
    bool is_shared = false;
    /// Zero unless it is one of the attempts with that many arguments.
    std::size_t arity = 0;
  };

  void add_call(std::size_t name, const std::string& argument_types, std::size_t arity);

  std::vector<InstantiationName> names_;
  std::vector<Line> lines_;
  std::vector<std::string> complaints_;
  std::vector<bool> found_;
  bool is_widened_ = false;
};

} // namespace metarel::extractor
