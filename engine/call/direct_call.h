#pragma once

#include "engine/call/call.h"

#include <cstddef>
#include <vector>

namespace metarel::engine {

/// Ordinary memory, with a margin on each side of a buffer that shows a stray write. It differs
/// from one call to the next, so that a stray read shows too.
class PlainMemory final : public Memory {
public:
  void* place(const Block& block) override;
  void expect(const Block& /*block*/) override {}
  bool is_near(std::size_t zone, const void* address) const override;
  bool is_overrun(std::size_t zone) const;

private:
  struct Zone {
    std::vector<char> storage;
    char* begin = nullptr;
    std::size_t size = 0;
  };
  std::vector<Zone> zones_;
  std::size_t calls_ = 0;
};

/// A function that is linked into this program. Nothing stops one that crashes or hangs.
class DirectCall final : public Invocable {
public:
  /// The signature must outlive it.
  DirectCall(const Signature& signature, Entry entry, Code function)
      : call_(signature, entry, function, memory_) {}

  void call(const Values& arguments, const CallOptions& options, Outcome& outcome) override;

private:
  PlainMemory memory_;
  Call call_;
};

} // namespace metarel::engine
