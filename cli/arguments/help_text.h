#pragma once

#include "cli/arguments/arguments.h"

#include <array>
#include <string_view>

namespace metarel::cli {

struct CommandHelp {
  Subcommand command;
  std::string_view name;
  std::string_view summary;
  std::string_view examples;
};

inline constexpr std::array<CommandHelp, 11> command_help{{
    {Subcommand::predict, "predict", "Say which relations should hold, without running the code",
     "  metarel predict stats.c\n"
     "  metarel predict src/ --function 'mean*' --explain -- -Iinclude"},
    {Subcommand::check, "check", "Predict, then run every relation and look for bugs",
     "  metarel check stats.c\n"
     "  metarel check -p build --sarif findings.sarif\n"
     "  metarel check stats.hpp --instantiate 'stats::mean<double>'"},
    {Subcommand::mutate, "mutate", "Check, score the relations on mutants, and select a strong set",
     "  metarel mutate stats.c --html report.html\n"
     "  metarel mutate src/ --min-score 70%"},
    {Subcommand::export_tests, "export", "Write the relations that hold as GoogleTest tests",
     "  metarel export stats.c -o stats_test.cpp\n"
     "  metarel export stats.c --minimal --findings -o stats_test.cpp"},
    {Subcommand::monitor, "monitor", "Run your program, and check relations at its real calls",
     "  metarel monitor main.c stats.c --arg data.csv\n"
     "  metarel monitor -p build tests/stats_test.cpp -l gtest_main -l gtest --save-inputs "
     "in.json"},
    {Subcommand::label, "label", "Build a labelled corpus by running functions",
     "  metarel label src/ -o corpus -- -Iinclude"},
    {Subcommand::train, "train", "Train a model on corpora",
     "  metarel train corpus --with-built-in -o model.json\n"
     "  metarel train old-model.json -o model.json    (migrates an earlier release's model)"},
    {Subcommand::evaluate, "evaluate", "Cross-validate on corpora, or score a trained model",
     "  metarel evaluate corpus --kernel random-walk --graph pdg\n"
     "  metarel evaluate corpus --model model.json --html curves.html"},
    {Subcommand::graph, "graph", "Write a function's control-flow or dependence graph",
     "  metarel graph stats.c --function mean --kind pdg -o mean.svg"},
    {Subcommand::relations, "relations", "List the relations",
     "  metarel relations\n"
     "  metarel relations --json -"},
    {Subcommand::merge, "merge", "Join the results of shards",
     "  metarel merge shard-*.json --json report.json --html report.html\n"
     "  metarel merge corpus-1 corpus-2 -o corpus    (joins shards of `label`)"},
}};

inline constexpr std::string_view program_summary =
    "metarel tests numeric C and C++ code that has no expected values. It predicts which\n"
    "metamorphic relations a function should have, such as mean(x + c) == mean(x) + c, checks\n"
    "them by running it, and reports likely bugs.\n";

inline constexpr std::string_view program_footer =
    "Examples:\n"
    "  metarel check stats.c                       Check one file\n"
    "  metarel check -p build                      Check all of compile_commands.json\n"
    "  metarel export stats.c -o stats_test.cpp    Keep what holds as tests\n"
    "  metarel check --help                        Show a command's flags\n"
    "\n"
    "Exit codes:\n"
    "  0  Done, with nothing to act on\n"
    "  1  A suspect, a violated relation that you require, or a score below --min-score\n"
    "  2  Wrong usage, an input that cannot be read or compiled, or a monitored program that "
    "fails\n"
    "  3  No function could be analysed";

} // namespace metarel::cli
