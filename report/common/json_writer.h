#pragma once

#include "core/files.h"
#include "report/common/words.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::report {

/// Hands the project's values to `llvm::json::OStream`, which writes as it goes. nlohmann/json can
/// only print a finished tree, and building one takes longer than the analysis that it reports.
class JsonWriter {
public:
  enum class Purpose : std::uint8_t {
    storage, ///< Stray bytes survive: see `with_stray_bytes`.
    display, ///< Stray bytes become U+FFFD.
    script,  ///< As for display, and safe inside an HTML `<script>`.
  };
  using Body = llvm::function_ref<void()>;

  explicit JsonWriter(TextSink sink, Purpose purpose = Purpose::display);
  ~JsonWriter();

  /// Ends the document with a newline, and hands the sink all that is left.
  void finish();

  void object(Body write_members);
  /// An object that starts a line.
  void record(Body write_members);
  void array(Body write_items);
  /// `name` must be valid UTF-8.
  void key(std::string_view name, Body write_value);

  void null();
  void value(std::string_view text);
  /// In its shortest form. Null if it is not finite.
  void value(double number);
  template <std::integral Integer> void value(Integer number) {
    using Wide = std::conditional_t<std::is_signed_v<Integer>, std::int64_t, std::uint64_t>;
    whole(std::conditional_t<std::same_as<Integer, bool>, bool, Wide>{number});
  }
  template <class Enum>
    requires std::is_enum_v<Enum>
  void value(Enum choice) {
    value(word_for(choice));
  }
  template <class T> void value(const std::optional<T>& maybe) { maybe ? value(*maybe) : null(); }
  template <class T> void value(const std::vector<T>& items) {
    array([&] {
      for (const T& item : items) {
        value(item);
      }
    });
  }
  /// A JSON number where a reader that uses doubles gets it exactly; otherwise a string.
  void exact(Number number, NumberType type);

  // Members of an object.
  void member(std::string_view name, const auto& content) {
    key(name, [&] { value(content); });
  }
  void object(std::string_view name, Body write_members) {
    key(name, [&] { object(write_members); });
  }
  void array(std::string_view name, Body write_items) {
    key(name, [&] { array(write_items); });
  }
  /// An array with an object for each item.
  void objects(std::string_view name, const auto& items, const auto& write_members) {
    array(name, [&] {
      for (const auto& item : items) {
        object([&] { write_members(item); });
      }
    });
  }
  /// The same, with each on a line of its own.
  void records(std::string_view name, const auto& items, const auto& write_members) {
    array(name, [&] {
      for (const auto& item : items) {
        record([&] { write_members(item); });
      }
    });
  }

private:
  struct Output;

  template <class Integer> void whole(Integer number);

  std::unique_ptr<Output> output_;
};

/// The document whose members `write_members` writes.
[[nodiscard]] std::string json_text(llvm::function_ref<void(JsonWriter&)> write_members);

} // namespace metarel::report
