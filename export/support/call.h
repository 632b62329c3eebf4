#pragma once

#include "export/support/invoke.h"

#include <array>
#include <cstdint>
#include <memory>
#include <stdexcept>

namespace mr {

//@ if call.span mr::Span
template <class T> struct Span { // Passed as std::span is.
  T* data;
  std::size_t size;
};
//@ end

// Turns values into the arguments of one call, and its results back into values.
class Call {
public:
  Call(const Subject& subject, Values& values, Random random)
      : subject_(subject), values_(values), random_(random) {}

  // A number, std::array or std::vector that holds the variable.
  template <class T> T get(const char* name) {
    const Variable& variable = subject_[name];
    const Value value =
        variable.stride.empty() && !variable.is_by_columns ? values_.at(name) : spread(variable);
    T object{};
    std::size_t next = 0;
    fill(object, value, next);
    return object;
  }
  template <class T> void set(const char* name, const T& object) {
    const Variable& variable = subject_[name];
    Value& value = values_.at(name);
    Value flat({}, value.columns);
    flat.is_scalar = variable.rank == 0;
    flatten(object, flat);
    if (variable.stride.empty() && !variable.is_by_columns) {
      value = flat;
    }
    for (std::size_t i = 0; i < value.size() && place(variable, i) < flat.size(); ++i) {
      value.elements[i] = flat.elements[place(variable, i)];
    }
  }
  //@ if call.receive
  // Copies an array that the function allocated. It is not freed, as its allocator is unknown.
  void receive(const char* name, const void* first) {
    if (first == nullptr) {
      throw std::domain_error("null result");
    }
    Value& value = values_.at(name);
    for (std::size_t i = 0; i < value.size(); ++i) {
      value.elements[i] = subject_[name].type.load(first, i);
    }
  }
  //@ end
  // Memory that holds the variable, with junk around it. It is read back after the call.
  template <class T> T* address(const char* name) { return static_cast<T*>(buffer(name).start()); }
  //@ if call.end call.span
  template <class T> T* end(const char* name) {
    const std::size_t bytes = extent(subject_[name]) * subject_[name].type.size;
    return static_cast<T*>(static_cast<void*>(address<char>(name) + bytes));
  }
  //@ end
  //@ if call.span
  template <class T> Span<T> span(const char* name) {
    return {address<T>(name), static_cast<std::size_t>(end<T>(name) - address<T>(name))};
  }
  //@ end
  //@ if call.rows
  template <class T> T** rows(const char* name) {
    const auto pointers = std::make_shared<std::vector<T*>>();
    const Value& value = values_.at(name);
    const bool turned = subject_[name].is_by_columns;
    for (std::size_t line = 0; line < (turned ? value.columns : value.rows()); ++line) {
      pointers->push_back(address<T>(name) +
                          place(subject_[name], line * (turned ? 1 : value.columns)));
    }
    buffer(name).line = [pointers](std::size_t line) -> const void* { return pointers->at(line); };
    return pointers->data();
  }
  //@ end

  // Reads the outputs back. False if the function wrote beside one.
  bool finish() {
    for (auto& entry : buffers_) {
      const Variable& variable = subject_[entry.first];
      Value& value = values_.at(entry.first);
      Buffer& memory = entry.second;
      for (std::size_t i = 0; i < value.size() && variable.is_written; ++i) {
        value.elements[i] = variable.type.load(memory.start(), place(variable, i));
      }
      //@ if call.rows
      // Through the pointers, as pivoting may have exchanged them.
      for (std::size_t i = 0; i < value.size() && variable.is_written && memory.line; ++i) {
        const std::size_t row = i / value.columns, column = i % value.columns;
        value.elements[i] = variable.is_by_columns ? variable.type.load(memory.line(column), row)
                                                   : variable.type.load(memory.line(row), column);
      }
      //@ end
      for (std::size_t i = 0; i < memory.first.size() && variable.is_written; ++i) {
        const bool is_margin = i < margin || i + margin >= memory.first.size();
        if (is_margin && variable.type.load(memory.base, i) != memory.first[i]) {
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
    std::function<const void*(std::size_t)> line; //@ if call.rows
    void* start() const { return base + margin * element_size; }
  };

  // Where element `i` lies in memory.
  std::size_t place(const Variable& variable, std::size_t i) const {
    if (variable.stride.empty() && !variable.is_by_columns) {
      return i;
    }
    const Value& value = values_.at(variable.name);
    const std::size_t row = i / value.columns, column = i % value.columns;
    const std::size_t step =
        std::max(variable.is_by_columns ? value.rows() : value.columns,
                 variable.stride.empty() ? 0 : Extent(variable.stride.c_str()).in(values_));
    return variable.is_by_columns ? column * step + row : row * step + column;
  }
  std::size_t extent(const Variable& variable) const {
    const std::size_t count = values_.at(variable.name).size();
    return count == 0 ? 0 : place(variable, count - 1) + 1;
  }
  // The variable as it lies in memory, with junk in the gaps and in `border` cells at each end.
  Value spread(const Variable& variable, std::size_t border = 0) {
    const Value& value = values_.at(variable.name);
    Value cells({}, variable.is_by_columns ? value.rows() : value.columns);
    std::size_t room = extent(variable);
    //@ if .strided_by
    // Code that mixes up two strides finds junk, and a matrix has padding after its last line.
    for (const Variable& other : subject_.variables) {
      if (border > 0 && !variable.stride.empty() && !other.stride.empty()) {
        const std::size_t lines = variable.is_by_columns ? value.columns : value.rows();
        room = std::max(room, lines * Extent(other.stride.c_str()).in(values_));
      }
    }
    //@ end
    cells.elements.resize(room + 2 * border, undefined);
    for (std::size_t i = 0; i < value.size(); ++i) {
      cells.elements[border + place(variable, i)] = value.elements[i];
    }
    for (Number& cell : cells.elements) {
      cell = std::isnan(cell) ? junk(variable.type, random_) : cell;
    }
    return cells;
  }
  Buffer& buffer(const char* name) {
    Buffer& memory = buffers_[name];
    if (memory.base == nullptr) {
      const Type& type = subject_[name].type;
      memory.first = spread(subject_[name], margin).elements;
      memory.element_size = type.size;
      memory.storage.resize(memory.first.size() * type.size + alignment);
      memory.base = memory.storage.data();
      memory.base += alignment - reinterpret_cast<std::uintptr_t>(memory.start()) % alignment;
      for (std::size_t i = 0; i < memory.first.size(); ++i) {
        type.store(memory.base, i, memory.first[i]);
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
  //@ if std::array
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
  //@ end
  //@ if std::vector
  template <class T> static void fill(std::vector<T>& items, const Value& from, std::size_t& next) {
    while (next < from.size()) {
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
  //@ end
  //@ if std::vector<std::vector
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
  //@ end

  const Subject& subject_;
  Values& values_;
  Random random_;
  std::map<std::string, Buffer> buffers_;
};

} // namespace mr
