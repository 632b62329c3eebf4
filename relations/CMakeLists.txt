metarel_library(relations
  catalogue.cpp compose.cpp describe.cpp parser.cpp printer.cpp syntax.cpp
  binding/bind.cpp binding/binder.cpp binding/fit.cpp binding/targets.cpp
  checking/budget.cpp checking/caller.cpp checking/evaluator.cpp checking/gap.cpp checking/judge.cpp
  checking/pair_stream.cpp checking/shrink.cpp checking/trial.cpp checking/verdict.cpp
  inputs/arguments.cpp inputs/input_maker.cpp inputs/numbers.cpp
  survey/outputs.cpp survey/prober.cpp survey/sizes.cpp survey/survey.cpp survey/values.cpp
  survey/wording.cpp)
metarel_embed(metarel_relations catalogue catalogue.txt)
target_link_libraries(metarel_relations PUBLIC metarel_core)
target_precompile_headers(metarel_relations PRIVATE
  <fmt/format.h> <algorithm> <cmath> <functional> <map> <optional> <span> <vector>)
