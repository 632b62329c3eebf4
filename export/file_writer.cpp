#include "export/file_writer.h"

#include "core/hash.h"
#include "core/lists.h"
#include "core/paths.h"
#include "export/engine_text.h"
#include "export/exposure.h"
#include "export/native_call.h"
#include "export/relation_test.h"
#include "export/subject.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>
#include <ranges>

namespace metarel::gtest {
namespace {

constexpr std::string_view preface =
    R"(// Metamorphic tests, written by `metarel export`. Each states how a function's output has to change
// when its input changes in a known way. None records an output, so a correct rewrite passes them.
//
// Link this file with your object code and GoogleTest: -lgtest -lgtest_main -pthread.
// Each test has a fixed set of cases, which all passed when it was written. METAREL_SEED=N or
// --gtest_random_seed=N chooses among them. With METAREL_EXPLORE=1, each seed has new cases.
// The tests follow metarel's engine, in the namespaces whose names end in _tests.

)";

/// What the engine and GoogleTest bring in, whose names may clash with the user's.
constexpr std::string_view usual_headers =
    "#include <cmath>\n#include <csignal>\n#include <cstdio>\n#include <cstdlib>\n#include "
    "<cstring>\n"
    "#include <ctime>\n#include <sys/stat.h>\n#include <sys/wait.h>\n#include <unistd.h>\n";

bool is_regression(const RelationResult& relation) {
  return relation.test && relation.test->broken_by && !relation.finding.accepted;
}

bool is_unconfirmed(const RelationResult& relation) {
  return relation.check.verdict == Verdict::held && relation.test && relation.test->cases == 0;
}

/// The relation's id, and as much of its target as tells it from others of the function.
std::string test_name(const RelationResult& relation, const Signature& signature) {
  std::string name = camel_case(relation.id);
  const std::vector<VariableId>& on = relation.test->law.target.on;
  if (on != signature.data_inputs()) {
    name += "On";
    for (const VariableId id : on) {
      name += camel_case(signature.variables[id].name);
    }
  }
  return signature.data_outputs().size() > 1 ? name + "Of" + camel_case(relation.of) : name;
}

void add_names_in(const Binding& binding, std::set<std::string>& names) {
  names.insert(binding.name);
  for (const Binding& part : binding.parts) {
    add_names_in(part, names);
  }
}

/// The identifiers that the function brings into the file.
std::set<std::string> names_from(const Function& function) {
  std::set<std::string> names = {identifier_from(function.name)};
  for (const auto& part : std::views::split(function.name, ':')) {
    names.emplace(part.begin(), part.end());
  }
  for (const Variable& variable : function.signature.variables) {
    names.insert(identifier_from(variable.name));
  }
  for (const Binding& parameter : function.signature.parameters) {
    add_names_in(parameter, names);
  }
  if (function.signature.result) {
    add_names_in(*function.signature.result, names);
  }
  return names;
}

class FileWriter {
public:
  FileWriter(const RunResult& run, std::span<const FunctionResult* const> functions,
             const ExportOptions& options, Style style, TestNames& names)
      : run_(run), functions_(functions), options_(options), style_(style),
        exposure_(options.destination), test_names_(names) {
    for (const FunctionResult& result : run.functions) {
      by_name_.emplace(result.function.name, &result);
      if (style == Style::spelt_out &&
          std::ranges::any_of(result.relations, [this](const auto& r) { return wants(r); })) {
        has_only_headers_ =
            has_only_headers_ && Exposure::access_of(result.function) >= Access::included;
      }
    }
  }

