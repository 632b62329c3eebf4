#include "core/files.h"
#include "model/corpus/corpus_folder.h"
#include "model/features/packing.h"
#include "model/storage/model_data.h"
#include "model/storage/model_json.h"
#include "model/training.h"
#include "tests/model/refusal.h"
#include "tests/model/toy_corpus.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

namespace metarel::model {
namespace {

using namespace metarel::testing;
using ::testing::AllOf;
using ::testing::HasSubstr;

class ModelFile : public ::testing::Test {
protected:
  ModelFile() { save_model(path, model); }

  std::string refusal_of_text(const std::string& text) {
    return refusal_of([&] { return load_model(scratch.write("changed.json", text), 3); });
  }

  std::string refusal_after(const std::string& before, const std::string& after) {
    std::string text = read_file(path);
    return refusal_of_text(text.replace(text.find(before), before.size(), after));
  }

  ScratchFolder scratch;
  std::filesystem::path path = scratch.path() / "my modèl.json";
  Model model = train(toy_corpus(24), {.graph_version = 3, .corpus_hash = 77}).model;
};

TEST_F(ModelFile, ReadsBackAsItWasFromAFileAndFromAnImage) {
  const Subject subject = toy_example(99, true, false).subject;
  const std::string image = model_to_image(model.data());
  for (const Model& copy :
       {load_model(path, 3), Model(std::make_shared<ModelData>(model_from_image(image)))}) {
    EXPECT_EQ(checksum_of(copy.data()), model.fingerprint());
    EXPECT_EQ(copy.data().corpus_hash, 77);
    EXPECT_EQ(copy.predict(subject).of("is.odd").probability,
              model.predict(subject).of("is.odd").probability);
  }
}

TEST_F(ModelFile, IsRefusedWhenDamaged) {
  const std::string text = read_file(path);
  for (const std::string& damaged :
       {text.substr(0, text.size() / 2), std::string(), std::string("[1]"),
        std::string(R"({"format": 1})"), std::string(100'000, '[')}) {
    EXPECT_THAT(refusal_of_text(damaged),
                AllOf(HasSubstr("changed.json is damaged"), HasSubstr("metarel train")));
  }
  EXPECT_THAT(refusal_after(R"("rows": 24)", R"("rows": 25)"), HasSubstr("checksum"));
  EXPECT_THAT(refusal_after(R"("biases")", R"("other")"), HasSubstr("biases"));
  EXPECT_THAT(refusal_after(R"("weights": ")", R"("weights": "AAAA)"), HasSubstr("damaged"));
  EXPECT_THAT(refusal_after(R"("cost": )", R"("cost": [], "was": )"), HasSubstr("damaged"));
}

TEST_F(ModelFile, IsRefusedWhenFromAnotherRelease) {
  EXPECT_THAT(refusal_after(R"("format": 2)", R"("format": 4)"), HasSubstr("newer release"));
  EXPECT_THAT(refusal_of([&] { return load_model(path, 2); }), HasSubstr("newer release"));
  save_model(path, train(toy_corpus(24), {.graph_version = 1}).model, {});
  EXPECT_THAT(refusal_of([&] { return load_model(path, 3); }), HasSubstr("-o NEW_MODEL"));
}

TEST_F(ModelFile, KeepsItsCorpusForALaterRelease) {
  scratch.write("corpus/labels.csv", "function,is.odd\n");
  scratch.write("corpus/deep/one.c", "int f; /* \xff */");
  scratch.write("corpus/notes.txt", "not kept");
  EXPECT_THAT(refusal_of([&] { return restore_corpora(path, scratch.path()); }),
              HasSubstr("does not keep"));
  save_model(path, model, std::vector{keep_corpus(scratch.path() / "corpus")});
  const auto folders = restore_corpora(path, scratch.path() / "restored");
  EXPECT_EQ(corpus_files(folders.at(0)),
            (std::vector<std::filesystem::path>{"deep/one.c", "labels.csv"}));
  EXPECT_EQ(hash_corpora(folders), hash_corpora(std::vector{scratch.path() / "corpus"}));
}

TEST_F(ModelFile, RestoresNothingOutsideItsFolder) {
  save_model(path, model, std::vector<KeptCorpus>{{{{"../../outside.c", ""}}}});
  EXPECT_THAT(refusal_of([&] { return restore_corpora(path, scratch.path() / "restored"); }),
              HasSubstr("outside its corpus"));
}

TEST(Base64, MatchesTheStandardsExamples) {
  for (const auto& [bytes, text] :
       {std::pair{"", ""}, {"f", "Zg=="}, {"fo", "Zm8="}, {"foobar", "Zm9vYmFy"}}) {
    const std::string json = model_to_json({}, std::vector<KeptCorpus>{{{{"a.c", bytes}}}});
    EXPECT_THAT(json, HasSubstr(fmt::format(R"("content": "{}")", text)));
    EXPECT_EQ(corpora_from_json(json, "model.json").at(0).files.at(0).content, bytes);
  }
}

TEST(ExamplePack, TrainsTheSameModelAndNoticesDamage) {
  const std::vector<Example> examples = toy_corpus(24);
  std::string bytes = pack_examples(examples);
  EXPECT_EQ(train(unpack_examples(bytes), {}).model.fingerprint(),
            train(examples, {}).model.fingerprint());
  ++bytes[bytes.size() / 2];
  EXPECT_THAT(refusal_of([&] { return unpack_examples(bytes); }), HasSubstr("damaged"));
}

} // namespace
} // namespace metarel::model
