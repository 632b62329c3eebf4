#include "core/files.h"
#include "extractor/graph/build_graph.h"
#include "model/built_in.h"
#include "model/corpus/corpus_folder.h"
#include "model/features/packing.h"
#include "model/model_file.h"
#include "model/storage/model_data.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/shell.h"

#include <gtest/gtest.h>

#include <set>

namespace metarel::model {
namespace {

using namespace metarel::testing;

constexpr std::string_view remedy = "the default model is out of date: run scripts/rebuild-model";

TEST(BuiltInModel, IsTheCommittedFileAndHasTheExtractorsGraphVersion) {
  ASSERT_EQ(built_in_model().data().graph_version, extractor::graph_version) << remedy;
  const std::filesystem::path file = METAREL_SOURCE_DIR "/model/default-model.json";
  EXPECT_EQ(built_in_model().fingerprint(),
            load_model(file, extractor::graph_version).fingerprint());
  EXPECT_LT(file_size(file), 5'000'000);
}

TEST(BuiltInModel, WasTrainedOnTodaysWrittenAndGeneratedFunctions) {
  const ScratchFolder generated;
  const ShellResult run = run_shell(
      "python3 -B -m datasets.generator -o " + shell_word(generated.path()), METAREL_SOURCE_DIR);
  ASSERT_EQ(run.exit_code, 0) << run.errors;
  const std::vector<std::filesystem::path> folders = {METAREL_SOURCE_DIR "/datasets/written",
                                                      generated.path() / "generated",
                                                      generated.path() / "variants"};
  EXPECT_EQ(built_in_model().data().corpus_hash, hash_corpora(folders)) << remedy;
}

TEST(BuiltInModel, WasLabelledWithTodaysCatalogue) {
  const ShellResult run = run_shell(
      "grep '^[a-z]' laws/notation/catalogue.txt | cut -d '|' -f 1,2 | tr -d ' ' | sha256sum",
      METAREL_SOURCE_DIR);
  EXPECT_EQ(run.output, read_file(METAREL_SOURCE_DIR "/model/default-catalogue.sha256")) << remedy;
}

TEST(BuiltInModel, WasTrainedOnTodaysProductionStyles) {
  const ShellResult run =
      run_shell("cat datasets/generator/production/*.toml | sha256sum", METAREL_SOURCE_DIR);
  EXPECT_EQ(run.output, read_file(METAREL_SOURCE_DIR "/model/default-styles.sha256")) << remedy;
}

TEST(BuiltInModel, HasAllThreeOpinionsAndComesWithItsExamples) {
  const Model model = built_in_model();
  const std::vector<Example> examples = built_in_examples();
  EXPECT_LT(examples.size(), model.data().rows) << "those of the libraries are not kept";
  std::set<std::pair<std::string, std::string>> functions;
  for (const Example& example : examples) {
    functions.emplace(example.file, example.subject.function);
  }
  EXPECT_GE(functions.size(), 2000);

  Subject subject = unpacked(examples.front());
  subject.function = "arithmetic_mean";
  const Prediction prediction = model.predict(subject).of("additive.shifts");
  EXPECT_TRUE(prediction.probability && prediction.intent && prediction.text);
}

TEST(BuiltInModel, TellsAPlainNameFromAQualifiedOne) {
  const Model model = built_in_model();
  const auto text_on = [&](const std::string& name, const std::string& relation) {
    const Subject subject{
        .outline = {.target_arrays = 1}, .function = name, .on = {"x"}, .of = "return"};
    return model.predict(subject).of(relation).text.value();
  };
  EXPECT_GT(text_on("computeMean", "permutative.same"), 0.9);
  EXPECT_LT(text_on("trailingMean", "permutative.same"), 0.7);
  EXPECT_GT(text_on("variance_f32", "additive.same"), 0.8);
  EXPECT_LT(text_on("norm_f32", "additive.same"), 0.2);
}

} // namespace
} // namespace metarel::model
