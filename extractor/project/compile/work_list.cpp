#include "extractor/project/compile/work_list.h"

#include "core/paths.h"
#include "extractor/project/input/compilation_database.h"
#include "extractor/project/input/unity_source.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace metarel::extractor {
namespace {

namespace fs = std::filesystem;
using Commands = std::span<const CompileCommand>;

Flags user_flags_in(const ProjectOptions& options) {
  Flags flags = anchored_flags(meaningful_flags(options.standing_arguments),
                               real_path_of(options.standing_directory / "."));
  Flags given = meaningful_flags(options.compiler_arguments);
  if (options.build_directory) {
    given = anchored_flags(std::move(given), fs::current_path());
  }
  flags.insert(flags.end(), given.begin(), given.end());
  return flags;
}

/// The build's commands, but for the tests that metarel exported, unless those are named.
std::vector<CompileCommand> commands_for(const ProjectOptions& options) {
  if (!options.build_directory) {
    return {};
  }
  std::vector<CompileCommand> commands = read_compilation_database(*options.build_directory);
  const auto is_exported = [&](const fs::path& file) {
    std::error_code ignored;
    return fs::is_regular_file(file, ignored) && holds_exported_tests(file) &&
           std::ranges::none_of(options.inputs,
                                [&](const fs::path& input) { return real_path_of(input) == file; });
  };
  // The other sources of a unity file have commands of their own.
  std::erase_if(commands, [&](const CompileCommand& command) {
    return is_exported(command.file) ||
           std::ranges::any_of(sources_joined_in(command.file, command.directory), is_exported);
  });
  return commands;
}

/// The files of a build that was named without any input.
std::vector<fs::path> files_of_build(Commands commands) {
  std::vector<fs::path> files;
  for (const CompileCommand& command : commands) {
    if (std::string shown = shown_path_of(command.file); files.empty() || files.back() != shown) {
      files.emplace_back(std::move(shown));
    }
  }
  return files;
}

/// The folder that holds the build's sources, and its `include` if they are all in `src`.
fs::path project_folder_of(Commands commands) {
  fs::path folder = commands.front().file.parent_path();
  while (!lies_within(commands.back().file, folder)) {
    folder = folder.parent_path();
  }
  const fs::path name = folder.filename();
  return name == "src" || name == "source" || name == "lib" ? folder.parent_path() : folder;
}

/// The command whose flags best suit a file that the build does not compile.
const CompileCommand* nearest_command(Commands commands, const InputFile& input) {
  const bool is_cpp = input.kind == FileKind::cpp_source || input.kind == FileKind::cpp_header;
  const auto nearest = std::ranges::min_element(commands, {}, [&](const CompileCommand& command) {
    return std::tuple(is_cpp && command.language != Language::cpp,
                      command.file.stem() != input.real.stem(),
                      steps_between(input.real, command.file));
  });
  return nearest == commands.end() ? nullptr : &*nearest;
}

Compilation as_the_build_does(InputFile input, const CompileCommand& command) {
  std::error_code ignored;
  // Where the build's folder is gone, the flags' absolute paths may still do.
  const bool exists = fs::is_directory(command.directory, ignored);
  return {std::move(input), command.flags, exists ? command.directory : command.file.parent_path(),
          command.language, command.tuning};
}

Compilation by_its_own_kind(const InputFile& input, Commands commands, const Flags& user_flags) {
  const CompileCommand* nearest = nearest_command(commands, input);
  Compilation compilation =
      nearest == nullptr ? Compilation{input} : as_the_build_does(input, *nearest);
  const std::optional<Language> stated = language_stated_by(user_flags);
  if (stated) {
    compilation.language = *stated;
  } else if (input.kind != FileKind::header) {
    compilation.language = input.kind == FileKind::c_source ? Language::c : Language::cpp;
  } else if (states_standard(user_flags, Language::cpp) &&
             !states_standard(user_flags, Language::c)) {
    compilation.language = Language::cpp;
  }
  compilation.language_is_guess = !stated && input.kind == FileKind::header;
  return compilation;
}

void add_inputs(const Inputs& inputs, Commands commands, WorkList& work) {
  std::vector<std::string> unbuilt;
  for (const InputFile& input : inputs.files) {
    const auto own = std::ranges::equal_range(commands, input.real, {}, &CompileCommand::file);
    for (const CompileCommand& command : own) {
      work.sources.push_back(as_the_build_does(input, command));
    }
    if (!own.empty()) {
      continue;
    }
    if (input.kind == FileKind::ir) {
      work.ir_files.push_back(input);
    } else if (is_header(input.kind)) {
      work.headers.push_back(by_its_own_kind(input, commands, work.user_flags));
    } else if (input.is_named || commands.empty()) {
      work.sources.push_back(by_its_own_kind(input, commands, work.user_flags));
    } else {
      unbuilt.push_back(input.shown);
    }
  }
  if (!unbuilt.empty()) {
    work.notes.push_back(fmt::format(
        "The build does not compile {}{}. To analyse such a file, name it.", unbuilt.front(),
        unbuilt.size() == 1 ? "" : fmt::format(" and {} more", unbuilt.size() - 1)));
  }
  for (const CompileCommand& command : commands) {
    if (!std::ranges::binary_search(inputs.files, command.file, {}, &InputFile::real)) {
      const FileKind kind =
          command.language == Language::c ? FileKind::c_source : FileKind::cpp_source;
      work.reserve.push_back(
          as_the_build_does({shown_path_of(command.file), command.file, kind, false}, command));
    }
  }
}

/// Adds the files that have been deleted since.
void add_earlier_inputs(const EarlierFiles& earlier, Inputs& inputs) {
  for (const auto& [file, text] : earlier.replaced) {
    std::error_code ignored;
    if (const auto kind = kind_by_extension(file);
        text && kind && kind != FileKind::ir && !fs::exists(file, ignored)) {
      inputs.files.push_back({shown_path_of(file), file, *kind, !is_header(*kind)});
    }
  }
  std::ranges::sort(inputs.files, {}, &InputFile::real);
}

void drop_later_inputs(const EarlierFiles& earlier, WorkList& work) {
  for (std::vector<Compilation>* list : {&work.sources, &work.headers, &work.reserve}) {
    std::erase_if(*list, [&](const Compilation& compilation) {
      const auto found = earlier.replaced.find(compilation.input.real);
      return found == earlier.replaced.end() ? earlier.untracked.contains(compilation.input.real)
                                             : !found->second;
    });
  }
}

} // namespace

