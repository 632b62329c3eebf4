// The engine's side of the movers, under the names by which the program's entries call it.

#include "engine/call/call.h"

namespace metarel::monitor {

extern "C" {

void* metarel_argument(void* call, std::size_t index) {
  return engine::metarel_argument(call, index);
}
void* metarel_part(void* place, const char* name) { return engine::metarel_part(place, name); }
void* metarel_inside(void* place) { return engine::metarel_inside(place); }
int metarel_fills(void* place) { return engine::metarel_fills(place); }
int metarel_destroys(void* place) { return engine::metarel_destroys(place); }
std::size_t metarel_count(void* place, std::size_t numbers, std::size_t held) {
  return engine::metarel_count(place, numbers, held);
}
void* metarel_address(void* place, const void* held, std::size_t item_size) {
  return engine::metarel_address(place, held, item_size);
}
void metarel_expect(void* /*place*/, std::size_t /*item_size*/) {}
Number* metarel_numbers(void* place, std::size_t count) {
  return engine::metarel_numbers(place, count);
}
void metarel_floats(void* place, void* objects, std::size_t count) {
  engine::metarel_floats(place, objects, count);
}
void metarel_doubles(void* place, void* objects, std::size_t count) {
  engine::metarel_doubles(place, objects, count);
}
}

} // namespace metarel::monitor