  ExportedTests write() {
    std::vector<std::string> untested;
    for (const FunctionResult* const one : functions_) {
      const FunctionResult& result = *one;
      const std::size_t before = exported_.tests;
      const std::size_t notes_before = exported_.notes.size();
      try {
        for (const RelationResult& relation : result.relations) {
          if (wants(relation)) {
            add_tests(part_for(result), relation);
          }
          if (is_unconfirmed(relation)) {
            exported_.notes.push_back(fmt::format(
                "{} gets no test, as too few of the pairs that a test would run could be judged.",
                relation.statement));
          }
        }
      } catch (const Unexportable& reason) {
        exported_.notes.push_back(fmt::format("{} has no tests, as {}. Export a wrapper that takes "
                                              "plain numbers and arrays.",
                                              result.function.name, reason.what()));
      }
      list_left_out(result);
      if (exported_.tests > before) {
        ++exported_.functions;
      } else if (result.function.status == Status::ok && exported_.notes.size() == notes_before) {
        untested.push_back(result.function.name);
      }
    }
    if (!untested.empty()) {
      exported_.notes.push_back(fmt::format("There is no test of {1}, as no relation {0}. You can "
                                            "state relations of your own in metarel.toml.",
                                            options_.minimal ? "kills a mutant" : "held",
                                            some_of(std::move(untested))));
    }
    if (style_ == Style::spelt_out) {
      append(exported_.notes, exposure_.notes(has_only_headers_));
    }
    exported_.text = style_ == Style::brief ? assemble_brief() : assemble();
    return std::move(exported_);
  }

private:
  struct Part {
    Suite suite;
    /// Set once it is known that tests can call it.
    bool is_usable = false;
    std::string tests;
    bool calls_peers = false;
  };

  [[nodiscard]] bool wants_property(const RelationResult& relation) const {
    return relation.check.verdict == Verdict::held && relation.test && relation.test->cases > 0 &&
           (options_.minimal ? relation.score.selected : relation.implied_by.empty());
  }

  [[nodiscard]] bool wants(const RelationResult& relation) const {
    return wants_property(relation) || (options_.regressions && is_regression(relation));
  }

  void list_left_out(const FunctionResult& result) {
    for (std::size_t index = 0; index < result.relations.size(); ++index) {
      const RelationResult& relation = result.relations[index];
      if (wants_property(relation) && !written_.contains(&relation)) {
        exported_.left_out.emplace_back(&result - run_.functions.data(), index);
      }
    }
  }

  Part& part_for(const FunctionResult& result) {
    if (const auto known = by_function_.find(&result); known != by_function_.end()) {
      return *known->second;
    }
    const Function& function = result.function;
    Suite suite{.result = &result, .style = style_, .access = Exposure::access_of(function)};
    // What cannot be called is refused before anything refers to it.
    std::ignore = NativeCalls().add(function);
    if (function.generator == Generator::timed && function.signature.is_random()) {
      throw Unexportable(
          "it may seed its generator from the clock, and so draw alike in each call");
    }
    if (style_ == Style::brief && suite.access == Access::exposed &&
        function.location.file != functions_.front()->function.location.file) {
      throw Unexportable(fmt::format("only its own source can call {}", function.name));
    }
    const std::string suite_name = identifier_from(function.name);
    suite.scope = scopes_.fresh(suite_name + (style_ == Style::brief ? "_subject" : "_tests"));
    Part& part = parts_.emplace_back(Part{.suite = std::move(suite)});
    exposure_.admit(part.suite);
    part.is_usable = true;
    users_names_.merge(names_from(function));
    if (suite_name.starts_with("DISABLED_")) {
      exported_.notes.push_back(fmt::format("GoogleTest takes the tests of {} for disabled. Run "
                                            "them with --gtest_also_run_disabled_tests.",
                                            function.name));
    }
    if (part.suite.access == Access::linked) {
      const auto [first, is_new] =
          files_of_symbols_.try_emplace(function.symbol, function.location.file);
      if (!is_new && first->second != function.location.file) {
        exported_.notes.push_back(fmt::format(
            "Both {} and {} define {}, and one program can link only one of them. Export each file "
            "on its own.",
            first->second, function.location.file, function.name));
      }
    }
    return *(by_function_[&result] = &part);
  }

