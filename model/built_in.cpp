#include "model/built_in.h"

#include "core/error.h"
#include "embedded/default_examples.h"
#include "embedded/default_model.h"
#include "model/features/packing.h"
#include "model/storage/model_json.h"

namespace metarel::model {

Model built_in_model() {
  return Model(std::make_shared<const ModelData>(model_from_image(embedded::default_model())));
}

std::vector<Example> built_in_examples() {
  if (embedded::default_examples().empty()) {
    throw UserError(
        "this build has no built-in corpus. Run scripts/rebuild-model, and build again.");
  }
  return unpack_examples(embedded::default_examples());
}

} // namespace metarel::model
