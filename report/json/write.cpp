#include "report/common/json_writer.h"
#include "report/common/reasons.h"
#include "report/common/summary_json.h"
#include "report/json/fields.h"
#include "report/json/run.h"

#include <span>

namespace metarel::report {
namespace {

class FieldWriter {
public:
  /// `result` is the function whose fields it writes, if any.
  explicit FieldWriter(JsonWriter& json, const FunctionResult* result = nullptr,
                       bool with_graphs = false)
      : json_(&json), result_(result), with_graphs_(with_graphs) {}

  template <class T> void always(std::string_view key, const T& field) {
    json_->key(key, [&] { write(field); });
  }
  template <class T> void derived(std::string_view key, const T& field) { always(key, field); }
  template <class T> void or_null(std::string_view key, const T& field) {
    json_->key(key, [&] { field == T{} ? json_->null() : write(field); });
  }
  template <class T> void unless(std::string_view key, const T& field, const T& usual) {
    if (field != usual) {
      always(key, field);
    }
  }
  template <class T> void if_set(std::string_view key, const T& field) { unless(key, field, T{}); }

  static Obstacle obstacle(const FunctionResult& result) { return obstacle_of(result); }
  void graph(std::string_view key, const std::optional<ProgramGraph>& field) {
    if (with_graphs_ && field) {
      always(key, *field);
    }
  }

  void numbers(const NamedValue& named) {
    json_->key("value", [&] { write_numbers(named); });
    if (!named.memory.empty()) {
      json_->key("memory", [&] { write_row(named.memory, named.type); });
    }
  }

private:
  template <class T> void write(const T& field) {
    if constexpr (std::same_as<T, RelationResult> || std::same_as<T, MutantResult>) {
      json_->record([&] { list_fields(*this, field); });
    } else if constexpr (requires { list_fields(*this, field); }) {
      json_->object([&] { list_fields(*this, field); });
    } else {
      json_->value(field);
    }
  }
  template <class... Kinds> void write(const std::variant<Kinds...>& field) {
    json_->value(in_words(field, *result_));
  }
  template <class T> void write(const std::optional<T>& field) {
    field ? write(*field) : json_->null();
  }
  template <class T> void write(const std::vector<T>& items) {
    json_->array([&] {
      for (const T& item : items) {
        write(item);
      }
    });
  }

  void write_numbers(const NamedValue& named) {
    const std::span<const Number> elements = named.value.elements;
    const std::size_t columns = named.value.columns;
    if (named.shape == Shape::scalar && elements.size() == 1) {
      json_->exact(elements.front(), named.type);
    } else if ((named.shape == Shape::matrix || columns > 1) &&
               named.value.rows() * columns == elements.size()) {
      json_->array([&] {
        for (std::size_t row = 0; row < named.value.rows(); ++row) {
          write_row(elements.subspan(row * columns, columns), named.type);
        }
      });
    } else {
      write_row(elements, named.type);
    }
  }

  void write_row(std::span<const Number> row, NumberType type) {
    json_->array([&] {
      for (const Number number : row) {
        json_->exact(number, type);
      }
    });
  }

  JsonWriter* json_;
  const FunctionResult* result_;
  bool with_graphs_;
};

} // namespace

void write_json(const RunView& run, const TextSink& sink) {
  JsonWriter json(sink, JsonWriter::Purpose::storage);
  FieldWriter heading(json);
  json.object([&] {
    json.member("format", json_format);
    list_fields(heading, run);
    write_summary_json(json, run.summary);
    json.records("functions", run.functions, [&](const FunctionResult& result) {
      FieldWriter fields(json, &result, run.shard.count > 1);
      list_fields(fields, result);
    });
    json.records("suspects", run.faults, [&](const Fault& fault) {
      json.member("confidence", fault.confidence);
      json.member("message", fault.members.front().message);
      json.objects("functions", fault.members, [&](const Fault::Member& member) {
        json.member("index", member.function);
        json.member("name", member.name);
        json.member("file", member.location.file);
        json.member("line", member.location.line);
        json.member("relations", member.relations);
      });
    });
  });
  json.finish();
}

} // namespace metarel::report