  /// One for each `FunctionId` of the law.
  std::vector<const Suite*> suites_for(const Law& law, const Suite& own) {
    std::vector<const Suite*> suites = {&own};
    for (const Law::Peer& peer : law.peers) {
      // Linking may have put a suffix on the symbol of either.
      const auto stem = [](std::string_view symbol) { return symbol.substr(0, symbol.find('.')); };
      const auto [first, last] = by_name_.equal_range(peer.name);
      const auto found = std::find_if(first, last, [&](const auto& entry) {
        const Function& other = entry.second->function;
        return other.status == Status::ok && other.location.file == peer.file &&
               stem(other.symbol) == stem(peer.symbol);
      });
      if (found == last) {
        throw Unexportable(
            fmt::format("it calls {}, which --function or --shard left out", peer.name));
      }
      suites.push_back(&part_for(*found->second).suite);
    }
    return suites;
  }

  void add_tests(Part& part, const RelationResult& relation) {
    const Function& function = part.suite.function();
    // Overloads, and static functions of one name, share a suite.
    Names& names = test_names_[identifier_from(function.name)];
    const std::string name = test_name(relation, function.signature);
    if (relation.origin == Origin::user) {
      users_names_.insert(name);
    }
    try {
      const std::vector<const Suite*> suites = suites_for(relation.test->law, part.suite);
      part.calls_peers = part.calls_peers || suites.size() > 1;
      if (wants_property(relation)) {
        part.tests += "\n" + write_test(suites, relation, names.fresh(name));
        written_.insert(&relation);
        ++exported_.tests;
      }
      if (options_.regressions && is_regression(relation)) {
        part.tests +=
            "\n" + write_regression_test(suites, relation, names.fresh(name + "Regression"));
        ++exported_.tests;
        ++exported_.regressions;
      }
    } catch (const Unexportable& reason) {
      exported_.notes.push_back(fmt::format("A test of {} for {} is left out, as {}.", relation.id,
                                            function.name, reason.what()));
    }
  }

  /// Whether the tests can name the linked functions as the user's headers declare them.
  [[nodiscard]] bool can_declare(std::span<const Function* const> linked) const {
    std::string text = fmt::format("{}{}", usual_headers, Exposure({}).declare(linked));
    text += "void metarel_probe() {\n";
    for (const Function* function : linked) {
      // A header that defines it would define it again.
      if (!function->visibility.source.empty() ||
          std::ranges::count(function->visibility.headers,
                             real_path_of(function->location.file).native()) > 0) {
        return false;
      }
      text += fmt::format("(void)&*{};\n", address_expression(*function));
    }
    for (const std::string& name : users_names_) {
      text +=
          is_identifier(name) && !is_reserved(name) ? fmt::format("{{ int {}(0); }}\n", name) : "";
    }
    return options_.compiles(text + "}\n", functions_.front()->function);
  }

  /// The tests come first, and what they need to know of the functions follows.
  [[nodiscard]] std::string assemble_brief() {
    std::erase_if(by_function_, [](const auto& entry) { return !entry.second->is_usable; });
    std::vector<const Function*> linked;
    for (const auto& [result, part] : by_function_) {
      if (part->suite.access == Access::linked) {
        linked.push_back(&result->function);
      }
    }
    const bool is_declared = exported_.tests > 0 && can_declare(linked);
    std::string top = is_declared ? exposure_.declare(linked) : undefinitions(users_names_);
    if (!is_declared && !linked.empty()) {
      exported_.notes.push_back(fmt::format(
          "{} names your functions by their symbols, as C++ cannot read their declarations.",
          options_.destination.string()));
    }
    std::string tests;
    std::string subjects;
    top += top.empty() ? "" : "\n";
    for (const auto& [result, part] : by_function_) {
      const bool needs_no_call =
          is_declared && part->suite.access == Access::linked && is_plain(result->function);
      top += fmt::format("static mr::Subject {}();\n", part->suite.scope);
      tests += part->tests;
      subjects += write_brief_subject(
          part->suite, needs_no_call ? std::nullopt : std::optional(calls_.add(result->function)),
          is_declared);
    }
    const std::string calls = calls_.text();
    return "\n" +
           exposure_.around(fmt::format(
               "#include \"metarel_tests.h\"\n\n{}{}\n// The functions' parameters, and the values "
               "that these may take.\n{}{}{}",
               top, tests, exposure_.addresses(true),
               calls.empty()
                   ? ""
                   : fmt::format("namespace mr {{\nnamespace {0} {{\n{1}}}\nusing namespace "
                                 "{0};\n}} // namespace mr\n",
                                 identifier_from(options_.destination.stem().native()), calls),
               subjects));
  }

