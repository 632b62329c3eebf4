#include "config/recordings.h"

#include "core/error.h"
#include "core/files.h"
#include "core/user_text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace metarel::config {
namespace {

constexpr std::string_view recordings_kind = "metarel inputs";
constexpr int recordings_format = 1;
constexpr unsigned most_recordings_mebibytes = 256;

std::string json_string(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// What a `double` cannot hold, JSON's numbers do not carry either.
std::string recorded_text(Number number) {
  const auto narrow = static_cast<double>(number);
  return std::isfinite(number) && narrow == number && (number != 0 || !std::signbit(number))
             ? fmt::format("{}", narrow)
             : json_string(to_text(number, NumberType::long_double));
}

/// A number, a list, or a list of rows.
std::string recorded_text(const Value& value) {
  const bool has_rows = value.columns > 1;
  std::string text;
  for (std::size_t at = 0; at < value.elements.size(); ++at) {
    text += at == 0 ? "" : has_rows && at % value.columns == 0 ? "], [" : ", ";
    text += recorded_text(value.elements[at]);
  }
  return has_rows ? "[[" + text + "]]" : value.elements.size() == 1 ? text : '[' + text + ']';
}

std::string recorded_text(const RecordedInput& input) {
  std::vector<std::string> members;
  for (const auto& [name, value] : input) {
    members.push_back(json_string(name) + ": " + recorded_text(value));
  }
  return fmt::format("{{{}}}", fmt::join(members, ", "));
}

Number recorded_number(const nlohmann::json& json) {
  if (json.is_number_integer()) {
    return json.is_number_unsigned() ? static_cast<Number>(json.get<std::uint64_t>())
                                     : static_cast<Number>(json.get<std::int64_t>());
  }
  if (!json.is_string()) {
    return json.get<double>();
  }
  const auto& text = json.get_ref<const std::string&>();
  char* end = nullptr;
  const Number number = std::strtold(text.c_str(), &end);
  if (text.empty() || *end != 0) {
    throw std::invalid_argument(json_string(text) + " is no number");
  }
  return number;
}

Value recorded_value(const nlohmann::json& json) {
  if (!json.is_array()) {
    return Value::scalar(recorded_number(json));
  }
  Value value{{}, !json.empty() && json.front().is_array() ? json.front().size() : 1};
  for (const nlohmann::json& row : json) {
    if (row.is_object() || row.size() != value.columns || value.columns == 0) {
      throw std::invalid_argument("an input is no number, list, or list of rows of one length");
    }
    for (const nlohmann::json& element : row) {
      value.elements.push_back(recorded_number(element));
    }
  }
  return value;
}

std::vector<Recording> recordings_in(const nlohmann::json& json,
                                     const std::filesystem::path& file) {
  using Array = nlohmann::json::array_t;
  if (!json.is_object() || json.value("kind", "") != recordings_kind) {
    throw std::invalid_argument(fmt::format(R"(it lacks "kind": "{}")", recordings_kind));
  }
  if (const int format = json.at("format"); format != recordings_format) {
    throw UserError(fmt::format("{} has format {}, and this metarel reads format {}. Install a "
                                "newer metarel.",
                                file.string(), format, recordings_format));
  }
  std::vector<Recording> recordings;
  for (const nlohmann::json& function : json.at("functions").get_ref<const Array&>()) {
    Recording& recording = recordings.emplace_back(
        function.at("name"), function.value("symbol", ""), function.value("file", ""));
    for (const nlohmann::json& call : function.at("calls").get_ref<const Array&>()) {
      RecordedInput& input = recording.inputs.emplace_back();
      for (const auto& [name, value] : call.get_ref<const nlohmann::json::object_t&>()) {
        input[name] = recorded_value(value);
      }
    }
  }
  return recordings;
}

} // namespace

std::vector<Recording> read_recordings(const std::filesystem::path& file) {
  const std::string text = read_file(file, most_recordings_mebibytes);
  refuse_utf16(file, text);
  std::string cause;
  try {
    return within_memory(file, [&] { return recordings_in(nlohmann::json::parse(text), file); });
  } catch (const nlohmann::json::exception& error) {
    cause = error.what();
    cause.erase(0, cause.find("] ") + 2);
  } catch (const std::invalid_argument& error) {
    cause = error.what();
  }
  constexpr std::size_t longest = 200;
  throw UserError(fmt::format("{} holds no recorded inputs: {}. Name a file that `metarel monitor "
                              "--save-inputs` wrote.",
                              file.string(), cause.substr(0, longest)));
}

std::size_t write_recordings(const std::filesystem::path& file,
                             std::span<const Recording> recordings) {
  std::vector<std::vector<std::string>> calls;
  std::vector<std::size_t> sizes;
  for (const Recording& recording : recordings) {
    calls.emplace_back();
    for (const RecordedInput& input : recording.inputs) {
      sizes.push_back(calls.back().emplace_back(recorded_text(input)).size());
    }
  }
  std::ranges::sort(sizes);
  std::size_t room = (std::size_t{most_recordings_mebibytes} << 20U) / 10 * 9;
  const auto first_too_long = std::ranges::find_if(
      sizes, [&](std::size_t size) { return size > std::exchange(room, room - size); });
  std::size_t left_out = 0;
  write_file(file, [&](const TextSink& write) {
    write(fmt::format(R"({{"kind": "{}", "format": {}, "functions": [)", recordings_kind,
                      recordings_format));
    for (std::size_t at = 0; at < recordings.size(); ++at) {
      left_out += std::erase_if(calls[at], [&](const std::string& call) {
        return first_too_long != sizes.end() && call.size() >= *first_too_long;
      });
      write(fmt::format("{}\n {{\"name\": {}, \"symbol\": {}, \"file\": {}, \"calls\": [\n  {}]}}",
                        at == 0 ? "" : ",", json_string(recordings[at].function),
                        json_string(recordings[at].symbol), json_string(recordings[at].file),
                        fmt::join(calls[at], ",\n  ")));
    }
    write("]}\n");
  });
  return left_out;
}

} // namespace metarel::config
