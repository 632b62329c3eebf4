#include "runner/guard/stand_ins.h"

#include "engine/call/call.h"
#include "runner/guard/clocks.h"
#include "runner/guard/guarded_call.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <unordered_map>
#include <utility>

namespace metarel::runner {
namespace {

constexpr std::size_t usual_alignment = alignof(std::max_align_t);

bool is_argument(const void* block) {
  return reinterpret_cast<std::uintptr_t>(block) - address_map::buffers <
         address_map::buffer_count * address_map::zone_size;
}

/// Frees what the user's code allocated, on either heap. The storage of an argument is left alone.
void release_block(void* block) {
  if (Heap::holds(block)) {
    if (!call_state.heap.release(block)) {
      stop_call({Ending::crashed, "frees memory twice, or writes outside what it allocated"});
    }
  } else if (reinterpret_cast<std::uintptr_t>(block) - address_map::stack_top +
                 address_map::stack_size <
             address_map::stack_size) {
    stop_call({Ending::crashed, "frees a local variable"});
  } else if (!is_argument(block)) {
    std::free(block);
  }
}

bool is_expected(std::size_t size, std::size_t alignment) {
  const auto address = reinterpret_cast<std::uintptr_t>(call_state.expected.data());
  // A table is aligned only for the pointers in it.
  return address != 0 && size == call_state.expected.size() &&
         (alignment <= usual_alignment || address % alignment == 0);
}

void* user_aligned_alloc(std::size_t alignment, std::size_t size) {
  if (is_expected(size, alignment)) {
    return std::exchange(call_state.expected, {}).data();
  }
  return std::has_single_bit(alignment)
             ? call_state.heap.allocate(size, std::max(alignment, usual_alignment))
             : nullptr;
}

void* user_malloc(std::size_t size) { return user_aligned_alloc(usual_alignment, size); }

void* user_calloc(std::size_t count, std::size_t each) {
  std::size_t size = 0;
  void* const block = __builtin_mul_overflow(count, each, &size) ? nullptr : user_malloc(size);
  if (block != nullptr) {
    address_map::zero(static_cast<std::byte*>(block), size);
  }
  return block;
}

char* user_strndup(const char* text, std::size_t most) {
  const std::size_t length = strnlen(text, most);
  count_steps(length / 64);
  auto* const copy = static_cast<char*>(user_malloc(length + 1));
  if (copy != nullptr) {
    *std::copy_n(text, length, copy) = 0;
  }
  return copy;
}

char* user_strdup(const char* text) { return user_strndup(text, Heap::capacity); }

int user_posix_memalign(void** block, std::size_t alignment, std::size_t size) {
  *block = user_aligned_alloc(alignment, size);
  return *block == nullptr ? ENOMEM : 0;
}

void* user_realloc(void* block, std::size_t size) {
  std::size_t held = 0;
  if (is_argument(block)) {
    const auto address = reinterpret_cast<std::uintptr_t>(block);
    const Bounds& bounds =
        call_state.bounds[(address - address_map::buffers) >> address_map::zone_bits];
    held = bounds.begin + bounds.size - address;
  } else if (Heap::holds(block)) {
    held = call_state.heap.room_at(reinterpret_cast<std::uintptr_t>(block)).value_or(0);
  } else if (block != nullptr) {
    return std::realloc(block, size);
  }
  void* const moved = user_malloc(size);
  if (moved != nullptr && block != nullptr) {
    std::memcpy(moved, block, std::min(held, size));
    release_block(block);
  }
  return moved;
}

void* user_reallocarray(void* block, std::size_t count, std::size_t each) {
  std::size_t size = 0;
  return __builtin_mul_overflow(count, each, &size) ? nullptr : user_realloc(block, size);
}

void* user_aligned_new_or_null(std::size_t size, std::size_t alignment) {
  return call_state.shares_heap && !is_expected(size, alignment)
             ? std::aligned_alloc(alignment, (size + alignment) & -alignment)
             : user_aligned_alloc(alignment, size);
}

void* user_new_or_null(std::size_t size) { return user_aligned_new_or_null(size, usual_alignment); }

void* user_aligned_new(std::size_t size, std::size_t alignment) {
  void* const block = size > Heap::capacity ? nullptr : user_aligned_new_or_null(size, alignment);
  if (block == nullptr) {
    throw std::bad_alloc();
  }
  return block;
}

void* user_new(std::size_t size) { return user_aligned_new(size, usual_alignment); }

void* user_private_new(std::size_t size) {
  void* const block = user_malloc(size);
  if (block == nullptr) {
    throw std::bad_alloc();
  }
  return block;
}

[[noreturn]] void user_abort() { stop_call({Ending::aborted, "aborts"}); }
[[noreturn]] void user_exit() { stop_call({Ending::exited, "calls exit"}); }
[[noreturn]] void user_terminate() { stop_call({Ending::aborted, "calls std::terminate"}); }
[[noreturn]] void user_fork() { stop_call({Ending::denied, "tries to start a process"}); }
[[noreturn]] void user_thread() { stop_call({Ending::denied, "tries to start a thread"}); }

[[noreturn]] void user_assert_fail(const char* condition) {
  std::snprintf(call_state.text.data(), call_state.text.size(), "fails the assertion %.200s",
                condition);
  stop_call({Ending::aborted, call_state.text.data()});
}

/// Newlib's form.
[[noreturn]] void user_assert_func(const char* /*file*/, int /*line*/, const char* /*function*/,
                                   const char* condition) {
  user_assert_fail(condition);
}

char* user_getenv(const char* name) {
  call_state.read_surroundings = true;
  return std::getenv(name);
}

/// The library's own would hand a block of the user's heap to its `realloc`.
ssize_t user_getdelim(char** line, std::size_t* room, int delimiter, std::FILE* file) {
  std::size_t length = 0;
  for (int letter = 0; (letter = std::getc(file)) != EOF;) {
    if (*line == nullptr || length + 2 > *room) {
      constexpr std::size_t least_room = 120;
      const std::size_t wanted = std::max(2 * (length + 1), least_room);
      void* const grown = user_realloc(*line, wanted);
      if (grown == nullptr) {
        errno = ENOMEM;
        return -1;
      }
      *line = static_cast<char*>(grown);
      *room = wanted;
    }
    (*line)[length++] = static_cast<char>(letter);
    (*line)[length] = 0;
    if (letter == static_cast<unsigned char>(delimiter)) {
      break;
    }
  }
  count_steps(length / 64);
  return length == 0 ? -1 : static_cast<ssize_t>(length);
}

ssize_t user_getline(char** line, std::size_t* room, std::FILE* file) {
  return user_getdelim(line, room, '\n', file);
}

/// For what takes its randomness from the system. It follows the seed that each call is given.
std::uint32_t seeded_word() { return static_cast<std::uint32_t>(mrand48()); }
std::uint32_t seeded_below(std::uint32_t count) {
  return static_cast<std::uint32_t>(drand48() * count);
}

int do_nothing() { return 0; }
int give_one() { return 1; }

double seconds_now() { return static_cast<double>(clocks::nanoseconds()) * 1e-9; }

/// What `__builtin_cpu_supports` reads: a vendor, a type, a subtype, and then a bit for each
/// feature. Only those of every x86-64 are set, so that results do not depend on the machine.
constexpr std::array<unsigned, 4> baseline_processor{0, 0, 0, 0b11011};
constexpr std::array<unsigned, 4> no_further_features{};

/// The runtime of g++ 12 lacks this conversion. Its result travels as a `_Float16` does.
template <class Wider> auto narrow_to_bfloat(Wider number) {
  __extension__ using Half = _Float16;
  const auto rounded = static_cast<float>(round_to(NumberType::bfloat16, number));
  return std::bit_cast<Half>(
      static_cast<std::uint16_t>(std::bit_cast<std::uint32_t>(rounded) >> 16U));
}

// The library's guards would remember an initialisation that a stopped call left unfinished.
int user_guard_acquire(const char* guard) { return *guard == 0 ? 1 : 0; }
void user_guard_release(char* guard) { *guard = 1; }

int user_close(int descriptor) { return close(descriptor == call_state.channel ? -1 : descriptor); }

ssize_t user_write(int descriptor, const void* bytes, std::size_t size) {
  return write(descriptor == call_state.channel ? -1 : descriptor, bytes, size);
}

// For calls that were compiled with another `long double` than `Number`.
__extension__ using Quad = __float128;
Quad load_number(const Number* number) { return static_cast<Quad>(*number); }
void store_number(Number* number, Quad value) { *number = static_cast<Number>(value); }

std::unordered_map<std::string_view, void*> all_stand_ins() {
  std::unordered_map<std::string_view, void*> table;
  // A stand-in may ignore trailing arguments, as the calling convention allows.
  const auto add = [&](auto* function, std::initializer_list<std::string_view> symbols) {
    for (const std::string_view symbol : symbols) {
      table.emplace(symbol, const_cast<void*>(reinterpret_cast<const void*>(function)));
    }
  };
  add(user_malloc, {"malloc"});
  add(user_calloc, {"calloc"});
  add(user_strdup, {"strdup"});
  add(user_strndup, {"strndup"});
  add(user_realloc, {"realloc"});
  add(user_reallocarray, {"reallocarray"});
  add(user_aligned_alloc, {"aligned_alloc", "memalign"});
  add(user_posix_memalign, {"posix_memalign"});
  add(user_new, {"_Znwm", "_Znam"});
  add(user_private_new, {private_new});
  add(user_new_or_null, {"_ZnwmRKSt9nothrow_t", "_ZnamRKSt9nothrow_t"});
  add(user_aligned_new, {"_ZnwmSt11align_val_t", "_ZnamSt11align_val_t"});
  add(user_aligned_new_or_null,
      {"_ZnwmSt11align_val_tRKSt9nothrow_t", "_ZnamSt11align_val_tRKSt9nothrow_t"});
  add(release_block, {"free", "_ZdlPv", "_ZdaPv", "_ZdlPvm", "_ZdaPvm", "_ZdlPvRKSt9nothrow_t",
                      "_ZdaPvRKSt9nothrow_t", "_ZdlPvSt11align_val_t", "_ZdaPvSt11align_val_t",
                      "_ZdlPvmSt11align_val_t", "_ZdaPvmSt11align_val_t"});
  add(user_abort, {"abort"});
  add(user_assert_fail, {"__assert_fail"});
  add(user_assert_func, {"__assert_func"});
  add(user_terminate, {"_ZSt9terminatev"});
  add(user_exit, {"exit", "_exit", "_Exit", "quick_exit", "pthread_exit", "thrd_exit"});
  add(user_fork, {"fork", "vfork", "system", "popen", "posix_spawn", "posix_spawnp", "daemon"});
  add(user_thread, {"pthread_create", "thrd_create",
                    "_ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateESt14default_"
                    "deleteIS1_EEPFvvE"});
  add(do_nothing, {"atexit", "at_quick_exit", "on_exit", "__cxa_atexit", "__cxa_thread_atexit",
                   "__cxa_guard_abort", "pthread_atfork"});
  add(user_guard_acquire, {"__cxa_guard_acquire"});
  add(user_guard_release, {"__cxa_guard_release"});
  add(clocks::time, {"time"});
  add(clocks::clock, {"clock"});
  add(clocks::clock_gettime, {"clock_gettime"});
  add(clocks::timespec_get, {"timespec_get"});
  add(clocks::gettimeofday, {"gettimeofday"});
  add(clocks::nanoseconds,
      {"_ZNSt6chrono3_V212system_clock3nowEv", "_ZNSt6chrono3_V212steady_clock3nowEv"});
  add(seeded_word, {"arc4random", "_ZNSt13random_device9_M_getvalEv"});
  add(seeded_below, {"arc4random_uniform"});
  add(do_nothing,
      {"_ZNSt13random_device7_M_initERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE",
       "_ZNSt13random_device7_M_finiEv"});
  add(user_getenv, {"getenv", "secure_getenv"});
  add(user_getdelim, {"getdelim", "__getdelim"});
  add(user_getline, {"getline"});
  add(user_close, {"close"});
  add(user_write, {"write"});
  add(&baseline_processor, {"__cpu_model"});
  add(&no_further_features, {"__cpu_features2"});
  add(do_nothing, {"__cpu_indicator_init"});
  add(narrow_to_bfloat<float>, {"__truncsfbf2"});
  add(narrow_to_bfloat<double>, {"__truncdfbf2"});
  // OpenMP's functions, as on one thread.
  add(give_one, {"omp_get_num_threads", "omp_get_max_threads", "omp_get_num_procs",
                 "omp_get_thread_limit", "omp_test_lock"});
  add(do_nothing, {"omp_get_thread_num", "omp_in_parallel", "omp_get_level", "omp_get_dynamic",
                   "omp_set_num_threads", "omp_set_dynamic", "omp_set_nested", "omp_set_schedule",
                   "omp_set_max_active_levels", "omp_init_lock", "omp_destroy_lock", "omp_set_lock",
                   "omp_unset_lock"});
  add(seconds_now, {"omp_get_wtime"});
  add(engine::metarel_argument, {"metarel_argument"});
  add(engine::metarel_part, {"metarel_part"});
  add(engine::metarel_inside, {"metarel_inside"});
  add(engine::metarel_fills, {"metarel_fills"});
  add(engine::metarel_destroys, {"metarel_destroys"});
  add(engine::metarel_count, {"metarel_count"});
  add(engine::metarel_address, {"metarel_address"});
  add(engine::metarel_expect, {"metarel_expect"});
  add(engine::metarel_numbers, {"metarel_numbers"});
  add(engine::metarel_floats, {"metarel_floats"});
  add(engine::metarel_doubles, {"metarel_doubles"});
  add(load_number, {"metarel_load"});
  add(store_number, {"metarel_store"});
  return table;
}

} // namespace

void* stand_in_for(std::string_view symbol) {
  static const std::unordered_map<std::string_view, void*> table = all_stand_ins();
  const auto found = table.find(symbol);
  return found == table.end() ? nullptr : found->second;
}

} // namespace metarel::runner