  [[nodiscard]] std::string assemble() {
    // A header needs its own names before it is included, and may need the others' macros.
    std::set<std::string> in_headers;
    for (const Part& part : parts_) {
      if (part.suite.access == Access::included) {
        in_headers.merge(names_from(part.suite.function()));
      }
    }
    std::string globals = undefinitions(in_headers) + exposure_.addresses(has_only_headers_) +
                          "// No macro may take the place of one of your names.\n" +
                          undefinitions(users_names_);
    std::string suites;
    std::string later;
    Hash identity = 0;
    for (const Part& part : parts_) {
      if (!part.is_usable) {
        continue;
      }
      const Function& function = part.suite.function();
      const auto enclosed = [&](const std::string& text) {
        return fmt::format("namespace {0} {{\n{1}\n}} // namespace {0}\n\n", part.suite.scope,
                           text);
      };
      // A test that calls another function needs that one's subject first.
      const bool waits = part.calls_peers;
      suites += comment(fmt::format("{}, from {}", function.name, function.location.file)) +
                enclosed("\n" + write_subject(part.suite, calls_.add(function)) +
                         (waits ? "" : part.tests));
      later += waits ? enclosed(part.tests) : "";
      identity = combine(identity, hash_text(function.location.file + function.symbol));
    }
    suites += later;
    if (suites.empty()) {
      return fmt::format("{}#include <gtest/gtest.h>\n", preface);
    }
    // The namespace is the file's own, so that several exported files can share a program.
    const auto [includes, declarations, definitions] = engine_text();
    const std::string engine = fmt::format("namespace mr {{{}\n{}\n{}}} // namespace mr\n",
                                           declarations, definitions, calls_.text());
    const std::string tests =
        fmt::format("{0}\n#pragma GCC diagnostic push\n{1}namespace {2} {{\n{3}}} // namespace "
                    "{2}\n\n{4}\nnamespace {2} {{\n\n{5}}} // "
                    "namespace {2}\n#pragma GCC diagnostic pop\n",
                    includes, pragmas(),
                    fmt::format("metarel_{:08x}", combine(identity, hash_text(definitions)) >> 32U),
                    engine, globals, suites);
    return fmt::format("{}{}", preface, exposure_.around(tests));
  }

  const RunResult& run_;
  std::span<const FunctionResult* const> functions_;
  const ExportOptions& options_;
  Style style_;
  Exposure exposure_;
  NativeCalls calls_;
  bool has_only_headers_ = true;
  std::deque<Part> parts_;
  std::multimap<std::string_view, const FunctionResult*> by_name_;
  std::map<const FunctionResult*, Part*> by_function_;
  std::map<std::string, std::string> files_of_symbols_;
  std::set<const RelationResult*> written_;
  std::set<std::string> users_names_;
  Names scopes_;
  TestNames& test_names_;
  ExportedTests exported_;
};

} // namespace

ExportedTests write_short_file(const RunResult& run,
                               std::span<const FunctionResult* const> functions,
                               const ExportOptions& options, TestNames& names) {
  return FileWriter(run, functions, options, Style::brief, names).write();
}

} // namespace metarel::gtest

metarel::ExportedTests metarel::export_tests(const RunResult& run, const ExportOptions& options) {
  gtest::TestNames names;
  const auto all = mapped(run.functions, [](const FunctionResult& result) { return &result; });
  return gtest::FileWriter(run, all, options, gtest::Style::spelt_out, names).write();
}
