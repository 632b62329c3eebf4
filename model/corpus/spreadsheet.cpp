#include "model/corpus/spreadsheet.h"

#include "core/error.h"
#include "core/text.h"

#include <csv.h>
#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/ConvertUTF.h>

#include <utility>

namespace metarel::model {
namespace {

/// A spreadsheet would take it for a formula, or trimming would change it.
bool needs_apostrophe(std::string_view cell) {
  return !cell.empty() &&
         std::string_view("=+-@' \t\r\n").find(cell.front()) != std::string_view::npos;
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

std::string plain_text(std::string_view bytes, const std::string& source) {
  std::string converted;
  const llvm::ArrayRef<char> pairs(bytes.data(), bytes.size() / 2 * 2);
  const bool is_utf16 = llvm::hasUTF16ByteOrderMark(pairs);
  const bool is_broken = is_utf16 && !llvm::convertUTF16ToUTF8String(pairs, converted);
  bytes = is_utf16 ? converted : bytes;
  // Other wide encodings have a zero among their first bytes.
  if (is_broken || bytes.substr(0, 2).find('\0') != std::string_view::npos) {
    throw UserError(source + " is in an encoding that metarel cannot read. Save it as UTF-8.");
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
