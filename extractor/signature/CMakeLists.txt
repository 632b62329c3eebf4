target_sources(metarel_extractor PRIVATE
  binder.cpp binder_arrays.cpp block_order.cpp bounds.cpp bounds_search.cpp extents_declared.cpp
  declared_sizes.cpp domains.cpp draft.cpp
  extents.cpp extents_indices.cpp extents_lengths.cpp footprint.cpp infer.cpp integer_uses.cpp
  name_hints.cpp obstacles.cpp output_roles.cpp overrides.cpp polynomial.cpp prototype.cpp
  source_type.cpp trace.cpp tracer.cpp tracer_calls.cpp tracer_choices.cpp tracer_library.cpp
  tracer_memory.cpp tracer_values.cpp usage.cpp)
