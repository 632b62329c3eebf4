#include "extractor/project/project.h"

#include "extractor/project/compiler_pool.h"
#include "extractor/project/flags.h"
#include "extractor/project/listing.h"
#include "extractor/project/paths.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>

#include <algorithm>

namespace metarel::extractor {

struct Project::State {
  std::vector<InputError> errors;
  std::vector<std::string> notes;
  std::vector<std::string> files;
  std::vector<std::string> bitcode;
};

Project::Project(const ProjectOptions& options) : state_(std::make_unique<State>()) {
  CompilerPool pool(1);
  for (const auto& input : options.inputs) {
    Flags flags = compiler_flags(meaningful_flags(options.compiler_arguments),
                                 input.extension() == ".c" ? Language::c : Language::cpp);
    flags.insert(flags.end(), {"-femit-all-decls", input.string()});
    pool.submit({flags}, [&](CompilerOutput output) {
      if (output.succeeded) {
        state_->files.push_back(input.string());
        state_->bitcode.push_back(std::move(output.bitcode));
      } else {
        state_->errors.push_back({input.string(), output.diagnostics});
      }
    });
  }
  pool.finish();
}

Project::Project(Project&& other) noexcept = default;
Project::~Project() = default;

const std::vector<InputError>& Project::errors() const { return state_->errors; }
const std::vector<std::string>& Project::notes() const { return state_->notes; }
Hash Project::fingerprint() const {
  Hash hash = 0;
  for (const std::string& bitcode : state_->bitcode) {
    hash = combine(hash, hash_text(bitcode));
  }
  return hash;
}
std::size_t Project::unit_count() const { return state_->files.size(); }
const std::string& Project::file_of(std::size_t unit) const { return state_->files.at(unit); }

Unit Project::open(std::size_t unit) const {
  auto context = std::make_unique<llvm::LLVMContext>();
  auto module =
      llvm::cantFail(llvm::parseBitcodeFile({state_->bitcode.at(unit), file_of(unit)}, *context));
  std::vector<Function> functions;
  const auto file = real_path_of(file_of(unit));
  for (const llvm::Function& function : *module) {
    if (is_written_by_user(function) && function.getSubprogram() != nullptr &&
        real_path_of(*function.getSubprogram()->getFile()) == file) {
      functions.push_back(describe_function(function));
      functions.back().location.file = file_of(unit);
    }
  }
  std::ranges::stable_sort(functions, {}, &Function::location);
  return {std::move(context), std::move(module), std::move(functions)};
}

} // namespace metarel::extractor
