#include "driver/revision/git.h"

#include "core/error.h"
#include "core/lists.h"
#include "core/paths.h"
#include "core/source_text.h"
#include "core/text.h"
#include "extractor/project/compile/launcher.h"
#include "extractor/project/input/inputs.h"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <sstream>
#include <system_error>

namespace metarel::driver {
namespace {

namespace fs = std::filesystem;

/// A file with no source's extension may still be included, but a large one is data.
constexpr std::size_t largest_other_file = 4U << 20U;

struct GitOutput {
  bool succeeded = false;
  std::string text;
  std::string complaint;
};

GitOutput try_git(const fs::path& folder, const std::vector<std::string>& arguments,
                  std::string_view input = {}) {
  // A hook inherits these, and they would make git take the folder for the top of the tree.
  std::vector<std::string> words{
      "env", "-uGIT_DIR", "-uGIT_WORK_TREE",    "-uGIT_INDEX_FILE", "git",
      "-C",  folder,      "--no-optional-locks"};
  append(words, arguments);
  auto pointers = mapped(words, [](std::string& word) { return word.data(); });
  pointers.push_back(nullptr);
  const std::array streams{extractor::memory_file(input), extractor::memory_file(),
                           extractor::memory_file()};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (std::size_t number = 0; number < streams.size(); ++number) {
    posix_spawn_file_actions_adddup2(&actions, streams[number].get(), static_cast<int>(number));
  }
  pid_t process = 0;
  const int error =
      posix_spawnp(&process, pointers[0], &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  constexpr int not_found = 127;
  if (error != 0 || waitpid(process, &status, 0) < 0 || WEXITSTATUS(status) == not_found) {
    throw UserError(fmt::format(
        "--since cannot run git: {}. Install it, or use --write-baseline with --record-held.",
        std::generic_category().message(error != 0 ? error : ENOENT)));
  }
  return {status == 0, extractor::content_of(streams[1]),
          std::string(trim(extractor::content_of(streams[2])))};
}

std::string git(const fs::path& folder, const std::vector<std::string>& arguments,
                std::string_view input = {}) {
  GitOutput output = try_git(folder, arguments, input);
  if (!output.succeeded) {
    throw UserError(fmt::format("`git {}` failed in {}: {}", arguments.front(), folder.string(),
                                output.complaint));
  }
  return std::move(output.text);
}

fs::path repository_of(std::span<const fs::path> places) {
  std::string complaint;
  for (const fs::path& place : places) {
    std::error_code ignored;
    const fs::path real = real_path_of(place);
    GitOutput output = try_git(fs::is_directory(real, ignored) ? real : real.parent_path(),
                               {"rev-parse", "--show-toplevel"});
    if (output.succeeded) {
      output.text.pop_back();
      return real_path_of(output.text);
    }
    complaint = complaint.empty() ? output.complaint : complaint;
  }
  throw UserError(fmt::format("--since needs the code to be in a git repository. Without one, use "
                              "--write-baseline with --record-held. Git says: {}",
                              complaint));
}

std::string tree_named(const fs::path& root, const std::string& revision) {
  // Resolved apart, as a suffix would become part of a name such as `:/words`.
  GitOutput found = try_git(root, {"rev-parse", "--verify", "--end-of-options", revision});
  if (found.succeeded) {
    found = try_git(root, {"rev-parse", "--verify", fmt::format("{}^{{tree}}", trim(found.text))});
  }
  if (found.succeeded) {
    return std::string(trim(found.text));
  }
  const bool is_shallow = trim(git(root, {"rev-parse", "--is-shallow-repository"})) == "true";
  throw UserError(fmt::format(
      "--since {}: git knows no such revision in {}. {}", revision, root.string(),
      is_shallow ? "That is a shallow clone. Fetch the history with `git fetch --unshallow`, or "
                   "give actions/checkout `fetch-depth: 0`."
                 : "Name one commit, branch or tag, as `git log` shows them. If it is new, run "
                   "`git fetch`."));
}

/// Reads the objects that were files, and keeps those that differ from the file on disk.
void add_texts(const fs::path& root, const std::map<fs::path, std::string>& objects,
               extractor::Replacements& replaced) {
  std::string names;
  for (const auto& [file, object] : objects) {
    names += object + '\n';
  }
  std::istringstream sizes(git(root, {"cat-file", "--batch-check=%(objectsize)"}, names));
  std::vector<std::pair<fs::path, std::size_t>> wanted;
  names.clear();
  for (const auto& [file, object] : objects) {
    std::size_t size = 0;
    if (!(sizes >> size)) {
      throw UserError(fmt::format("git lacks the earlier text of {}. Run `git fetch --refetch`.",
                                  file.string()));
    }
    if (size <= (extractor::kind_by_extension(file) ? std::size_t{most_source_mebibytes} << 20U
                                                    : largest_other_file)) {
      wanted.emplace_back(file, size);
      names += object + '\n';
    }
  }
  const std::string texts = git(root, {"cat-file", "--batch="}, names);
  std::size_t offset = 0;
  for (const auto& [file, size] : wanted) {
    // A line end stands before and after each.
    std::string text = texts.substr(offset + 1, size);
    offset += size + 2;
    if (text.find('\0') == std::string::npos && text != source_text_of(file)) {
      replaced[file] = std::move(text);
    }
  }
}

void add_changes(const fs::path& root, const std::string& revision,
                 extractor::EarlierFiles& earlier) {
  // Unlike `git diff`, this does not refresh the index.
  std::istringstream changes(
      git(root, {"diff-index", "--raw", "-z", "--no-renames", "--ignore-submodules=untracked",
                 tree_named(root, revision), "--"}));
  std::map<fs::path, std::string> objects;
  for (std::string fields, name;
       std::getline(changes, fields, '\0') && std::getline(changes, name, '\0');) {
    std::string old_mode;
    std::string new_mode;
    std::string object;
    std::istringstream(fields) >> old_mode >> new_mode >> object;
    if (std::error_code ignored; old_mode == ":160000" && exists(root / name / ".git", ignored)) {
      add_changes(root / name, object, earlier);
    } else if (old_mode.starts_with(":100")) {
      objects.emplace(root / name, object);
    } else if (old_mode == ":000000" && new_mode.starts_with("100")) {
      earlier.replaced[root / name] = std::nullopt;
    }
  }
  add_texts(root, objects, earlier.replaced);
  std::istringstream others(git(root, {"ls-files", "-z", "--others", "--exclude-standard"}));
  for (std::string name; std::getline(others, name, '\0');) {
    if (extractor::kind_by_extension(name) && !objects.contains(root / name)) {
      earlier.untracked.insert(root / name);
    }
  }
}

} // namespace

extractor::EarlierFiles files_at(const std::string& revision, std::span<const fs::path> places) {
  extractor::EarlierFiles earlier;
  add_changes(repository_of(places), revision, earlier);
  return earlier;
}

} // namespace metarel::driver
