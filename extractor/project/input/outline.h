#pragma once

#include "core/hash.h"
#include "extractor/exchange/messages.h"

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::extractor {

/// What a file that has not been compiled seems to hold. It only decides whether the file is worth
/// compiling, and how to try first. Names have no scope, and each operator is `operator`.
struct Outline {
  Hash content = 0;
  /// Functions whose code other files may need.
  std::vector<std::string> exported;
  /// Those of them that are in no namespace or class.
  std::vector<std::string> global;
  /// Static and inline functions, other than templates.
  std::vector<std::string> local;
  /// For each function whose name a macro makes, as in `NAME(stats, mean)`: the words that it is
  /// given.
  std::vector<std::vector<std::string>> pasted;
  bool has_templates = false;
  /// Macros or included sources may define further functions.
  bool is_opaque = false;
  bool looks_like_cpp = false;
  bool looks_like_cpp20 = false;
  /// It defines a macro ahead of an `#include`, which may switch on definitions there.
  bool configures_includes = false;
  /// What it includes, each after its opening `<` or `"`.
  std::vector<std::string> includes;

  [[nodiscard]] bool defines_plain_functions() const { return !exported.empty() || !local.empty(); }
  [[nodiscard]] bool may_define_plain_functions() const {
    return defines_plain_functions() || is_opaque;
  }
};

[[nodiscard]] Outline outline_of(const std::string& text);

using Names = std::set<std::string, std::less<>>;

/// Reads each file once. A file that cannot be read has an empty outline.
class Outlines {
public:
  /// They must outlive it.
  explicit Outlines(const Replacements& replaced) : replaced_(replaced) {}

  [[nodiscard]] const Outline& of(const std::filesystem::path& file);
  /// Whether one of the names is a word of the file's code.
  [[nodiscard]] bool mentions_any(const std::filesystem::path& file, const Names& names) const;

private:
  [[nodiscard]] std::string text_of(const std::filesystem::path& file) const;

  const Replacements& replaced_;
  std::map<std::string, Outline> outlines_;
};

/// The name in an `#include`, after its opening `<` or `"`. Empty for any other directive.
[[nodiscard]] std::string name_included_by(std::string_view directive);

} // namespace metarel::extractor
