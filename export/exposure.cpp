#include "export/exposure.h"

#include "core/hash.h"
#include "core/lists.h"
#include "core/paths.h"
#include "export/cpp_text.h"
#include "export/native_call.h"
#include "harness/adapter_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace metarel::gtest {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view header_remedy =
    "compile the tests with -DMETAREL_INCLUDE_HEADERS and the header's -I and -D flags";

/// Relative to the exported file, unless there is none, or the two share nothing but the root.
std::string include_spelling(const fs::path& file, const fs::path& destination) {
  const fs::path target = fs::weakly_canonical(fs::absolute(file));
  const fs::path folder = real_path_of(destination.parent_path() / ".");
  const bool are_apart =
      destination.empty() || (folder.has_relative_path() &&
                              *target.relative_path().begin() != *folder.relative_path().begin());
  std::string spelling = (are_apart ? target : target.lexically_proximate(folder)).string();
  if (spelling.find_first_of("\"\n\r") != std::string::npos ||
      spelling.find("??") != std::string::npos) {
    throw Unexportable("its tests need its file, which #include cannot name");
  }
  return spelling;
}

std::string word_for_shell(const std::string& text) {
  const auto is_safe = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           std::string_view("_./-").find(c) != std::string_view::npos;
  };
  if (std::ranges::all_of(text, is_safe)) {
    return text;
  }
  std::string word = "'";
  for (const char letter : text) {
    word += letter == '\'' ? "'\\''" : std::string(1, letter);
  }
  return word + "'";
}

std::string without_anonymous_scopes(std::string text) {
  constexpr std::string_view scope = "(anonymous namespace)::";
  for (std::size_t at = text.find(scope); at != std::string::npos; at = text.find(scope)) {
    text.erase(at, scope.size());
  }
  return text;
}

/// A definition that is valid where the function's own source is visible.
std::string address_definition(const Suite& suite, const std::string& scope = "") {
  const Function& function = suite.function();
  return fmt::format("void (*{})(void) = (void (*)(void)){};\n", suite.address,
                     function.adapter ? scope + function.adapter->symbol
                                      : address_expression(function));
}

std::string adapter_definition(const Suite& suite) {
  const std::optional<Adapter>& adapter = suite.function().adapter;
  return adapter ? harness::definition_of(*adapter, "static ") : "";
}

std::string null_address(const Suite& suite) {
  return fmt::format("__attribute__((weak)) void (*{})(void) = nullptr;\n", suite.address);
}

/// Makes declarations of C readable as C++.
std::string in_language(Language language, const std::string& text) {
  return language == Language::cpp || text.empty()
             ? text
             : "#define restrict __restrict\nextern \"C\" {\n" + text + "}\n#undef restrict\n";
}

/// The file that has to be included or compiled for a function that is not linked.
const std::string& file_for(const Function& function) {
  const Visibility& seen = function.visibility;
  if (function.adapter) {
    return seen.source.empty() ? function.location.file : seen.source;
  }
  // Its own file may be a part that compiles only within its header.
  return seen.source.empty() && !seen.headers.empty() && !seen.headers[0].starts_with('<')
             ? seen.headers[0]
             : function.location.file;
}

std::string names_in(const std::vector<const Suite*>& suites) {
  return some_of(mapped(suites, [](const Suite* suite) { return suite->function().name; }));
}

} // namespace

std::string address_expression(const Function& function) {
  if (function.language == Language::c) {
    return function.name;
  }
  // The cast chooses among overloads.
  const auto types = mapped(function.signature.parameters, &Binding::type);
  return without_anonymous_scopes(
      fmt::format("static_cast<{} (*)({})>({})",
                  function.signature.result ? function.signature.result->type : "void",
                  fmt::join(types, ", "), function.name));
}

