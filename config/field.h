#pragma once

#include "config/document.h"
#include "core/number.h"

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace metarel::config {

/// A setting, read as the type that its key calls for. A wrong type is a `UserError` at its place.
class Field {
public:
  using Reader = std::function<void(const Field&)>;
  template <class T> using Named = std::vector<std::pair<std::string, T>>;

  Field(const Document& document, const Setting& setting)
      : document_(&document), setting_(&setting) {}

  [[nodiscard]] const std::string& key() const { return setting_->key; }
  [[nodiscard]] std::string origin() const { return document_->origin_of(*setting_); }
  template <class T> [[nodiscard]] bool is() const { return setting_->is<T>(); }

  [[nodiscard]] bool boolean() const;
  /// Not negative.
  [[nodiscard]] std::uint64_t count() const;
  /// It may be infinite, but is not NaN.
  [[nodiscard]] Number number() const;
  /// Not empty.
  [[nodiscard]] const std::string& text() const;
  /// A list's items. Any other value stands for a list of one.
  [[nodiscard]] std::vector<Field> items() const;
  [[nodiscard]] std::vector<std::string> texts() const;
  /// A table's entries.
  [[nodiscard]] std::vector<Field> entries() const;

  /// What the text names.
  template <class T> [[nodiscard]] T choice(const Named<T>& choices) const {
    return choices[index_among(text(), names_of(choices), setting_->place, key())].second;
  }
  /// Gives this entry to the reader for its key.
  void dispatch(const Named<Reader>& readers) const;
  /// Does so for each entry of this table.
  void read_table(const Named<Reader>& readers) const;

  [[noreturn]] void fail(std::string_view message) const;
  [[noreturn]] void fail_at_key(std::string_view message) const;
  /// Points at one byte of the text.
  [[noreturn]] void fail_within(std::size_t offset, std::string_view message) const;

private:
  template <class T> static std::vector<std::string> names_of(const Named<T>& named) {
    std::vector<std::string> names(named.size());
    std::ranges::transform(named, names.begin(), &Named<T>::value_type::first);
    return names;
  }
  [[nodiscard]] std::vector<Field> parts() const;
  [[nodiscard]] std::size_t index_among(const std::string& word,
                                        const std::vector<std::string>& names, Place place,
                                        std::string_view kind) const;
  [[noreturn]] void expected(std::string_view what) const;

  const Document* document_;
  const Setting* setting_;
};

/// The user's text in quotes, cut short if it is long, and with no control character.
[[nodiscard]] std::string in_quotes(std::string_view text);

} // namespace metarel::config
