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

template <class T> void append_digits(std::string& text, T number) {
  std::array<char, 32> digits{};
  const char* end = std::to_chars(digits.begin(), digits.end(), number).ptr;
  text.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

void append_escape(std::string& text, char32_t code) {
  text += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(code));
}

} // namespace

JsonWriter::JsonWriter(TextSink sink, Purpose purpose)
    : sink_(std::move(sink)), purpose_(purpose) {}

void JsonWriter::finish() {
  pending_ += '\n';
  sink_(pending_);
  pending_.clear();
  needs_comma_ = false;
}

void JsonWriter::separate() {
  if (std::exchange(needs_comma_, true)) {
    pending_ += ',';
  }
  if (std::exchange(line_break_, false)) {
    pending_ += '\n';
  }
}

void JsonWriter::open(char bracket) {
  separate();
  pending_ += bracket;
  needs_comma_ = false;
}

void JsonWriter::close(char bracket) {
  pending_ += bracket;
  needs_comma_ = true;
  if (pending_.size() >= json_piece_bytes) {
    sink_(pending_);
    pending_.clear();
  }
}

JsonWriter& JsonWriter::key(std::string_view name) {
  separate();
  pending_ += '"';
  pending_ += name;
  pending_ += '"';
  pending_ += ':';
  needs_comma_ = false;
  return *this;
}

JsonWriter& JsonWriter::text_key(std::string_view name) {
  value(name);
  pending_ += ':';
  needs_comma_ = false;
  return *this;
}

void JsonWriter::literal(std::string_view text) {
  separate();
  pending_ += text;
}

void JsonWriter::integer(std::int64_t number) {
  separate();
  append_digits(pending_, number);
}

void JsonWriter::integer(std::uint64_t number) {
  separate();
  append_digits(pending_, number);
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
  } else {
    separate();
    append_digits(pending_, number);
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
  pending_ += '"';
  while (!text.empty()) {
    const auto* special = std::ranges::find_if_not(
        text, [](char byte) { return plain_bytes[static_cast<unsigned char>(byte)]; });
    const auto plain = static_cast<std::size_t>(special - text.begin());
    pending_.append(text.data(), plain);
    text.remove_prefix(plain);
    if (!text.empty()) {
      text.remove_prefix(append_special(text));
    }
  }
  pending_ += '"';
}

std::size_t JsonWriter::append_special(std::string_view text) {
  const auto [code, bytes, valid] = first_character(text);
  if (purpose_ == Purpose::storage && (!valid || stands_for_byte(code))) {
    // A real character of that range is spelt out byte by byte, so that it too comes back.
    for (const char byte : text.substr(0, bytes)) {
      append_escape(pending_, stray_byte_base + static_cast<unsigned char>(byte));
    }
  } else if (!valid) {
    pending_ += "\\ufffd";
  } else if (code == '"' || code == '\\') {
    pending_ += '\\';
    pending_ += text.front();
  } else if (code == '\n') {
    pending_ += "\\n";
  } else if (code < ' ' || (code >= 0x7f && code <= 0x9f) ||
             (code == '<' && purpose_ == Purpose::script)) {
    append_escape(pending_, code);
  } else {
    pending_ += text.substr(0, bytes);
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
