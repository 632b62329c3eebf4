#pragma once

#include "core/files.h"
#include "core/number.h"
#include "report/common/words.h"

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace metarel::report {

/// Writes JSON as it goes. nlohmann/json can only print a finished tree, and building one takes
/// longer than the analysis that it reports.
class JsonWriter {
public:
  enum class Purpose : std::uint8_t {
    storage, ///< Stray bytes survive: see `with_stray_bytes`.
    display, ///< Stray bytes become U+FFFD.
    script,  ///< As for display, and safe inside an HTML `<script>`.
  };

  explicit JsonWriter(TextSink sink, Purpose purpose = Purpose::display);

  /// Ends the document with a newline, and hands the sink all that is left.
  void finish();
  /// Starts the next member or item on a new line.
  void break_line() { line_break_ = true; }

  /// `name` needs no escaping. For other keys there is `text_key`.
  JsonWriter& key(std::string_view name);
  JsonWriter& text_key(std::string_view name);

  template <std::invocable Body> void object(const Body& write_members) {
    open('{');
    write_members();
    close('}');
  }
  template <std::invocable Body> void array(const Body& write_items) {
    open('[');
    write_items();
    close(']');
  }
  /// An array with an object for each item.
  template <class Items, class Body> void objects(const Items& items, const Body& write_members) {
    open('[');
    for (const auto& item : items) {
      open('{');
      write_members(item);
      close('}');
    }
    close(']');
  }

  void null() { literal("null"); }
  void value(std::string_view text);
  /// Null if it is not finite.
  void value(double number);
  template <std::integral Integer> void value(Integer number) {
    if constexpr (std::same_as<Integer, bool>) {
      literal(number ? "true" : "false");
    } else if constexpr (std::is_signed_v<Integer>) {
      integer(static_cast<std::int64_t>(number));
    } else {
      integer(static_cast<std::uint64_t>(number));
    }
  }
  template <class Enum>
    requires std::is_enum_v<Enum>
  void value(Enum choice) {
    value(word_for(choice));
  }
  template <class T> void value(const std::optional<T>& maybe) { maybe ? value(*maybe) : null(); }
  template <class T> void value(const std::vector<T>& items) {
    open('[');
    for (const T& item : items) {
      value(item);
    }
    close(']');
  }
  /// A JSON number where a reader that uses doubles gets it exactly; otherwise a string.
  void exact(Number number, NumberType type);

  template <class T> void member(std::string_view name, const T& content) {
    key(name).value(content);
  }

private:
  void separate();
  void open(char bracket);
  void close(char bracket);
  void literal(std::string_view text);
  void integer(std::int64_t number);
  void integer(std::uint64_t number);
  /// Appends the first character, which needs a closer look, and returns its length.
  std::size_t append_special(std::string_view text);

  void append_escape(char32_t code);
  template <class T> void append_digits(T number);
  void append(char letter);
  void append(std::string_view text);
  /// Where the next `bytes` go.
  char* room_for(std::size_t bytes);
  void flush();

  TextSink sink_;
  Purpose purpose_;
  std::vector<char> buffer_;
  std::size_t used_ = 0;
  bool needs_comma_ = false;
  bool line_break_ = false;
};

/// The document that `write` writes.
[[nodiscard]] std::string json_text(const std::function<void(JsonWriter&)>& write);

} // namespace metarel::report