std::string Exposure::declare(std::span<const Function* const> functions) {
  std::string includes;
  std::string declarations;
  for (const Function* function : functions) {
    for (const std::string& header : function->visibility.headers) {
      includes += header.starts_with('<')
                      ? once(fmt::format("#include {}\n", header))
                      : in_language(function->language,
                                    once(fmt::format("#include \"{}\"\n",
                                                     include_spelling(header, destination_))));
    }
    for (const auto& line : std::views::split(function->visibility.declarations, '\n')) {
      declarations += once(std::string(line.begin(), line.end()) + '\n');
    }
  }
  return includes + declarations;
}

std::string Exposure::once(const std::string& line) {
  return line != "\n" && written_.insert(line).second ? line : "";
}

Access Exposure::access_of(const Function& function) {
  constexpr std::array<std::string_view, 7> sources = {".c",   ".cc",  ".cp", ".cpp",
                                                       ".cxx", ".c++", ".C"};
  if (function.adapter) {
    return function.visibility.source.empty() || function.visibility.may_enclose ? Access::adapted
                                                                                 : Access::exposed;
  }
  const std::string extension = fs::path(function.location.file).extension().string();
  return function.exported                            ? Access::linked
         : std::ranges::count(sources, extension) > 0 ? Access::exposed
                                                      : Access::included;
}

void Exposure::admit(Suite& suite) {
  const Function& function = suite.function();
  if (suite.access == Access::linked) {
    return;
  }
  if (function.adapter && function.adapter->body.empty()) {
    throw Unexportable("only its source shows how its objects are made");
  }
  if (!function.visibility.is_public) {
    throw Unexportable("it is not public");
  }
  const std::string& path = file_for(function);
  const std::string spelling = include_spelling(path, destination_);
  suite.address = fmt::format("metarel_{}_{:04x}", identifier_from(function.name),
                              hash_text(spelling + function.symbol) % 0x10000);
  if (suite.access == Access::adapted) {
    for (const std::string& header : function.visibility.headers) {
      include_spelling(header, destination_);
    }
    adapted_.push_back(&suite);
    suite.remedy = "It needs your headers, so compile the tests with their -I and -D flags.";
    return;
  }
  std::vector<File>& files = suite.access == Access::exposed ? sources_ : headers_;
  auto file = std::ranges::find(files, spelling, &File::spelling);
  if (file == files.end()) {
    file = files.insert(file, {shown_path_of(path), spelling, {}});
  }
  file->suites.push_back(&suite);
  suite.remedy = suite.access == Access::exposed
                     ? fmt::format("Only its source file can call it. Link this object file in "
                                   "place of the usual one: {}",
                                   command_for(*file))
                     : fmt::format("It is static or inline in a header, so {}.", header_remedy);
}

std::string Exposure::command_for(const File& source) const {
  const bool is_c = source.suites.front()->function().language == Language::c;
  return fmt::format("{} -DMETAREL_EXPOSE={} -c {} -o {}", is_c ? "cc -x c" : "c++",
                     &source - sources_.data() + 1, word_for_shell(destination_.string()),
                     word_for_shell(fs::path(source.path).stem().string() + ".o"));
}

std::string Exposure::around(const std::string& tests) const {
  if (sources_.empty()) {
    return tests;
  }
  std::string text = comment(
      "No object file exports a static or inline function, so its tests are skipped. To run them, "
      "compile its source file through this one, with its usual flags, and link that object file "
      "in place of the usual one.");
  for (const File& source : sources_) {
    text += fmt::format("#{} defined(METAREL_EXPOSE) && METAREL_EXPOSE == {}\n{}#include \"{}\"\n",
                        &source == sources_.data() ? "if" : "elif", &source - sources_.data() + 1,
                        comment(command_for(source)), source.spelling);
    if (source.suites.front()->function().language == Language::cpp) {
      text += "#include <array>\n#include <vector>\n";
    }
    for (const Suite* suite : source.suites) {
      text += adapter_definition(*suite) + address_definition(*suite);
    }
  }
  return fmt::format("{}#else\n\n{}\n#endif\n", text, tests);
}

