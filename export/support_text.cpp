#include "export/support_text.h"

#include "core/text.h"
#include "embedded/gtest_assertions.h"
#include "embedded/gtest_call.h"
#include "embedded/gtest_claim.h"
#include "embedded/gtest_explain.h"
#include "embedded/gtest_inputs.h"
#include "embedded/gtest_invoke.h"
#include "embedded/gtest_judge.h"
#include "embedded/gtest_numbers.h"
#include "embedded/gtest_process.h"
#include "embedded/gtest_random.h"
#include "embedded/gtest_trial.h"
#include "embedded/gtest_value.h"
#include "embedded/gtest_variable.h"

#include <set>
#include <sstream>
#include <vector>

namespace metarel::gtest {
namespace {

constexpr std::string_view condition_mark = "//@ if ";

bool mentions_any(std::string_view tests, const std::string& words) {
  std::istringstream stream(words);
  for (std::string word; stream >> word;) {
    if (tests.find(word) != std::string_view::npos) {
      return true;
    }
  }
  return false;
}

bool is_framing(std::string_view line) {
  return line.starts_with("#pragma") || line.starts_with("#include") || line == "namespace mr {" ||
         line == "} // namespace mr" || line.starts_with("// clang-format") ||
         line.starts_with("// NOLINT");
}

} // namespace

SupportText support_for(std::string_view tests) {
  using namespace embedded;
  std::set<std::string> includes;
  std::string code = "namespace mr {\n";
  for (const std::string_view header :
       {gtest_value(), gtest_claim(), gtest_random(), gtest_variable(), gtest_numbers(),
        gtest_inputs(), gtest_invoke(), gtest_call(), gtest_process(), gtest_trial(),
        gtest_explain(), gtest_judge(), gtest_assertions()}) {
    std::vector<bool> kept = {true};
    std::istringstream lines{std::string(header)};
    for (std::string line; std::getline(lines, line);) {
      const std::size_t mark = line.find(condition_mark);
      const bool is_used =
          kept.back() && (mark == std::string::npos ||
                          mentions_any(tests, line.substr(mark + condition_mark.size())));
      if (trim(line).starts_with(condition_mark)) {
        kept.push_back(is_used);
      } else if (trim(line) == "//@ end") {
        kept.pop_back();
      } else if (is_used && line.starts_with("#include <")) {
        includes.insert(line + "\n");
      } else if (is_used && !is_framing(trim(line)) && !(line.empty() && code.ends_with("\n\n"))) {
        code += line.substr(0, line.find_last_not_of(' ', mark - 1) + 1) + "\n";
      }
    }
  }
  SupportText text{.code = code + "} // namespace mr\n"};
  for (const std::string& include : includes) {
    text.includes += include;
  }
  return text;
}

} // namespace metarel::gtest
