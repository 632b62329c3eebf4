#include "extractor/signature/randomness.h"

#include "core/text.h"
#include "extractor/signature/helpers.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

namespace metarel::extractor::signature {
namespace {

constexpr std::size_t most_searched_helpers = 256;
constexpr std::size_t assumed_samples = 256;

bool names_a_generator(llvm::StringRef name) {
  const std::string lower = name.lower();
  return llvm::any_of(
      std::array{"rand", "rng", "xorshift", "xoshiro", "xoroshiro", "pcg", "lcg", "splitmix"},
      [&](const char* stem) { return llvm::StringRef(lower).contains(stem); });
}

bool is_seed(VariableId id, const Draft& draft) {
  const Variable& variable = draft[id];
  if (!variable.is_read() || is_floating(variable.type) || size_of(variable.type) < 2 ||
      !variable.rows.is_fixed() || variable.implicit ||
      draft.override_of(variable.name) != nullptr ||
      (variable.role != Role::data && variable.role != Role::window &&
       variable.role != Role::mode)) {
    return false;
  }
  const llvm::StringRef name = variable.name;
  const llvm::StringRef field = name.substr(name.rfind('.') + 1);
  if (has_word(field, "seed iseed idum xsubi")) {
    return true;
  }
  // A signed field of a generator is rather an index or a flag.
  const SourceType& type = draft.prototype.parameters[draft.slots[id].parameter].type;
  const SourceType held = type.is(SourceType::Kind::pointer) ? type.element() : type;
  return !draft.slots[id].is_const && !is_signed(variable.type) && size_of(variable.type) >= 4 &&
         type.is(SourceType::Kind::pointer) &&
         (has_word(name, "rng prng") ||
          (held.is(SourceType::Kind::record) && names_a_generator(held.bare_spelling())));
}

bool is_library_generator(const llvm::Function& function) {
  return function.isDeclaration() &&
         (is_in_list(function.getName(), "rand random drand48 lrand48 mrand48 arc4random "
                                         "arc4random_uniform") ||
          function.getName().starts_with("_ZNSt13random_device"));
}

/// An engine of `<random>`, or a generator of the user's with its state in a global variable.
bool is_own_generator(const llvm::Function& function) {
  const llvm::StringRef name = function.getName();
  return (name.starts_with("_ZNSt") && name.contains("_engineI")) ||
         ((names_a_generator(name) || name.contains_insensitive("uniform")) &&
          llvm::any_of(llvm::instructions(function), [](const llvm::Instruction& step) {
            return llvm::any_of(step.operands(), [](const llvm::Value* operand) {
              const auto* global =
                  llvm::dyn_cast<llvm::GlobalVariable>(llvm::getUnderlyingObject(operand));
              return global != nullptr && !global->isConstant();
            });
          }));
}

bool is_clock(const llvm::Function& function) {
  return is_in_list(function.getName(), "time clock gettimeofday");
}

} // namespace

SignatureOverrides with_seeds(const Draft& draft) {
  SignatureOverrides all = draft.overrides;
  bool reads_data = false;
  bool writes_data = false;
  for (const VariableId id : draft.ids()) {
    const Variable& variable = draft[id];
    const Slot& slot = draft.slots[id];
    if (slot.is_dropped || slot.same_as) {
      continue;
    }
    if (!is_seed(id, draft)) {
      reads_data = reads_data || (variable.role == Role::data && variable.is_read());
      writes_data = writes_data || (variable.role == Role::data && variable.is_written());
      continue;
    }
    ParameterOverride& seed = all.parameters.emplace_back(variable.name, "", Role::seed);
    if (slot.holder == Slot::Holder::pointer && variable.shape == Shape::array &&
        variable.rows == Extent::fixed(1)) {
      // As `erand48` and `rand_r` take it.
      seed.length = variable.type == NumberType::uint16 ? "3" : "1";
    }
  }
  // For a generator itself, the state is the data.
  return reads_data && writes_data ? all : draft.overrides;
}

void find_randomness(const llvm::Function& code, Function& function) {
  const auto reached =
      with_helpers(code, most_searched_helpers, [](const llvm::Function&) { return true; });
  const auto reaches = [&](bool (*test)(const llvm::Function&)) {
    return llvm::any_of(llvm::make_pointee_range(reached), test);
  };
  const std::vector<Variable>& variables = function.signature.variables;
  Chance& chance = function.signature.chance;
  chance.reseeds = reaches(is_library_generator);
  if (chance.reseeds || reaches(is_own_generator)) {
    function.generator = reaches(is_clock) ? Generator::timed : Generator::some;
  } else if (std::ranges::count(variables, Role::seed, &Variable::role) == 0) {
    return;
  }
  chance.samples = assumed_samples;
  for (const VariableId id : function.signature.data_inputs()) {
    if (!is_floating(variables[id].type) &&
        has_word(variables[id].name, "n num count samples nsamples points trials draws paths runs "
                                     "iter iters iterations steps")) {
      chance.counts.push_back(id);
    }
  }
}

} // namespace metarel::extractor::signature
