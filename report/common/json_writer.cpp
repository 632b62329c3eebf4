#include "report/common/json_writer.h"

#include "report/common/unicode.h"

#include <fmt/core.h>
#include <llvm/Support/JSON.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

namespace metarel::report {
namespace {

constexpr bool needs_no_escape(char byte) {
  return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '<';
}

/// LLVM's own quoting loses stray bytes, and keeps what could steer a terminal or end a script.
std::string json_escape(const Character& character, JsonWriter::Purpose purpose) {
  const char32_t code = character.code;
  if (purpose == JsonWriter::Purpose::storage && (!character.valid || stands_for_byte(code))) {
    // A real character of that range is spelt out byte by byte, so that it too comes back.
    std::string escapes;
    for (const char byte : character.bytes) {
      escapes += escape_of(stray_byte_base + static_cast<unsigned char>(byte));
    }
    return escapes;
  }
  if (code == '"' || code == '\\' || code == '\n') {
    return {'\\', code == '\n' ? 'n' : character.bytes.front()};
  }
  const bool is_unsafe = code < ' ' || (code >= 0x7f && code <= 0x9f) ||
                         (code == '<' && purpose == JsonWriter::Purpose::script);
  return !character.valid ? escape_of(0xfffd) : is_unsafe ? escape_of(code) : "";
}

} // namespace

struct JsonWriter::Output {
  TextSink sink;
  Purpose purpose;
  std::string text;
  llvm::raw_string_ostream stream{text};
  llvm::json::OStream document{stream};
  /// The document, or the record within it that is being written.
  llvm::json::OStream* json = &document;

  void drain() {
    stream.flush();
    sink(text);
    text.clear();
  }
};

JsonWriter::JsonWriter(TextSink sink, Purpose purpose)
    : output_(new Output{std::move(sink), purpose}) {
  output_->stream.SetBufferSize(4096);
}

JsonWriter::~JsonWriter() = default;

void JsonWriter::finish() {
  output_->stream << '\n';
  output_->drain();
}

void JsonWriter::object(Body write_members) {
  constexpr std::size_t piece_bytes = 1U << 16U;
  output_->json->object(write_members);
  if (output_->text.size() >= piece_bytes) {
    output_->drain();
  }
}

void JsonWriter::record(Body write_members) {
  output_->json->rawValue([&](llvm::raw_ostream& stream) {
    llvm::json::OStream line(stream << '\n');
    llvm::json::OStream* outer = std::exchange(output_->json, &line);
    object(write_members);
    output_->json = outer;
  });
}

void JsonWriter::array(Body write_items) { output_->json->array(write_items); }

void JsonWriter::key(std::string_view name, Body write_value) {
  output_->json->attributeBegin(name);
  write_value();
  output_->json->attributeEnd();
}

void JsonWriter::null() { output_->json->value(nullptr); }

template <class Integer> void JsonWriter::whole(Integer number) { output_->json->value(number); }
template void JsonWriter::whole(bool);
template void JsonWriter::whole(std::int64_t);
template void JsonWriter::whole(std::uint64_t);

void JsonWriter::value(std::string_view text) {
  const auto escape = [this](const Character& one) { return json_escape(one, output_->purpose); };
  output_->json->rawValue([&](llvm::raw_ostream& stream) {
    stream << '"' << (std::ranges::all_of(text, needs_no_escape) ? text : rewritten(text, escape))
           << '"';
  });
}

void JsonWriter::value(double number) {
  if (!std::isfinite(number)) {
    null();
  } else if (number == 0 && std::signbit(number)) {
    // Many readers take -0 for an integer, and lose its sign.
    output_->json->rawValue("-0.0");
  } else if (std::fabs(number) >= 0x1p53) {
    // Plain digits would be read as an integer.
    output_->json->rawValue(fmt::format("{:.16e}", number));
  } else if (number == std::trunc(number)) {
    whole(static_cast<std::int64_t>(number));
  } else {
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.begin(), digits.end(), number).ptr;
    output_->json->rawValue(std::string_view(digits.data(), end));
  }
}

void JsonWriter::exact(Number number, NumberType type) {
  const auto rounded = static_cast<double>(number);
  const bool is_wide = digits_of(type) > std::numeric_limits<double>::digits;
  const bool is_small_integer = !is_floating(type) && std::fabs(rounded) < 0x1p53;
  if (std::isfinite(rounded) && rounded == number && (!is_wide || is_small_integer)) {
    value(rounded);
  } else {
    value(to_text(number, is_floating(type) ? NumberType::long_double : NumberType::int128));
  }
}

std::string json_text(llvm::function_ref<void(JsonWriter&)> write_members) {
  std::string text;
  JsonWriter json([&text](std::string_view piece) { text += piece; });
  json.object([&] { write_members(json); });
  json.finish();
  return text;
}

} // namespace metarel::report