WorkList list_work(const ProjectOptions& options, Outlines& outlines) {
  const std::vector<CompileCommand> commands = commands_for(options);
  const bool is_whole_build = options.build_directory && options.inputs.empty();
  Flags user_flags = user_flags_in(options);
  std::optional<FileKind> fallback;
  if (is_whole_build || language_stated_by(user_flags)) {
    const bool is_c = language_stated_by(user_flags) == Language::c;
    fallback = is_c ? FileKind::c_source : FileKind::cpp_source;
  }
  Inputs inputs = find_inputs(is_whole_build ? files_of_build(commands) : options.inputs, fallback);
  add_earlier_inputs(options.earlier, inputs);

  WorkList work{.user_flags = std::move(user_flags),
                .header_search = HeaderSearch(inputs.files),
                .errors = inputs.errors};
  for (const fs::path& folder : inputs.folders) {
    work.ownership.add_folder(folder);
  }
  for (const InputFile& input : inputs.files) {
    work.ownership.add_file(input.real);
    work.shown_names.emplace(input.real, input.shown);
  }
  for (const std::string& folder : inputs.empty_folders) {
    work.notes.push_back(fmt::format("{} holds no C or C++ source, header or LLVM IR.", folder));
  }
  if (is_whole_build && commands.empty()) {
    work.notes.emplace_back("The compilation database lists no C or C++ file. With bear, clean the "
                            "build first, so that it sees every file being compiled.");
  } else if (is_whole_build || (options.lists_support && !commands.empty())) {
    work.ownership.add_project_folder(project_folder_of(commands));
  }
  add_inputs(inputs, commands, work);
  drop_later_inputs(options.earlier, work);
  for (const Compilation& header : work.headers) {
    const Outline& outline = outlines.of(header.input.real);
    if (header.input.is_named && !outline.defines_plain_functions() && !outline.has_templates) {
      work.ownership.add_umbrella(header.input.real);
    }
  }
  return work;
}

} // namespace metarel::extractor
