#include "driver/storage/serialise.h"

#include "core/archive.h"
#include "core/recording.h"
#include "driver/storage/messages.h"
#include "driver/storage/result_cache.h"
#include "monitor/build/watch.h"

namespace metarel::driver {

template <typename T> std::string to_bytes(const T& value) { return archive::written(value); }

template <typename T> T from_bytes(std::string_view bytes) { return archive::read<T>(bytes); }

template std::string to_bytes(const Envelope&);
template Envelope from_bytes<Envelope>(std::string_view);
template std::string to_bytes(const Function&);
template Function from_bytes<Function>(std::string_view);
template std::string to_bytes(const std::vector<Function>&);
template std::vector<Function> from_bytes<std::vector<Function>>(std::string_view);
template std::string to_bytes(const FunctionOutcome&);
template FunctionOutcome from_bytes<FunctionOutcome>(std::string_view);
template std::string to_bytes(const FunctionResult&);
template FunctionResult from_bytes<FunctionResult>(std::string_view);
template std::string to_bytes(const FunctionSubjects&);
template FunctionSubjects from_bytes<FunctionSubjects>(std::string_view);
template std::string to_bytes(const ProgramGraph&);
template ProgramGraph from_bytes<ProgramGraph>(std::string_view);
template std::string to_bytes(const Recording&);
template std::string to_bytes(const std::optional<monitor::Watch>&);
template std::optional<monitor::Watch> from_bytes<std::optional<monitor::Watch>>(std::string_view);
template std::string to_bytes(const ResultCache::Entry&);
template ResultCache::Entry from_bytes<ResultCache::Entry>(std::string_view);

} // namespace metarel::driver
