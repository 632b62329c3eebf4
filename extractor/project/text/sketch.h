#pragma once

#include "core/hash.h"
#include "core/source_text.h"

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::extractor {

/// What a file seems to hold, judged from its tokens alone. It decides how to compile the file at
/// the least cost, and is never reported as fact. Names have no scope; each operator is `operator`.
struct Sketch {
  Hash content = 0;
  /// Functions, other than templates, that other files can call.
  std::vector<std::string> exported;
  /// Those of them that are in no namespace or class.
  std::vector<std::string> global;
  /// Those of them that are not plainly `inline`, so that one file has to hold their code.
  std::vector<std::string> outlined;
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
  /// It defines a macro ahead of an `#include`, which may switch on definitions there.
  bool configures_includes = false;
  /// What it includes, each after its opening `<` or `"`.
  std::vector<std::string> includes;

  [[nodiscard]] bool defines_plain_functions() const {
    return !exported.empty() || !droppable.empty();
  }
};

[[nodiscard]] Sketch sketch_source(std::string_view text);

/// Reads each file once. A file that cannot be read has an empty sketch.
class Sketches {
public:
  [[nodiscard]] const Sketch& of(const std::filesystem::path& file);
  /// The real paths of what the file includes, directly or not and under any condition, as far as
  /// it lies in one of the folders or beside its includer.
  [[nodiscard]] const std::vector<std::string>& headers_of(const std::filesystem::path& file,
                                                           const std::vector<std::string>& folders);

private:
  using HeadersByFile = std::map<std::string, std::vector<std::string>>;
  struct Inclusions {
    HeadersByFile direct;
    HeadersByFile all;
  };

  /// For each list of folders.
  std::map<std::vector<std::string>, Inclusions> inclusions_;
  std::map<std::string, Sketch> sketches_;
};

using Names = std::set<std::string, std::less<>>;

/// Whether one of the names is a word of the file's code.
[[nodiscard]] bool mentions_any(const std::filesystem::path& file, const Names& names);

} // namespace metarel::extractor
