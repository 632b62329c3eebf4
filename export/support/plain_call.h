#pragma once

#include "engine/call/call.h"

#include <initializer_list>
#include <type_traits>
#include <utility>

// The entry of a function of numbers, and of pointers and references to them, from its declaration.
namespace metarel::engine {

template <class T> struct Mover {
  static void move(void* place, T* object, std::size_t count) {
    Number* const numbers = place == nullptr ? nullptr : metarel_numbers(place, count);
    for (std::size_t at = 0; at < count && place != nullptr; ++at) {
      if (metarel_fills(place) != 0) {
        object[at] = static_cast<T>(numbers[at]);
      } else {
        numbers[at] = static_cast<Number>(object[at]);
      }
    }
  }
};
template <> struct Mover<float> {
  static constexpr auto move = metarel_floats;
};
template <> struct Mover<double> {
  static constexpr auto move = metarel_doubles;
};
template <class T> struct Mover<T*> {
  using Item = std::remove_cv_t<T>;
  static void move(void* place, T** object, std::size_t count) {
    for (; place != nullptr && count > 0; --count, ++object) {
      const std::size_t items = metarel_count(place, std::is_pointer<Item>::value ? 0 : 1, 0);
      auto* const first =
          static_cast<Item*>(metarel_address(place, const_cast<Item*>(*object), sizeof(Item)));
      *object = metarel_fills(place) != 0 ? first : *object;
      Mover<Item>::move(metarel_inside(place), first, items);
    }
  }
};

/// How an argument or a result lies among the call's objects.
template <class T> struct Held {
  static T get(void* object) { return *static_cast<T*>(object); }
  static void move(void* place, void* object) { Mover<T>::move(place, static_cast<T*>(object), 1); }
  template <class Run> static void keep(void* const* object, Run run) {
    *static_cast<T*>(*object) = run();
  }
  static void move_result(void* call, void* const* objects, std::size_t at) {
    move(metarel_argument(call, at), objects[at]);
  }
};
template <class T> struct Held<T&> : Held<T*> {
  static T& get(void* object) { return *Held<T*>::get(object); }
};
template <> struct Held<void> {
  template <class Run> static void keep(void* const* /*object*/, Run run) { run(); }
  static void move_result(void* /*call*/, void* const* /*objects*/, std::size_t /*at*/) {}
};

template <class Result, class... Parameters> struct PlainCall {
  static void enter(void* call, void* const* objects, Code code) {
    enter_with(call, objects, code, std::index_sequence_for<Parameters...>());
  }

  template <std::size_t... at>
  static void enter_with(void* call, void* const* objects, Code code,
                         std::index_sequence<at...> /*places*/) {
    if (call == nullptr) {
      Held<Result>::keep(objects + sizeof...(at), [&] {
        return reinterpret_cast<Result (*)(Parameters...)>(code)(
            Held<Parameters>::get(objects[at])...);
      });
      return;
    }
    (void)std::initializer_list<int>{
        (Held<Parameters>::move(metarel_argument(call, at), objects[at]), 0)...};
    Held<Result>::move_result(call, objects, sizeof...(at));
  }
};

} // namespace metarel::engine
