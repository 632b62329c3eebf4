#include "export/folder.h"

#include "core/files.h"
#include "core/hash.h"
#include "core/lists.h"
#include "core/paths.h"
#include "core/source_text.h"
#include "embedded/cmake_fragment.h"
#include "export/cpp_text.h"
#include "export/engine_text.h"
#include "export/file_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace metarel::gtest {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view source_lead = "// Tests of ";

/// Git and editors may change line ends, which is no edit.
std::string stamp_for(std::string text) {
  std::erase(text, '\r');
  return fmt::format(
      "Written by `metarel export`, which keeps this file once you edit it ({:08x}).",
      hash_text(text) >> 32U);
}

class FolderWriter {
public:
  FolderWriter(const RunResult& run, const ExportOptions& options)
      : run_(run), options_(options), folder_(options.destination) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_, ignored)) {
      if (entry.path().native().ends_with("_test.cpp")) {
        const SourceText text(entry.path());
        sources_[entry.path().filename()] =
            text.line(2).starts_with(source_lead) ? text.line(2) : "";
      }
    }
  }

  ExportedFolder write() {
    // A source has the first claim to the name that it shares with its header.
    std::map<std::pair<bool, fs::path>, std::vector<const FunctionResult*>> by_source;
    for (const FunctionResult& result : run_.functions) {
      const fs::path source = real_path_of(result.function.location.file);
      by_source[{source.extension().native().starts_with(".h"), source}].push_back(&result);
    }
    for (const auto& [source, functions] : by_source) {
      write_tests_of(source.second, functions);
    }
    if (written_.all.tests > 0) {
      place("metarel_tests.h", "//", shared_header());
      place("metarel_tests.cmake", "#", std::string(embedded::cmake_fragment()));
    }
    return std::move(written_);
  }

private:
  void write_tests_of(const fs::path& source, std::span<const FunctionResult* const> functions) {
    const fs::path relative = source.lexically_proximate(real_path_of(folder_));
    const std::string heading = std::string(source_lead) + string_literal(relative.native());
    const std::string name = name_for(source, heading);
    ExportOptions own = options_;
    own.destination = folder_ / name;
    ExportedTests file = write_short_file(run_, functions, own, test_names_);
    ExportedTests& all = written_.all;
    all.functions += file.functions;
    all.tests += file.tests;
    all.regressions += file.regressions;
    append(all.notes, file.notes);
    append(all.left_out, file.left_out);
    if (file.tests > 0) {
      sources_[name] = heading;
      place(name, "//", heading + "\n" + file.text);
    }
  }

  /// The one that the source has had, or else the plainest that is free.
  [[nodiscard]] std::string name_for(const fs::path& source, const std::string& heading) const {
    const auto known =
        std::ranges::find(sources_, heading, &decltype(sources_)::value_type::second);
    if (known != sources_.end()) {
      return known->first;
    }
    std::string stem = identifier_from(source.stem().native());
    for (fs::path above = source; is_anothers(stem + "_test.cpp"); above = above.parent_path()) {
      stem = identifier_from(above.parent_path().filename().native()) + "_" + stem;
    }
    return stem + "_test.cpp";
  }

  /// A file that names no source is taken for this one's, and so counts as edited.
  [[nodiscard]] bool is_anothers(const std::string& name) const {
    return sources_.contains(name) && !sources_.at(name).empty();
  }

  void place(const std::string& name, std::string_view comment_mark, const std::string& text) {
    const fs::path file = folder_ / name;
    const std::string stamp = stamp_for(text);
    const SourceText old(file);
    if (old.line(1).ends_with(stamp)) {
      return;
    }
    const bool is_unedited =
        old.has_line(2) && old.line(1).ends_with(stamp_for(old.text().substr(old.start_of(2))));
    if (std::error_code ignored; is_unedited || !fs::exists(file, ignored)) {
      write_file(file, fmt::format("{} {}\n{}", comment_mark, stamp, text));
    } else {
      written_.kept.push_back(file);
    }
  }

  const RunResult& run_;
  const ExportOptions& options_;
  fs::path folder_;
  /// For each file of tests in the folder, the line that names its source.
  std::map<std::string, std::string> sources_;
  TestNames test_names_;
  ExportedFolder written_;
};

} // namespace
} // namespace metarel::gtest

metarel::ExportedFolder metarel::export_folder(const RunResult& run, const ExportOptions& options) {
  return gtest::FolderWriter(run, options).write();
}
