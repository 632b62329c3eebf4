#pragma once

#include "core/hash.h"

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::extractor {

inline constexpr unsigned most_source_mebibytes = 64;

/// What a file seems to hold, judged from its tokens alone. It decides how to compile the file at
/// the least cost, and is never reported as fact. Names have no scope; each operator is `operator`.
struct Sketch {
  Hash content = 0;
  /// Functions, other than templates, that other files can call.
  std::vector<std::string> exported;
  /// Those of them that are in no namespace or class.
  std::vector<std::string> global;
  /// Functions, other than templates, that a compiler drops when nothing calls them.
  std::vector<std::string> droppable;
  /// The first template of a free function, if there is one.
  std::string first_template;
  bool has_templates = false;
  /// One of `droppable` is never mentioned again, or may be switched off.
  bool has_unused = false;
  /// Macros or included sources may define further functions.
  bool is_opaque = false;
  /// It has `inline` without `static` or `extern`, for which unoptimised C gets no code.
  bool has_bare_inline = false;
  /// It has a macro that may stand for such an `inline` in any file.
  bool has_inline_macro = false;
  bool looks_like_cpp = false;
  bool looks_like_cpp20 = false;
  bool includes_intrinsics = false;
  unsigned includes = 0;

  [[nodiscard]] bool defines_plain_functions() const {
    return !exported.empty() || !droppable.empty();
  }
};

[[nodiscard]] Sketch sketch_source(std::string_view text);

/// Reads each file once. A file that cannot be read has an empty sketch.
class Sketches {
public:
  [[nodiscard]] const Sketch& of(const std::filesystem::path& file);

private:
  std::map<std::string, Sketch> sketches_;
};

/// A source file's text, or nothing if it is missing, special or beyond the limit.
[[nodiscard]] std::string source_text_of(const std::filesystem::path& file);

} // namespace metarel::extractor
