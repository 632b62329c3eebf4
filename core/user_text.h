#pragma once

#include "core/error.h"

#include <filesystem>
#include <new>
#include <string_view>

namespace metarel {

[[noreturn]] inline void refuse_as_too_large(const std::filesystem::path& file) {
  throw UserError(file.string() + " is too large for the memory that metarel can use. Check that "
                                  "it is the right file, or allow more memory.");
}

/// Returns what `read` makes of the file, and names the file if memory runs out on the way.
template <typename Read> auto within_memory(const std::filesystem::path& file, const Read& read) {
  try {
    return read();
  } catch (const std::bad_alloc&) {
    refuse_as_too_large(file);
  }
}

/// Throws `UserError` if JSON that starts so is in UTF-16, as Windows PowerShell saves it.
inline void refuse_utf16(const std::filesystem::path& file, std::string_view start) {
  using namespace std::string_view_literals;
  for (const std::string_view mark : {"\xff\xfe"sv, "\xfe\xff"sv, "{\0"sv, "\0{"sv}) {
    if (start.starts_with(mark)) {
      throw UserError(file.string() + " is in UTF-16. Save it as UTF-8.");
    }
  }
}

} // namespace metarel
