#include "extractor/exchange/messages.h"

#include "core/archive.h"

#include <llvm/Support/xxhash.h>

namespace metarel::extractor {

Hash Dependency::state_of(std::string_view content) {
  return std::max(llvm::xxh3_64bits(content), present + 1);
}

std::string encode(const FrontendRequest& request) { return archive::written(request); }
std::string encode(const FrontendReport& report) { return archive::written(report); }

FrontendRequest decode_request(std::string_view bytes) {
  return archive::read<FrontendRequest>(bytes);
}

FrontendReport decode_report(std::string_view bytes) {
  return archive::read<FrontendReport>(bytes);
}

} // namespace metarel::extractor
