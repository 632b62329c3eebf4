#pragma once

#include <boost/pfr/core.hpp>
#include <cereal/cereal.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/set.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

#include <filesystem>
#include <limits>
#include <ranges>
#include <type_traits>

/// Plain values as bytes, which only the same build can read back. Equal values give equal bytes.
/// It is slow to compile, so each layer includes it in one file.
namespace metarel::archive {

/// x87's 80 bits are followed by padding, whose content is arbitrary.
template <typename T>
constexpr std::size_t bytes_in = std::numeric_limits<T>::digits == 64 && sizeof(T) > 10 ? 10
                                                                                        : sizeof(T);

/// cereal's binary archives go through streams, which cost more than all else here.
class ByteWriter : public cereal::OutputArchive<ByteWriter, cereal::AllowEmptyClassElision> {
public:
  explicit ByteWriter(std::string& bytes) : OutputArchive(this), bytes_(bytes) {}

  void transfer(const void* data, std::size_t size) {
    bytes_.append(static_cast<const char*>(data), size);
  }

private:
  std::string& bytes_;
};

class ByteReader : public cereal::InputArchive<ByteReader, cereal::AllowEmptyClassElision> {
public:
  explicit ByteReader(std::string_view bytes) : InputArchive(this), bytes_(bytes) {}

  void transfer(void* data, std::size_t size) {
    if (size > bytes_.size()) {
      throw cereal::Exception("the bytes end too early");
    }
    bytes_.remove_prefix(bytes_.copy(static_cast<char*>(data), size));
  }

private:
  std::string_view bytes_;
};

template <typename T>
concept ByteArchive = std::is_same_v<T, ByteWriter> || std::is_same_v<T, ByteReader>;

template <typename T>
  requires std::is_arithmetic_v<T>
void save(ByteWriter& archive, const T& number) {
  archive.transfer(&number, bytes_in<T>);
}

template <typename T>
  requires std::is_arithmetic_v<T>
void load(ByteReader& archive, T& number) {
  archive.transfer(&number, bytes_in<T>);
}

// Only text goes as a block: an array of numbers would take its padding along.
template <typename T>
concept Letters = std::is_same_v<T, char> || std::is_convertible_v<T, const char*>;

template <Letters Text> void save(ByteWriter& archive, const cereal::BinaryData<Text>& text) {
  archive.transfer(text.data, text.size);
}

template <Letters Text> void load(ByteReader& archive, cereal::BinaryData<Text>& text) {
  archive.transfer(text.data, text.size);
}

template <ByteArchive Archive, typename T>
void serialize(Archive& archive, cereal::NameValuePair<T>& named) {
  archive(named.value);
}

template <ByteArchive Archive, typename T>
void serialize(Archive& archive, cereal::SizeTag<T>& tag) {
  archive(tag.size);
}

inline void save(ByteWriter& archive, const std::filesystem::path& path) { archive(path.native()); }

inline void load(ByteReader& archive, std::filesystem::path& path) {
  std::string text;
  archive(text);
  path = std::move(text);
}

template <ByteArchive Archive, typename T>
  requires std::is_aggregate_v<T> && (!std::ranges::range<T>)
void serialize(Archive& archive, T& value) {
  boost::pfr::for_each_field(value, [&](auto& field) { archive(field); });
}

} // namespace metarel::archive

CEREAL_SETUP_ARCHIVE_TRAITS(metarel::archive::ByteReader, metarel::archive::ByteWriter)

namespace metarel::archive {

template <typename T> [[nodiscard]] std::string written(const T& value) {
  std::string bytes;
  ByteWriter writer(bytes);
  writer(value);
  return bytes;
}

/// Throws `std::exception` for bytes that end too early.
template <typename T> [[nodiscard]] T read(std::string_view bytes) {
  T value{};
  ByteReader reader(bytes);
  reader(value);
  return value;
}

} // namespace metarel::archive
