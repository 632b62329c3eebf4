#include "config/field.h"

#include "core/lists.h"
#include "core/text.h"

#include <fmt/format.h>

#include <cmath>

namespace metarel::config {

bool Field::boolean() const {
  if (!is<bool>()) {
    expected("true or false, without quotes");
  }
  return std::get<bool>(setting_->value);
}

std::uint64_t Field::count() const {
  const auto* whole = std::get_if<std::int64_t>(&setting_->value);
  if (whole == nullptr || *whole < 0) {
    expected("a whole number of at least 0");
  }
  return static_cast<std::uint64_t>(*whole);
}

Number Field::number() const {
  if (const auto* whole = std::get_if<std::int64_t>(&setting_->value)) {
    return static_cast<Number>(*whole);
  }
  const auto* real = std::get_if<double>(&setting_->value);
  if (real == nullptr || std::isnan(*real)) {
    expected(is<std::string>() ? "a number, without quotes" : "a number");
  }
  return *real;
}

const std::string& Field::text() const {
  const auto* text = std::get_if<std::string>(&setting_->value);
  if (text == nullptr) {
    expected("text in quotes");
  }
  if (trim(*text).empty() || text->find('\0') != std::string::npos) {
    expected("text that is not empty and has no null character");
  }
  return *text;
}

std::vector<Field> Field::items() const {
  return is<Setting::List>() ? parts() : std::vector{*this};
}

std::vector<Field> Field::parts() const {
  return mapped(setting_->parts, [&](const Setting& part) { return Field(*document_, part); });
}

std::vector<std::string> Field::texts() const {
  return mapped(items(), [&](const Field& item) { return item.text(); });
}

std::vector<Field> Field::entries() const {
  if (!is<Setting::Table>()) {
    expected("a table, such as { key = value }");
  }
  return parts();
}

void Field::dispatch(const Named<Reader>& readers) const {
  readers[index_among(key(), names_of(readers), setting_->key_place, "key")].second(*this);
}

void Field::read_table(const Named<Reader>& readers) const {
  for (const Field& entry : entries()) {
    entry.dispatch(readers);
  }
}

void Field::fail(std::string_view message) const { document_->fail(setting_->place, message); }

void Field::fail_at_key(std::string_view message) const {
  document_->fail(setting_->key_place, message);
}

void Field::fail_within(std::size_t offset, std::string_view message) const {
  document_->fail(document_->place_within(*setting_, offset), message);
}

std::size_t Field::index_among(const std::string& word, const std::vector<std::string>& names,
                               Place place, std::string_view kind) const {
  const auto found = std::ranges::find(names, word);
  if (found == names.end()) {
    const std::string hint = suggestion(word, names);
    document_->fail(place, fmt::format("unknown {} {}.{}", kind, in_quotes(word),
                                       hint.empty() ? fmt::format(" Here it can be one of: {}.",
                                                                  fmt::join(names, ", "))
                                                    : hint));
  }
  return static_cast<std::size_t>(found - names.begin());
}

void Field::expected(std::string_view what) const {
  fail(fmt::format("{} must be {}.", in_quotes(key()), what));
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 200;
  std::string shown(text.substr(0, longest));
  std::ranges::replace_if(shown, [](unsigned char byte) { return byte < ' '; }, ' ');
  return fmt::format("\"{}{}\"", shown, text.size() > longest ? "..." : "");
}

} // namespace metarel::config
