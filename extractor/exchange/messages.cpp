#include "extractor/exchange/messages.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/set.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>

#include <sstream>

namespace metarel::extractor {
namespace {

std::string encoded(const auto& message) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive{stream}(message);
  return stream.str();
}

template <class Message> Message decoded(const std::string& bytes) {
  std::istringstream stream(bytes);
  Message message;
  cereal::BinaryInputArchive{stream}(message);
  return message;
}

} // namespace

std::string encode(const FrontendRequest& request) { return encoded(request); }
std::string encode(const FrontendReport& report) { return encoded(report); }
FrontendRequest decode_request(const std::string& bytes) { return decoded<FrontendRequest>(bytes); }
FrontendReport decode_report(const std::string& bytes) { return decoded<FrontendReport>(bytes); }

} // namespace metarel::extractor
