// A step of the build. Usage: metarel_model_image MODEL IMAGE

#include "core/error.h"
#include "core/files.h"
#include "model/storage/model_json.h"

#include <iostream>

int main(int count, char** arguments) {
  using namespace metarel;
  if (count != 3) {
    std::cerr << "usage: metarel_model_image MODEL IMAGE\n";
    return 2;
  }
  model::ModelData model;
  try {
    model = model::model_from_json(read_file(arguments[1]), arguments[1]);
  } catch (const UserError& error) {
    // A new model can only be trained by a program that builds without one.
    std::cerr << "warning: no model is embedded; run scripts/rebuild-model. " << error.what()
              << '\n';
  }
  write_file(arguments[2], model::model_to_image(model));
  return 0;
}
