#include "extractor/exchange/messages.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/set.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>

#include <sstream>

namespace metarel {

// Cereal finds these by the namespace of their types.
// NOLINTBEGIN(misc-use-anonymous-namespace)
static void serialize(auto& archive, Adapter::Parameter& one) {
  archive(one.name, one.use, one.bound, one.identifier, one.item, one.extents, one.passing,
          one.is_const);
}
static void serialize(auto& archive, Adapter& one) {
  archive(one.symbol, one.parameters, one.support, one.body, one.result, one.makes_calls);
}
static void serialize(auto& archive, Visibility& one) {
  archive(one.headers, one.flagged_headers, one.declarations, one.source, one.may_enclose,
          one.is_public);
}
static void serialize(auto& archive, ObjectRule& one) {
  archive(one.pattern, one.origin, one.make, one.feed, one.read, one.is_unfed);
}
// NOLINTEND(misc-use-anonymous-namespace)

} // namespace metarel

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