std::string Exposure::addresses(bool include_by_default) {
  const auto null_addresses = [](const std::vector<File>& files) {
    std::string text;
    for (const File& file : files) {
      for (const Suite* suite : file.suites) {
        text += null_address(*suite);
      }
    }
    return text;
  };
  std::string included;
  for (const File& header : headers_) {
    const std::string line = fmt::format("#include \"{}\"\n", header.spelling);
    included += in_language(header.suites.front()->function().language,
                            include_by_default ? once(line) : line);
    for (const Suite* suite : header.suites) {
      included += "__attribute__((weak)) " + address_definition(*suite);
    }
  }
  if (!headers_.empty() && !include_by_default) {
    included = fmt::format("#ifdef METAREL_INCLUDE_HEADERS\n{}#else\n{}#endif\n", included,
                           null_addresses(headers_));
  }
  return null_addresses(sources_) + included + adapters();
}

std::string Exposure::adapters() {
  std::string condition;
  // The definitions that go with each source that is included, and those that need none.
  std::map<std::string, std::vector<const Suite*>> by_source;
  for (const Suite* suite : adapted_) {
    const Function& function = suite->function();
    for (const std::string& header : function.visibility.flagged_headers) {
      condition += once(fmt::format(" && __has_include(\"{}\")", header));
    }
    by_source[function.visibility.source].push_back(suite);
  }
  std::string text =
      declare(mapped(adapted_, [](const Suite* suite) { return &suite->function(); }));
  std::string nulls;
  for (const auto& [source, suites] : by_source) {
    std::string scope;
    std::string definitions;
    for (const Suite* suite : suites) {
      definitions += adapter_definition(*suite);
    }
    if (!source.empty()) {
      const std::string spelling = include_spelling(source, destination_);
      scope = fmt::format("metarel_source_{:04x}",
                          hash_text(spelling + destination_.filename().string()) % 0x10000);
      definitions = fmt::format("// No header has these classes. The namespace keeps this copy "
                                "apart from your object code.\n"
                                "namespace {0} {{\n#include \"{1}\"\n{2}}} // namespace {0}\n",
                                scope, spelling, definitions);
    }
    text += definitions;
    for (const Suite* suite : suites) {
      text +=
          "__attribute__((weak)) " + address_definition(*suite, scope.empty() ? "" : scope + "::");
      nulls += null_address(*suite);
    }
  }
  if (std::ranges::any_of(
          adapted_, [](const Suite* one) { return one->function().language == Language::c; })) {
    text = "#ifndef _Bool\n#define _Bool bool\n#endif\n" + text;
  }
  return condition.empty()
             ? text
             : fmt::format("#if {}\n{}#else\n{}#endif\n", condition.substr(4), text, nulls);
}

std::vector<std::string> Exposure::notes(bool include_by_default) const {
  std::vector<std::string> notes;
  notes.reserve(sources_.size() + headers_.size());
  for (const File& source : sources_) {
    notes.push_back(
        fmt::format("The tests of static or inline functions in {} ({}) are skipped. To run them, "
                    "build its object file with its usual flags and `{}`.",
                    source.path, names_in(source.suites), command_for(source)));
  }
  for (const File& header : headers_) {
    notes.push_back(
        include_by_default
            ? fmt::format("The tests include {}, so compile them with its -I, -D and -std flags.",
                          header.path)
            : fmt::format("The tests of static or inline functions in {} ({}) are skipped. To run "
                          "them, {}.",
                          header.path, names_in(header.suites), header_remedy));
  }
  if (!adapted_.empty()) {
    notes.push_back(fmt::format(
        "The tests of {} make objects, so compile them with your code's -I, -D and -std flags.",
        names_in(adapted_)));
  }
  return notes;
}

} // namespace metarel::gtest
