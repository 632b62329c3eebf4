#pragma once

#include "core/outcome.h"
#include "core/signature.h"
#include "engine/draw/random.h"

#include <array>
#include <cfenv>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>

namespace metarel::engine {

template <class Use> Number as_type(NumberType type, Use use) {
  switch (type) {
  case NumberType::boolean:
    return use(bool());
  case NumberType::int8:
    return use(std::int8_t());
  case NumberType::uint8:
    return use(std::uint8_t());
  case NumberType::int16:
    return use(std::int16_t());
  case NumberType::uint16:
    return use(std::uint16_t());
  case NumberType::int32:
    return use(std::int32_t());
  case NumberType::uint32:
    return use(std::uint32_t());
  case NumberType::int64:
    return use(std::int64_t());
  case NumberType::uint64:
    return use(std::uint64_t());
  case NumberType::float32:
    return use(float());
  case NumberType::float64:
    return use(double());
  default:
    return use(Number());
  }
}
inline Number load(NumberType type, const void* from, std::size_t i) {
  return as_type(type, [&](auto zero) {
    return static_cast<Number>(static_cast<const decltype(zero)*>(from)[i]);
  });
}
inline void store(NumberType type, void* to, std::size_t i, Number number) {
  as_type(type, [&](auto zero) {
    static_cast<decltype(zero)*>(to)[i] = static_cast<decltype(zero)>(number);
    return number;
  });
}

template <class T> struct Span { // Passed as std::span is.
  T* data;
  std::size_t size;
};

// Turns values into the arguments of one call, and its results back into values.
class Call {
public:
  Call(const Signature& subject, Values& values, Random random)
      : subject_(subject), values_(values), random_(random) {}

  // A number, std::array or std::vector that holds the variable.
  template <class T> T get(const char* name) {
    const Variable& variable = subject_.variables[*subject_.find(name)];
    const Value value = !variable.stride && !variable.column_major ? values_[*subject_.find(name)]
                                                                   : spread(variable);
    T object{};
    std::size_t next = 0;
    fill(object, value, next);
    return object;
  }
  template <class T> void set(const char* name, const T& object) {
    const Variable& variable = subject_.variables[*subject_.find(name)];
    Value& value = values_[*subject_.find(name)];
    Value flat{{}, value.columns};
    flatten(object, flat);
    if (!variable.stride && !variable.column_major) {
      value = flat;
    }
    for (std::size_t i = 0; i < value.elements.size() && place(variable, i) < flat.elements.size();
         ++i) {
      value.elements[i] = flat.elements[place(variable, i)];
    }
  }
  // Copies an array that the function allocated. It is not freed, as its allocator is unknown.
  void receive(const char* name, const void* first) {
    if (first == nullptr) {
      throw std::domain_error("null result");
    }
    Value& value = values_[*subject_.find(name)];
    for (std::size_t i = 0; i < value.elements.size(); ++i) {
      value.elements[i] = load(subject_.variables[*subject_.find(name)].type, first, i);
    }
  }
  // Memory that holds the variable, with junk around it. It is read back after the call.
  template <class T> T* address(const char* name) { return static_cast<T*>(buffer(name).start()); }
  template <class T> T* end(const char* name) {
    const std::size_t bytes = extent(subject_.variables[*subject_.find(name)]) *
                              size_of(subject_.variables[*subject_.find(name)].type);
    return static_cast<T*>(static_cast<void*>(address<char>(name) + bytes));
  }
  template <class T> Span<T> span(const char* name) {
    return {address<T>(name), static_cast<std::size_t>(end<T>(name) - address<T>(name))};
  }
  template <class T> T** rows(const char* name) {
    const auto pointers = std::make_shared<std::vector<T*>>();
    const Value& value = values_[*subject_.find(name)];
    const bool turned = subject_.variables[*subject_.find(name)].column_major;
    for (std::size_t line = 0; line < (turned ? value.columns : value.rows()); ++line) {
      pointers->push_back(address<T>(name) + place(subject_.variables[*subject_.find(name)],
                                                   line * (turned ? 1 : value.columns)));
    }
    buffer(name).line = [pointers](std::size_t line) -> const void* { return pointers->at(line); };
    return pointers->data();
  }

  // Reads the outputs back. False if the function wrote beside one.
  bool finish() {
    for (auto& entry : buffers_) {
      const Variable& variable = subject_.variables[*subject_.find(entry.first)];
      Value& value = values_[*subject_.find(entry.first)];
      Buffer& memory = entry.second;
      for (std::size_t i = 0; i < value.elements.size() && variable.is_written(); ++i) {
        value.elements[i] = load(variable.type, memory.start(), place(variable, i));
      }
      // Through the pointers, as pivoting may have exchanged them.
      for (std::size_t i = 0; i < value.elements.size() && variable.is_written() && memory.line;
           ++i) {
        const std::size_t row = i / value.columns, column = i % value.columns;
        value.elements[i] = variable.column_major ? load(variable.type, memory.line(column), row)
                                                  : load(variable.type, memory.line(row), column);
      }
      for (std::size_t i = 0; i < memory.first.size() && variable.is_written(); ++i) {
        const bool is_margin = i < margin || i + margin >= memory.first.size();
        if (is_margin && load(variable.type, memory.base, i) != memory.first[i]) {
          return false;
        }
      }
    }
    return true;
  }

private:
  enum : std::size_t { margin = 8, alignment = 64 };
  struct Buffer {
    std::vector<Number> first; // Its content before the call, margins included.
    std::vector<char> storage;
    char* base = nullptr;
    std::size_t element_size = 0;
    std::function<const void*(std::size_t)> line;
    void* start() const { return base + margin * element_size; }
  };

