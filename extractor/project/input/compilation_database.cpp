#include "extractor/project/input/compilation_database.h"

#include "core/error.h"
#include "core/files.h"
#include "core/paths.h"
#include "extractor/project/input/command_line.h"
#include "extractor/project/input/inputs.h"
#include "extractor/project/input/unity_source.h"

#include <fmt/format.h>
#include <llvm/Support/Allocator.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/StringSaver.h>

#include <algorithm>
#include <set>

namespace metarel::extractor {
namespace {

namespace fs = std::filesystem;

constexpr unsigned most_database_mebibytes = 256;
constexpr unsigned deepest_database = 32;

[[noreturn]] void refuse_database(const fs::path& file, std::string_view cause) {
  throw UserError(
      fmt::format("{} is not a compilation database: {}. Have your build write it again.",
                  file.string(), cause));
}

/// The parser recurses, so this comes first.
bool is_nested_too_deeply(std::string_view json) {
  unsigned depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < json.size() && depth <= deepest_database; ++at) {
    if (json[at] == '"') {
      in_string = !in_string;
    } else if (in_string) {
      at += json[at] == '\\' ? 1U : 0U;
    } else if (json[at] == '[' || json[at] == '{') {
      ++depth;
    } else if ((json[at] == ']' || json[at] == '}') && depth > 0) {
      --depth;
    }
  }
  return depth > deepest_database;
}

llvm::json::Value parse_database(const fs::path& file) {
  std::error_code ignored;
  if (!fs::exists(file, ignored)) {
    throw UserError(fmt::format(
        "there is no {}. Name the build's folder with -p. CMake writes the file if you set "
        "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON, and Meson always does; otherwise run `bear -- make`.",
        file.string()));
  }
  const std::string content = read_file(file, most_database_mebibytes);
  llvm::StringRef text = content;
  text.consume_front("\xEF\xBB\xBF");
  if (is_nested_too_deeply(text)) {
    refuse_database(file, fmt::format("it is nested more than {} deep", deepest_database));
  }
  llvm::Expected<llvm::json::Value> json = llvm::json::parse(text);
  if (!json) {
    refuse_database(file, llvm::toString(json.takeError()));
  }
  if (json->getAsArray() == nullptr) {
    refuse_database(file, "it is not a list");
  }
  return std::move(*json);
}

/// With the content of response files. Nothing if the entry states no command.
std::optional<Flags> words_of_entry(const llvm::json::Object& entry, const fs::path& directory) {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  llvm::SmallVector<const char*> words;
  if (const llvm::json::Array* arguments = entry.getArray("arguments")) {
    for (const llvm::json::Value& argument : *arguments) {
      if (!argument.getAsString()) {
        return std::nullopt;
      }
      // The saver ends its copy with a null.
      words.push_back(saver.save(*argument.getAsString()).begin());
    }
  } else if (const std::optional<llvm::StringRef> command = entry.getString("command")) {
    llvm::cl::TokenizeGNUCommandLine(*command, saver, words);
  } else {
    return std::nullopt;
  }
  // A response file that is missing stays among the words, and is dropped with the file names.
  llvm::consumeError(llvm::cl::ExpansionContext(allocator, llvm::cl::TokenizeGNUCommandLine)
                         .setCurrentDir(directory.native())
                         .expandResponseFiles(words));
  return Flags(words.begin(), words.end());
}

std::optional<CompileCommand> command_from(const Flags& words, const fs::path& directory,
                                           const fs::path& source) {
  const std::optional<Invocation> invocation = invocation_in(words, directory, source);
  if (!invocation) {
    return std::nullopt;
  }
  const std::string& compiler = invocation->compiler;
  CompileCommand command{real_path_of(directory / source), invocation->directory};
  command.flags =
      without_arguments(meaningful_flags(invocation->arguments), [&](llvm::StringRef word) {
        const fs::path name = fs::path(word.str()).filename();
        return !word.starts_with('-') && (word.starts_with('@') || kind_by_extension(name) ||
                                          name == command.file.filename());
      });
  command.tuning = tuning_flags(invocation->arguments);
  const std::optional<FileKind> kind = kind_by_extension(source);
  if (const std::optional<Language> stated = language_stated_by(command.flags)) {
    command.language = *stated;
  } else if (kind == FileKind::c_source || kind == FileKind::cpp_source) {
    const bool is_cpp = kind == FileKind::cpp_source || compiler.find("++") != std::string::npos;
    command.language = is_cpp ? Language::cpp : Language::c;
  } else {
    return std::nullopt;
  }
  if (const std::string target = cross_target_of(compiler); !target.empty()) {
    command.flags.insert(command.flags.begin(), "--target=" + target);
  }
  return command;
}

/// A static and a shared library from one source differ only in what this leaves out.
Flags identity_of(const CompileCommand& command) {
  Flags identity = anchored_flags(command.flags, command.directory);
  std::erase_if(identity, [](llvm::StringRef flag) {
    return flag.ends_with("_EXPORTS") || flag.starts_with_insensitive("-fpi") || flag == "-DPIC" ||
           flag.starts_with("-fvisibility") || (flag.starts_with("-I") && flag.ends_with(".p"));
  });
  identity.push_back(command.file);
  return identity;
}

} // namespace

std::vector<CompileCommand> read_compilation_database(const fs::path& place) {
  std::error_code ignored;
  const fs::path file =
      fs::is_regular_file(place, ignored) ? place : place / "compile_commands.json";
  const llvm::json::Value json = parse_database(file);

  std::vector<CompileCommand> commands;
  std::set<Flags> seen;
  std::size_t number = 0;
  for (const llvm::json::Value& value : *json.getAsArray()) {
    ++number;
    const llvm::json::Object* entry = value.getAsObject();
    if (entry == nullptr || !entry->getString("file") || !entry->getString("directory")) {
      refuse_database(file, fmt::format(R"(entry {} has no "file" or no "directory")", number));
    }
    const fs::path directory =
        real_path_of(real_path_of(file).parent_path() / entry->getString("directory")->str());
    const std::optional<Flags> words = words_of_entry(*entry, directory);
    if (!words) {
      refuse_database(file, fmt::format(R"(entry {} has no "command" or "arguments")", number));
    }
    auto command = command_from(*words, directory, entry->getString("file")->str());
    if (!command) {
      continue;
    }
    std::vector<fs::path> sources = sources_joined_in(command->file, command->directory);
    sources.push_back(command->file);
    for (fs::path& source : sources) {
      command->file = std::move(source);
      if (seen.insert(identity_of(*command)).second) {
        commands.push_back(*command);
      }
    }
  }
  std::ranges::stable_sort(commands, {}, &CompileCommand::file);
  return commands;
}

} // namespace metarel::extractor
