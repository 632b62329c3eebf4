#pragma once

#include "extractor/signature/draft.h"

namespace metarel::extractor::signature {

/// Walks the declared types beside the trace, which tells one object from an array of them.
class Binder {
public:
  explicit Binder(Draft& draft) : draft_(draft) {}
  void bind_all();

private:
  /// An object to bind.
  struct Site {
    std::string name;
    SourceType type;
    Place place;
    /// The name of the struct that it is a field of.
    std::string record;
    /// It belongs to the caller, who sees what is written to it.
    bool is_shared = false;
    int depth = 0;
  };

  // binder.cpp: values and structs.
  Binding bind(const Site& site);
  Binding bind_value(const Site& site, const SourceType::Block& block);
  Binding bind_record(const Site& site);
  [[nodiscard]] bool is_one_value(const Site& site);
  [[nodiscard]] bool is_result() const { return parameter_ == draft_.prototype.parameters.size(); }
  [[nodiscard]] static Binding binding_for(const Site& site, Binding::Kind kind,
                                           VariableId variable = 0);
  [[nodiscard]] Slot slot_for(const Site& site, Slot::Holder holder, Place place,
                              const SourceType& item) const;
  [[nodiscard]] Direction direction_of(const Slot& slot) const;
  [[nodiscard]] Direction direction_of_value(const Site& site, const Slot& slot) const;
  Binding refuse(const Site& site, std::string cause, const std::string& why,
                 const std::string& setting = "");
  Binding refuse_object(const Site& site);

  // binder_arrays.cpp: pointers and containers.
  Binding bind_pointer(const Site& site);
  Binding bind_returned_pointer(const Site& site);
  Binding bind_untyped(const Site& site, RegionId region);
  [[nodiscard]] std::string likely_length() const;
  Binding bind_container(const Site& site);
  Binding bind_rows(const Site& site, RegionId rows, const SourceType& row);
  VariableId add_array(const Site& site, Slot::Holder holder, RegionId region,
                       const SourceType& item);
  VariableId add_length(const Site& site, const char* suffix, SymbolId symbol);
  std::optional<VariableId> begin_of_range(const Site& site, RegionId end);
  [[nodiscard]] bool is_single(const Site& site, RegionId region, std::size_t size);
  [[nodiscard]] int declared_count_of(const Site& site) const;

  Draft& draft_;
  std::size_t parameter_ = 0;
  /// The types of the structs that are read as one array.
  std::vector<std::string> input_types_;
};

} // namespace metarel::extractor::signature
