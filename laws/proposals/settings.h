#pragma once

#include "core/function.h"
#include "core/law.h"
#include "laws/proposals/templates.h"

#include <vector>

namespace metarel::laws {

/// A part of a function's domain in which a law is tried.
struct Setting {
  std::vector<Premise> premises;
  std::vector<Claim> given;
  /// The function may well be meant for no other inputs, so a law that holds here is kept.
  bool is_innocent = true;
  /// It has only what the names of the inputs say.
  bool is_named = false;

  [[nodiscard]] Law applied_to(Law law) const;
};

/// The settings of one function.
class Settings {
public:
  Settings(const Templates& templates, const Function& function);

  /// From the widest on: all of the domain, what the inputs' names say, and what the notes ask for.
  [[nodiscard]] std::vector<Setting> for_law(const Template& from, const Law& law) const;
  /// What the inputs' names say.
  [[nodiscard]] const Setting& named() const { return named_; }

private:
  const Signature& signature_;
  Setting named_;
};

} // namespace metarel::laws
