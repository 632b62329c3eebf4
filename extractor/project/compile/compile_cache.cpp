#include "extractor/project/compile/compile_cache.h"

#include "core/archive.h"
#include "core/paths.h"
#include "core/source_text.h"
#include "extractor/project/compile/launcher.h"

#include <llvm/Support/Program.h>

#include <algorithm>
#include <cstdlib>

namespace metarel::extractor {
namespace {

/// What the latest compilations with one call depended on, the latest first.
using Versions = std::vector<std::vector<Dependency>>;
constexpr std::size_t most_versions = 4;

Versions versions_in(const Cache& store, Hash key) {
  const std::optional<std::string> bytes = store.find(key);
  return bytes ? archive::read<Versions>(*bytes) : Versions();
}

Hash hash_of_surroundings() {
  const auto compiler = llvm::sys::findProgramByName(compiler_path());
  Hash hash = combine(compiler ? file_identity(*compiler).value_or(0) : 0,
                      hash_text(std::filesystem::current_path().native()));
  for (const char* name :
       {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "CCC_OVERRIDE_OPTIONS"}) {
    const char* const value = std::getenv(name);
    hash = combine(hash, hash_text(value == nullptr ? "" : value));
  }
  return hash;
}

} // namespace

CompileCache::CompileCache(const Cache* store, const Ownership& ownership,
                           const Replacements& replaced)
    : store_(store), ownership_(ownership), replaced_(replaced),
      surroundings_(store == nullptr ? 0 : hash_of_surroundings()) {}

std::optional<CompilerOutput> CompileCache::find(const CompilerCall& call) {
  if (store_ == nullptr || !call.request) {
    return std::nullopt;
  }
  const Hash key = key_of(call);
  for (const std::vector<Dependency>& version : versions_in(*store_, key)) {
    if (std::ranges::all_of(version, [&](const Dependency& one) { return is_current(one); })) {
      if (const std::optional<std::string> bytes = store_->find(identity_of(key, version))) {
        return archive::read<CompilerOutput>(*bytes);
      }
    }
  }
  return std::nullopt;
}

void CompileCache::keep(const CompilerCall& call, CompilerOutput& output) {
  std::vector<Dependency> dependencies = std::exchange(output.report.dependencies, {});
  if (store_ == nullptr || dependencies.empty()) {
    return;
  }
  const Hash key = key_of(call);
  output.identity = identity_of(key, dependencies);
  store_->store(output.identity, archive::written(output));
  Versions versions = versions_in(*store_, key);
  std::erase(versions, dependencies);
  versions.resize(std::min(versions.size(), most_versions - 1));
  versions.insert(versions.begin(), std::move(dependencies));
  store_->store(key, archive::written(versions));
}

std::optional<CompiledFile> CompileCache::find_indexed(Hash identity) const {
  const auto bytes = identity == 0 ? std::nullopt : store_->find(scramble(identity));
  return bytes ? std::optional(archive::read<CompiledFile>(*bytes)) : std::nullopt;
}

void CompileCache::keep_indexed(const CompiledFile& file) const {
  if (file.identity != 0) {
    store_->store(scramble(file.identity), archive::written(file));
  }
}

/// The ownership counts only for the files that were read, so that a new input spoils nothing.
Hash CompileCache::key_of(const CompilerCall& call) const {
  CompilerCall plain = call;
  plain.request->ownership = {};
  plain.request->replaced = {};
  return combine(surroundings_, hash_text(archive::written(plain)));
}

Hash CompileCache::identity_of(Hash key, const std::vector<Dependency>& dependencies) {
  for (const auto& [path, state] : dependencies) {
    key = combine(combine(key, std::hash<std::string>{}(path)), state);
    if (state <= Dependency::present) {
      continue;
    }
    std::optional<Hash>& standing = files_[path].standing;
    if (!standing) {
      // As a header of the user's, and as one of the system's.
      const std::filesystem::path real = real_path_of(path);
      standing = combine(static_cast<Hash>(ownership_.standing_of(real, {})),
                         static_cast<Hash>(ownership_.standing_of(real, {.user_files = {""}})));
    }
    key = combine(key, *standing);
  }
  return key;
}

bool CompileCache::is_current(const Dependency& dependency) {
  FileState& file = files_[dependency.path];
  if (!file.content) {
    const auto replaced =
        replaced_.empty() ? replaced_.end() : replaced_.find(real_path_of(dependency.path));
    const bool is_replaced = replaced != replaced_.end();
    std::error_code ignored;
    file.exists = is_replaced ? replaced->second.has_value()
                              : std::filesystem::exists(dependency.path, ignored);
    file.content = Dependency::state_of(is_replaced ? replaced->second.value_or("")
                                                    : source_text_of(dependency.path));
  }
  return file.exists ? dependency.state == Dependency::present || dependency.state == file.content
                     : dependency.state == Dependency::absent;
}

} // namespace metarel::extractor
