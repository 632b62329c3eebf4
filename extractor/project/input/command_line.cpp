#include "extractor/project/input/command_line.h"

#include "core/paths.h"
#include "extractor/project/input/inputs.h"
#include "extractor/project/names/listing.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/TargetParser/Triple.h>

#include <algorithm>
#include <span>
#include <vector>

namespace metarel::extractor {
namespace {

namespace fs = std::filesystem;
using Words = std::span<const std::string>;

/// The commands that `&&` and the like join, each without its redirections.
std::vector<Words> simple_commands_in(Words words) {
  const auto joins = [](llvm::StringRef word) {
    return llvm::is_contained({"&&", "||", ";", "|"}, word);
  };
  const auto redirects = [](llvm::StringRef word) {
    return word.ltrim("12&").starts_with('>') || word == "<";
  };
  std::vector<Words> commands;
  for (auto start = words.begin(); start != words.end();) {
    const auto end = std::find_if(start, words.end(), joins);
    if (const Words command(start, std::find_if(start, end, redirects)); !command.empty()) {
      commands.push_back(command);
    }
    start = end == words.end() ? end : end + 1;
  }
  return commands;
}

/// `cc`, `mpicxx`, `clang++-19`, `arm-none-eabi-gcc` and so on.
bool is_compiler_name(const std::string& word) {
  const std::string name = fs::path(word).filename();
  if (word.starts_with('-') || word.find('=') != std::string::npos || kind_by_extension(name)) {
    return false;
  }
  return llvm::any_of(llvm::split(name, '-'), [](llvm::StringRef part) {
    part.consume_back(".exe");
    part = part.rtrim("0123456789.");
    return part.ends_with("cc") || part.ends_with("++") || part.ends_with("cxx") ||
           part.ends_with("clang") || llvm::is_contained({"icx", "icpx", "icpc", "nvc"}, part);
  });
}

/// The first word with such a name that is no option's value. Others may launch it, as in
/// `cmake -E __run_co_compile --tidy=clang-tidy -- cc`.
Words::iterator named_compiler_in(Words command) {
  auto start = std::ranges::find(command, "--");
  start = start != command.end() && start + 1 != command.end() && is_compiler_name(start[1])
              ? start + 1
              : command.begin();
  for (auto word = start; word != command.end(); ++word) {
    const bool is_value = word != start && word[-1].starts_with('-') && !word[-1].starts_with("--");
    if (!is_value && is_compiler_name(*word)) {
      return word;
    }
  }
  return command.end();
}

bool makes_no_code(llvm::StringRef argument) {
  return llvm::is_contained({"-E", "-M", "-MM", "-cc1", "c-header", "c++-header"}, argument);
}

} // namespace

std::optional<Invocation> invocation_in(const Flags& words, fs::path directory,
                                        const fs::path& source) {
  const auto is_source = [&](const std::string& word) {
    return fs::path(word).filename() == source.filename();
  };
  const std::vector<Words> commands = simple_commands_in(words);
  for (const Words command : commands) {
    if (command.front() == "cd" && command.size() == 2) {
      directory = real_path_of(directory / command.back());
      continue;
    }
    auto compiler = named_compiler_in(command);
    // A program of any other name is a compiler if it is called like one.
    if (compiler == command.end() && llvm::is_contained(command, "-c") &&
        command.size() == words.size()) {
      compiler = command.begin();
    }
    if (compiler == command.end() || (commands.size() > 1 && llvm::none_of(command, is_source))) {
      continue;
    }
    // A launcher such as distcc comes before the compiler, and the file may come right after it.
    const auto first = std::find_if(compiler + 1, command.end(), [&](const std::string& word) {
      return word.starts_with('-') || word.starts_with('@') || kind_by_extension(word) ||
             is_source(word);
    });
    if (std::none_of(first, command.end(), makes_no_code)) {
      return Invocation{std::move(directory), fs::path(first[-1]).filename(),
                        Flags(first, command.end())};
    }
  }
  return std::nullopt;
}

std::string cross_target_of(const std::string& compiler) {
  for (const char* name : {"-gcc", "-g++", "-clang", "-cc", "-c++"}) {
    const std::string prefix = compiler.substr(0, compiler.find(name));
    // LLVM has not heard of every processor, but `tricore-elf` is a triple and `musl` is none.
    const bool is_triple =
        llvm::Triple(prefix).getArch() != llvm::Triple::UnknownArch ||
        llvm::any_of(llvm::drop_begin(llvm::split(prefix, '-')), [](llvm::StringRef part) {
          return part.starts_with("elf") || part.starts_with("eabi") || part == "linux" ||
                 part == "none";
        });
    if (prefix != compiler && is_triple) {
      return is_host_target(prefix) ? "" : prefix;
    }
  }
  return {};
}

} // namespace metarel::extractor
