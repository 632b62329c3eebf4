#include "model/corpus/label_table.h"
#include "tests/model/refusal.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

namespace metarel::model {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

LabelTable table_from(std::string_view text) {
  return parse_labels(text, "labels.csv",
                      std::vector<std::string>{"additive.same", "negative.same"});
}

std::string refusal_of_table(std::string_view text) {
  return metarel::testing::refusal_of([&] { return table_from(text); });
}

TEST(LabelTable, OpensAsSpreadsheetsSaveIt) {
  std::string utf16 = "\xff\xfe";
  for (const char letter :
       std::string("function\tadditive.same\tnegative.same\r\nmean\t0\t\r\nvar\t1\t1")) {
    utf16 += {letter, '\0'};
  }
  for (const std::string& text : std::vector<std::string>{
           "function,additive.same,negative.same\nmean,0,\nvar,1,1\n",
           ("\xef\xbb\xbf\"Function\";\"ADDITIVE.Same\";\"Negative.same\"\r\nmean;No;\r\nvar;YES;"
            "yes\r\n"),
           "sep=;\nfunction;additive.same;negative.same;;\n;;;;\nmean;FALSE;;;\n\nvar; True ;1;;",
           ("\"My labels, by "
            "name\"\t\t\r\r\"Name\"\t\"additive.same\"\tnegative.same\rmean\t0\rvar\t1\t1\r"),
           "function;additive.same;negative.same\nmean;0E+00;NA\nvar;1,00;1.0\n",
           "Labels,,,\n,,,\n,function,additive.same,negative.same\n,mean,0,\n,var,1,1\n", utf16}) {
    const LabelTable table = table_from(text);
    ASSERT_EQ(table.rows.size(), 2) << text;
    EXPECT_EQ(table.rows[0].function, "mean");
    EXPECT_EQ(table.rows[0].labels, (Labels{{"additive.same", false}}));
    EXPECT_EQ(table.rows[1].labels, (Labels{{"additive.same", true}, {"negative.same", true}}));
    EXPECT_TRUE(table.warnings.empty());
  }
}

TEST(LabelTable, ReadsMarkedUtf16AndLatin1AndRefusesOtherEncodings) {
  using namespace std::string_literals;
  const auto widened = [](std::string mark, const std::string& before, const std::string& after) {
    for (const char letter : "Donn\351es\nfunction,additive.same\nmean,1\n"s) {
      mark.append(before).append(1, letter).append(after);
    }
    return mark;
  };
  for (const std::string& text : {widened("", "", ""), widened("\xfe\xff", "\0"s, ""),
                                  widened("\xff\xfe", "", "\0"s) + "\n"}) {
    EXPECT_EQ(table_from(text).rows.at(0).function, "mean");
  }
  for (const std::string& text :
       {widened("", "", "\0"s), widened("", "\0"s, ""), widened("\xff\xfe\0\0"s, "", "\0\0\0"s),
        widened("\xff\xfe\0\xd8"s, "", "\0"s)}) {
    EXPECT_THAT(refusal_of_table(text), HasSubstr("labels.csv is in an encoding that metarel"));
  }
}

TEST(LabelTable, KnowsThePublishedHeadings) {
  EXPECT_THAT(table_from("Method_Name,MR_ADD,MR_EXC\nsum,1,0").relations,
              ElementsAre("additive.rises", "exclusive.falls"));
}

TEST(LabelTable, ReadsBackWhatItWritesAndWritesNoFormula) {
  const LabelRow row{
      "=max<int, \"a\">",        "-dir/é;.c", {"x", "p.y"}, "return", "'@group", "+f",
      {{"negative.same", false}}};
  const std::string text =
      format_labels({.relations = {"additive.same", "negative.same"}, .rows = {row}});
  EXPECT_THAT(text, AllOf(HasSubstr("\"'=max"), HasSubstr("'-dir"), HasSubstr(",'+f")));
  const LabelRow read = table_from(text).rows.at(0);
  EXPECT_EQ(
      std::tie(read.function, read.file, read.on, read.of, read.group, read.variant_of,
               read.labels),
      std::tie(row.function, row.file, row.on, row.of, row.group, row.variant_of, row.labels));
}

TEST(LabelTable, ReadsBackANameThatStartsWithSpace) {
  for (const std::string file : {" a.c", "\ta.c", "\na.c", "' a.c", "'a.c"}) {
    const std::string text = format_labels({.relations = {"additive.same"}, .rows = {{"f", file}}});
    EXPECT_EQ(table_from(text).rows.at(0).file, file);
  }
}

TEST(LabelTable, JoinsDuplicatesThatAgreeAndWarnsOfNotes) {
  const LabelTable table =
      table_from("function,additive.same,negative.same,Remarks\nf,1,,seen twice\nf,1,0,");
  ASSERT_EQ(table.rows.size(), 1);
  EXPECT_EQ(table.rows[0].labels.size(), 2);
  EXPECT_THAT(table.warnings, ElementsAre(HasSubstr("Remarks")));
}

TEST(LabelTable, NamesWhatIsWrong) {
  EXPECT_THAT(refusal_of_table("function,aditive.same\nf,1"),
              AllOf(HasSubstr("\"aditive.same\""), HasSubstr("Did you mean \"additive.same\"")));
  EXPECT_THAT(refusal_of_table("function,additive.same,odd\nf,1,0"),
              HasSubstr("unknown relation \"odd\""));
  EXPECT_THAT(refusal_of_table("Title\r\n\r\nfunction,additive.same\r\nf,maybe"),
              HasSubstr("row 4, column additive.same: \"maybe\""));
  EXPECT_THAT(refusal_of_table("function,on,additive.same\nf,x y,1\ng,,1\nf,y x,0"),
              AllOf(HasSubstr("rows 2 and 4"), HasSubstr("\"f\""), HasSubstr("additive.same")));
  EXPECT_THAT(refusal_of_table("function,additive.same,Additive.Same\n"),
              HasSubstr("columns 2 and 3"));
  EXPECT_THAT(refusal_of_table("function,additive.same\n,1"),
              HasSubstr("row 2: it has labels but no"));
  EXPECT_THAT(refusal_of_table("function,additive.same\nf,1,0"), HasSubstr("beyond the last"));
  EXPECT_THAT(refusal_of_table("function,additive.same\nf,1\n\"g,0\nh,1"),
              HasSubstr("row 3: a quotation"));
  EXPECT_THAT(refusal_of_table("function,file\nf,a.c"), HasSubstr("no column for a relation"));
  EXPECT_THAT(refusal_of_table(""), HasSubstr("no row of headings"));
  EXPECT_THAT(refusal_of_table("PK\x03\x04..."), HasSubstr("Save it as CSV"));
}

TEST(LabelTable, SuggestsTheFunctionThatWasMeant) {
  const LabelTable table = table_from("function,additive.same\nvarience,1");
  EXPECT_THAT(
      unknown_function_message(table, table.rows[0], std::vector<std::string>{"mean", "variance"}),
      AllOf(HasSubstr("row 2"), HasSubstr("\"varience\""), HasSubstr("\"variance\"")));
}

TEST(LabelTable, SaysHowToMakeAMissingOne) {
  const metarel::testing::ScratchFolder scratch;
  EXPECT_THAT(metarel::testing::refusal_of([&] { return read_labels(scratch.path(), {}); }),
              AllOf(HasSubstr("no labels.csv"), HasSubstr("metarel label")));
}

} // namespace
} // namespace metarel::model
