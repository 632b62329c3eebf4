#include "model/corpus/spreadsheet.h"

#include "core/text.h"

#include <csv.h>
#include <iconv.h>

#include <utility>

namespace metarel::model {
namespace {

/// A spreadsheet would take it for a formula, or trimming would change it.
bool needs_apostrophe(std::string_view cell) {
  return !cell.empty() &&
         std::string_view("=+-@' \t\r\n").find(cell.front()) != std::string_view::npos;
}

/// Stops at the first bytes that are not UTF-16.
std::string from_utf16(std::string bytes) {
  std::string text(2 * bytes.size(), '\0');
  char* input = bytes.data();
  char* output = text.data();
  std::size_t input_left = bytes.size();
  std::size_t output_left = text.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (converter != reinterpret_cast<iconv_t>(-1)) {
    iconv(converter, &input, &input_left, &output, &output_left);
    iconv_close(converter);
  }
  text.resize(text.size() - output_left);
  return text;
}

struct SheetReading {
  Sheet sheet;
  Cells row;

  static void end_cell(void* bytes, std::size_t size, void* reading) {
    std::string_view cell = trim({static_cast<const char*>(bytes), size});
    if (cell.starts_with('\'') && needs_apostrophe(cell.substr(1))) {
      cell.remove_prefix(1);
    }
    static_cast<SheetReading*>(reading)->row.emplace_back(cell);
  }

  static void end_row(int /*terminator*/, void* reading) {
    SheetReading& self = *static_cast<SheetReading*>(reading);
    self.sheet.rows.push_back(std::exchange(self.row, {}));
  }
};

} // namespace

std::string plain_text(std::string_view bytes) {
  std::string converted;
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    converted = from_utf16(std::string(bytes));
    bytes = converted;
  }
  if (bytes.starts_with("\xef\xbb\xbf")) {
    bytes.remove_prefix(3);
  }
  std::string text;
  char previous = 0;
  for (const char letter : bytes) {
    if (letter != '\n' || previous != '\r') {
      text += letter == '\r' ? '\n' : letter;
    }
    previous = letter;
  }
  return text;
}

Sheet parse_sheet(std::string_view text, char delimiter) {
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
  csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
  // By default a tab is a space too, and would be skipped after a quoted cell.
  csv_set_space_func(&parser, [](unsigned char letter) { return letter == ' ' ? 1 : 0; });
  SheetReading reading;
  reading.sheet.broken =
      csv_parse(&parser, text.data(), text.size(), SheetReading::end_cell, SheetReading::end_row,
                &reading) != text.size() ||
      csv_fini(&parser, SheetReading::end_cell, SheetReading::end_row, &reading) != 0;
  csv_free(&parser);
  return std::move(reading.sheet);
}

std::string format_row(std::span<const std::string> cells) {
  std::string line;
  for (const std::string& given : cells) {
    const std::string cell = needs_apostrophe(given) ? '\'' + given : given;
    if (cell.find_first_of(",;\t\"\r\n") == std::string::npos) {
      line += cell;
    } else {
      std::string quoted((2 * cell.size()) + 2, '\0');
      quoted.resize(csv_write(quoted.data(), quoted.size(), cell.data(), cell.size()));
      line += quoted;
    }
    line += &given == &cells.back() ? '\n' : ',';
  }
  return line;
}

} // namespace metarel::model
