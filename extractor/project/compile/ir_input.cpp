#include "extractor/project/compile/ir_input.h"

#include "core/files.h"

#include <fmt/format.h>
#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/Object/ObjectFile.h>

namespace metarel::extractor {
namespace {

constexpr unsigned most_ir_mebibytes = 256;

bool is_bitcode(llvm::StringRef bytes) {
  return llvm::identify_magic(bytes) == llvm::file_magic::bitcode;
}

template <class T> T value_or_nothing(llvm::Expected<T> expected) {
  return llvm::expectedToStdOptional(std::move(expected)).value_or(T{});
}

std::string bitcode_in_object(llvm::StringRef bytes) {
  auto object = llvm::object::ObjectFile::createObjectFile({bytes, "object"});
  if (!object) {
    throw UserError(fmt::format("it is not a valid object file: {}. Build it again.",
                                llvm::toString(object.takeError())));
  }
  for (const llvm::object::SectionRef& section : (*object)->sections()) {
    const llvm::StringRef name = value_or_nothing(section.getName());
    const llvm::StringRef content = value_or_nothing(section.getContents());
    if (llvm::is_contained({".llvmbc", ".llvm.lto", "__bitcode"}, name) && is_bitcode(content)) {
      return content.str();
    }
  }
  return {};
}

std::string target_of_ir(llvm::StringRef ir) {
  if (is_bitcode(ir)) {
    return value_or_nothing(llvm::getBitcodeTargetTriple({ir, "bitcode"}));
  }
  return ir.split("target triple = \"").second.split('"').first.str();
}

/// The major version of the LLVM that wrote it, or zero if it does not say.
unsigned writer_of_ir(llvm::StringRef ir) {
  const std::string producer =
      is_bitcode(ir) ? value_or_nothing(llvm::getBitcodeProducerString({ir, "bitcode"})) : "";
  llvm::StringRef version = is_bitcode(ir) ? llvm::StringRef(producer).split("LLVM").second
                                           : ir.split("clang version ").second;
  unsigned major = 0;
  return version.consumeInteger(10, major) ? 0 : major;
}

} // namespace

std::optional<std::string> read_ir(const InputFile& input) {
  std::string bytes = read_file(input.shown, most_ir_mebibytes);
  const std::filesystem::path extension = std::filesystem::path(input.shown).extension();
  if (is_bitcode(bytes) || extension == ".ll") {
    return bytes;
  }
  if (extension == ".bc") {
    throw UserError("it is not LLVM bitcode. Make it with `clang-19 -c -g -emit-llvm`, or give "
                    "metarel the source file.");
  }
  // Such a file in a folder need not be an object at all: meshes are called .obj too.
  if (!input.is_named && llvm::identify_magic(bytes) == llvm::file_magic::unknown) {
    return std::nullopt;
  }
  std::string bitcode = bitcode_in_object(bytes);
  if (bitcode.empty() && input.is_named) {
    throw UserError("the object holds no embedded bitcode. Compile it with `clang-19 -c -g "
                    "-fembed-bitcode`, or give metarel the source file.");
  }
  return bitcode.empty() ? std::nullopt : std::optional(std::move(bitcode));
}

CompilerCall call_to_rewrite(std::string ir) {
  CompilerCall call{{"-w", "-Qunused-arguments", "-fno-color-diagnostics", "-fno-crash-diagnostics",
                     "-fno-discard-value-names", "-Xclang", "-disable-llvm-passes", "-x", "ir",
                     "-"}};
  if (const std::string target = target_of_ir(ir); !target.empty()) {
    call.arguments.push_back("--target=" + target);
  }
  call.arguments.emplace_back("-fverify-intermediate-code");
  call.standard_input = std::move(ir);
  return call;
}

std::string explain_ir_error(const std::string& ir, const std::string& diagnostics) {
  if (llvm::StringRef(diagnostics).contains("unknown target triple")) {
    return fmt::format("it is compiled for {}, a target that clang {} lacks. Give metarel the "
                       "source file.",
                       target_of_ir(ir), LLVM_VERSION_MAJOR);
  }
  constexpr std::size_t longest = 300;
  llvm::StringRef cause = llvm::StringRef(diagnostics).split('\n').first.take_front(longest);
  const char* place = cause.consume_front("<stdin>:") ? "line " : "";
  cause.consume_front("error: ");
  const std::string remedy = fmt::format(
      "Compile it again with `clang-{} -g -emit-llvm`, or give metarel the source file.",
      LLVM_VERSION_MAJOR);
  if (const unsigned writer = writer_of_ir(ir); writer > LLVM_VERSION_MAJOR) {
    return fmt::format("it comes from LLVM {}, which is newer than metarel's LLVM {} ({}{}). {}",
                       writer, LLVM_VERSION_MAJOR, place, cause.str(), remedy);
  }
  return fmt::format("it is not valid IR for LLVM {} ({}{}). It may be damaged, or come from a "
                     "newer LLVM. {}",
                     LLVM_VERSION_MAJOR, place, cause.str(), remedy);
}

} // namespace metarel::extractor