  // Where element `i` lies in memory.
  std::size_t place(const Variable& variable, std::size_t i) const {
    if (!variable.stride && !variable.column_major) {
      return i;
    }
    const Value& value = values_[*subject_.find(variable.name)];
    const std::size_t row = i / value.columns, column = i % value.columns;
    const std::size_t step =
        std::max(variable.column_major ? value.rows() : value.columns,
                 variable.stride ? Extent::of(*variable.stride).evaluate(values_) : 0);
    return variable.column_major ? column * step + row : row * step + column;
  }
  std::size_t extent(const Variable& variable) const {
    const std::size_t count = values_[*subject_.find(variable.name)].elements.size();
    return count == 0 ? 0 : place(variable, count - 1) + 1;
  }
  // The variable as it lies in memory, with junk in the gaps and in `border` cells at each end.
  Value spread(const Variable& variable, std::size_t border = 0) {
    const Value& value = values_[*subject_.find(variable.name)];
    Value cells{{}, variable.column_major ? value.rows() : value.columns};
    std::size_t room = extent(variable);
    // Code that mixes up two strides finds junk, and a matrix has padding after its last line.
    for (const Variable& other : subject_.variables) {
      if (border > 0 && variable.stride && other.stride) {
        const std::size_t lines = variable.column_major ? value.columns : value.rows();
        room = std::max(room, lines * Extent::of(*other.stride).evaluate(values_));
      }
    }
    cells.elements.resize(room + 2 * border, std::numeric_limits<Number>::quiet_NaN());
    for (std::size_t i = 0; i < value.elements.size(); ++i) {
      cells.elements[border + place(variable, i)] = value.elements[i];
    }
    for (Number& cell : cells.elements) {
      cell = std::isnan(cell)
                 ? round_to(variable.type, static_cast<Number>(random_.between(1001, 9999)))
                 : cell;
    }
    return cells;
  }
  Buffer& buffer(const char* name) {
    Buffer& memory = buffers_[name];
    if (memory.base == nullptr) {
      const NumberType type = subject_.variables[*subject_.find(name)].type;
      memory.first = spread(subject_.variables[*subject_.find(name)], margin).elements;
      memory.element_size = size_of(type);
      memory.storage.resize(memory.first.size() * size_of(type) + alignment);
      memory.base = memory.storage.data();
      memory.base += alignment - reinterpret_cast<std::uintptr_t>(memory.start()) % alignment;
      for (std::size_t i = 0; i < memory.first.size(); ++i) {
        store(type, memory.base, i, memory.first[i]);
      }
    }
    return memory;
  }

  template <class T> static void fill(T& number, const Value& from, std::size_t& next) {
    number = static_cast<T>(from.elements.at(next++));
  }
  template <class T> static void flatten(const T& number, Value& into) {
    into.elements.push_back(static_cast<Number>(number));
  }
  template <class T, std::size_t N>
  static void fill(std::array<T, N>& items, const Value& from, std::size_t& next) {
    for (T& item : items) {
      fill(item, from, next);
    }
  }
  template <class T, std::size_t N>
  static void flatten(const std::array<T, N>& items, Value& into) {
    for (const T& item : items) {
      flatten(item, into);
    }
  }
  template <class T> static void fill(std::vector<T>& items, const Value& from, std::size_t& next) {
    while (next < from.elements.size()) {
      T item{};
      fill(item, from, next);
      items.push_back(item);
    }
  }
  template <class T> static void flatten(const std::vector<T>& items, Value& into) {
    for (const T item : items) {
      flatten(item, into);
    }
  }
  template <class T>
  static void fill(std::vector<std::vector<T>>& rows, const Value& from, std::size_t& next) {
    rows.resize(from.rows());
    for (std::vector<T>& row : rows) {
      while (row.size() < from.columns) {
        row.push_back(static_cast<T>(from.elements.at(next++)));
      }
    }
  }
  template <class T> static void flatten(const std::vector<std::vector<T>>& rows, Value& into) {
    for (const std::vector<T>& row : rows) {
      flatten(row, into);
      into.columns = row.size();
    }
  }

  const Signature& subject_;
  Values& values_;
  Random random_;
  std::map<std::string, Buffer> buffers_;
};

class DirectCall {
public:
  DirectCall(const Signature& signature, void (*entry)(Call&))
      : signature_(&signature), entry_(entry) {}

  void call(const Values& arguments, const CallOptions& options, Outcome& outcome) {
    const std::array<int, 4> modes = {{FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}};
    outcome = {Ending::returned, arguments};
    Call made(*signature_, outcome.values, Random(1));
    std::feclearexcept(FE_ALL_EXCEPT);
    std::fesetround(modes.at(static_cast<std::size_t>(options.rounding)));
    try {
      entry_(made);
    } catch (...) {
      outcome.ending = Ending::threw;
    }
    std::fesetround(FE_TONEAREST);
    outcome.range_error = std::fetestexcept(FE_OVERFLOW | FE_UNDERFLOW) != 0;
    outcome.ending = made.finish() ? outcome.ending : Ending::out_of_bounds;
  }

private:
  const Signature* signature_;
  void (*entry_)(Call&);
};

} // namespace metarel::engine
