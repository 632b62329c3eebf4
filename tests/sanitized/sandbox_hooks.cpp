// Lets the sanitizers' runtimes work within the runner's sandbox, whose filter stays as it is.

extern "C" {

/// A stopped call leaves by a jump, and would leave its frames' red zones on the stack. With this
/// option, frames lie elsewhere.
const char* __asan_default_options() { return "detect_stack_use_after_return=1"; }

/// The runtime's own would clear the stack that `sigaltstack` names, and the filter ignores that
/// call.
void __asan_handle_no_return() {}

/// The runtime's own tests a vtable's address with a pipe, which the filter refuses.
void __ubsan_handle_dynamic_type_cache_miss_abort() {}
}
