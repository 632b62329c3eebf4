#include "report/common/json_writer.h"

#include "report/common/unicode.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

namespace metarel::report {
namespace {

constexpr std::size_t json_piece_bytes = 1U << 16U;

constexpr auto plain_bytes = [] {
  std::array<bool, 256> plain{};
  for (unsigned char byte = ' '; byte <= '~'; ++byte) {
    plain.at(byte) = byte != '"' && byte != '\\' && byte != '<';
  }
  return plain;
}();

} // namespace

JsonWriter::JsonWriter(TextSink sink, Purpose purpose)
    : sink_(std::move(sink)), purpose_(purpose), buffer_(json_piece_bytes) {}

void JsonWriter::flush() { sink_({buffer_.data(), std::exchange(used_, 0)}); }

inline char* JsonWriter::room_for(std::size_t bytes) {
  if (used_ + bytes > buffer_.size()) [[unlikely]] {
    flush();
    buffer_.resize(std::max(buffer_.size(), bytes));
  }
  return buffer_.data() + used_;
}

inline void JsonWriter::append(char letter) {
  *room_for(1) = letter;
  ++used_;
}

inline void JsonWriter::append(std::string_view text) {
  text.copy(room_for(text.size()), text.size());
  used_ += text.size();
}

template <class T> void JsonWriter::append_digits(T number) {
  constexpr std::size_t most_digits = 32;
  char* start = room_for(most_digits);
  used_ += static_cast<std::size_t>(std::to_chars(start, start + most_digits, number).ptr - start);
}

void JsonWriter::append_escape(char32_t code) {
  append(fmt::format("\\u{:04x}", static_cast<std::uint32_t>(code)));
}

void JsonWriter::finish() {
  append('\n');
  flush();
  needs_comma_ = false;
}

inline void JsonWriter::separate() {
  if (std::exchange(needs_comma_, true)) {
    append(',');
  }
  if (std::exchange(line_break_, false)) {
    append('\n');
  }
}

void JsonWriter::open(char bracket) {
  separate();
  append(bracket);
  needs_comma_ = false;
}

void JsonWriter::close(char bracket) {
  append(bracket);
  needs_comma_ = true;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  separate();
  append('"');
  append(name);
  append('"');
  append(':');
  needs_comma_ = false;
  return *this;
}

JsonWriter& JsonWriter::text_key(std::string_view name) {
  value(name);
  append(':');
  needs_comma_ = false;
  return *this;
}

void JsonWriter::literal(std::string_view text) {
  separate();
  append(text);
}

void JsonWriter::integer(std::int64_t number) {
  separate();
  append_digits(number);
}

void JsonWriter::integer(std::uint64_t number) {
  separate();
  append_digits(number);
}

void JsonWriter::value(double number) {
  if (!std::isfinite(number)) {
    null();
  } else if (number == 0 && std::signbit(number)) {
    // Many readers take -0 for an integer, and lose its sign.
    literal("-0.0");
  } else if (std::fabs(number) >= 0x1p53) {
    // Plain digits would be read as an integer.
    literal(fmt::format("{:.16e}", number));
  } else if (const auto whole = static_cast<std::int64_t>(number);
             static_cast<double>(whole) == number) {
    integer(whole);
  } else {
    separate();
    append_digits(number);
  }
}

void JsonWriter::exact(Number number, NumberType type) {
  const auto rounded = static_cast<double>(number);
  const bool is_double = std::isfinite(rounded) && rounded == number;
  const bool is_wide = digits_of(type) > std::numeric_limits<double>::digits;
  if (is_double && !is_floating(type) && std::fabs(rounded) < 0x1p53 &&
      rounded == std::trunc(rounded) && (rounded != 0 || !std::signbit(rounded))) {
    integer(static_cast<std::int64_t>(rounded));
  } else if (is_double && !is_wide) {
    value(rounded);
  } else {
    value(to_text(number, is_floating(type) ? NumberType::long_double : NumberType::int128));
  }
}

void JsonWriter::value(std::string_view text) {
  separate();
  append('"');
  while (!text.empty()) {
    const auto* special = std::ranges::find_if_not(
        text, [](char byte) { return plain_bytes[static_cast<unsigned char>(byte)]; });
    const auto plain = static_cast<std::size_t>(special - text.begin());
    append(text.substr(0, plain));
    text.remove_prefix(plain);
    if (!text.empty()) {
      text.remove_prefix(append_special(text));
    }
  }
  append('"');
}

std::size_t JsonWriter::append_special(std::string_view text) {
  const auto [code, bytes, valid] = first_character(text);
  if (purpose_ == Purpose::storage && (!valid || stands_for_byte(code))) {
    // A real character of that range is spelt out byte by byte, so that it too comes back.
    for (const char byte : text.substr(0, bytes)) {
      append_escape(stray_byte_base + static_cast<unsigned char>(byte));
    }
  } else if (!valid) {
    append("\\ufffd");
  } else if (code == '"' || code == '\\') {
    append('\\');
    append(text.front());
  } else if (code == '\n') {
    append("\\n");
  } else if (code < ' ' || (code >= 0x7f && code <= 0x9f) ||
             (code == '<' && purpose_ == Purpose::script)) {
    append_escape(code);
  } else {
    append(text.substr(0, bytes));
  }
  return bytes;
}

std::string json_text(const std::function<void(JsonWriter&)>& write) {
  std::string text;
  JsonWriter json([&text](std::string_view piece) { text += piece; });
  write(json);
  json.finish();
  return text;
}

} // namespace metarel::report
