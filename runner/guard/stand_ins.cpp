#include "runner/guard/stand_ins.h"

#include "runner/guard/clocks.h"
#include "runner/guard/guarded_call.h"

#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <unordered_map>

namespace metarel::runner {
namespace {

constexpr std::size_t usual_alignment = alignof(std::max_align_t);

bool is_argument(const void* block) {
  return reinterpret_cast<std::uintptr_t>(block) - address_map::buffers <
         address_map::buffer_count * address_map::zone_size;
}

void* user_aligned_alloc(std::size_t alignment, std::size_t size) {
  return std::has_single_bit(alignment)
             ? call_state.heap.allocate(size, std::max(alignment, usual_alignment))
             : nullptr;
}

void* user_malloc(std::size_t size) { return call_state.heap.allocate(size); }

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

void* user_aligned_new_or_null(std::size_t size, std::size_t alignment) {
  return call_state.shares_heap ? std::aligned_alloc(alignment, (size + alignment) & -alignment)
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

int do_nothing() { return 0; }

// The library's guards would remember an initialisation that a stopped call left unfinished.
int user_guard_acquire(const char* guard) { return *guard == 0 ? 1 : 0; }
void user_guard_release(char* guard) { *guard = 1; }

int user_close(int descriptor) { return close(descriptor == call_state.channel ? -1 : descriptor); }

ssize_t user_write(int descriptor, const void* bytes, std::size_t size) {
  return write(descriptor == call_state.channel ? -1 : descriptor, bytes, size);
}

std::unordered_map<std::string_view, void*> all_stand_ins() {
  std::unordered_map<std::string_view, void*> table;
  // A stand-in may ignore trailing arguments, as the calling convention allows.
  const auto add = [&](auto* function, std::initializer_list<std::string_view> symbols) {
    for (const std::string_view symbol : symbols) {
      table.emplace(symbol, reinterpret_cast<void*>(function));
    }
  };
  add(user_malloc, {"malloc"});
  add(user_calloc, {"calloc"});
  add(user_strdup, {"strdup"});
  add(user_strndup, {"strndup"});
  add(user_realloc, {"realloc"});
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
  add(user_getenv, {"getenv", "secure_getenv"});
  add(user_getdelim, {"getdelim", "__getdelim"});
  add(user_getline, {"getline"});
  add(user_close, {"close"});
  add(user_write, {"write"});
  return table;
}

} // namespace

void* stand_in_for(std::string_view symbol) {
  static const std::unordered_map<std::string_view, void*> table = all_stand_ins();
  const auto found = table.find(symbol);
  return found == table.end() ? nullptr : found->second;
}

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

} // namespace metarel::runner
