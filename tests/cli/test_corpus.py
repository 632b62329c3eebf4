import csv
import io
import json
import os
import shutil

from .program import CUBE, MEAN, ROOT, SMALL, TOTAL, ProgramTest, relation_of

WRITTEN = ROOT / "datasets/written/statistics"


class CorpusTest(ProgramTest):
    def rows(self, corpus="corpus"):
        return list(csv.DictReader(io.StringIO(self.read(f"{corpus}/labels.csv"))))

    def files(self, corpus):
        folder = self.folder / corpus
        return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}

    def rows_trained_on(self, *arguments):
        return self.report("train", "-o", "model.json", *arguments)["rows"]


class Label(CorpusTest):
    def test_held_is_1_violated_is_0_and_the_rest_is_empty(self):
        self.metarel("label", self.write("src/a.c", SMALL), "-o", "corpus")
        cube, mean, _ = self.rows()
        self.assertEqual([mean[key] for key in ("function", "file", "on", "of")],
                         ["mean", "a.c", "x", "return"])
        self.assertEqual([cube[key] for key in ("negative.negates", "negative.same", "reversal.same")],
                         ["1", "0", ""])
        self.assertEqual(self.read("corpus/a.c"), SMALL)

    def test_groups_and_variants(self):
        self.write("src/good/a.c", SMALL.replace("double cube", "// metarel: group powers\ndouble cube"))
        self.write("src/good/groups.txt", "# Sums.\nsums: total\naverages: mean total\n")
        self.write("src/faulty/a.c", "// metarel: variant-of good/a.c\n" + TOTAL.replace("i = 0", "i = 1"))
        self.metarel("label", "src", "-o", "corpus")
        self.assertEqual([(r["file"], r["function"], r["group"], r["variant_of"]) for r in self.rows()],
                         [("faulty/a.c", "total", "averages", "total"), ("good/a.c", "cube", "powers", ""),
                          ("good/a.c", "mean", "averages", ""), ("good/a.c", "total", "averages", "")])
        self.write("src/good/groups.txt", "sums: total\nmean\n")
        self.refuses(["label", "src", "-o", "corpus"], "groups.txt:2")

    def test_the_corpus_stands_alone_where_sources_need_flags_headers_and_each_other(self):
        self.write("src/include/cube.h", "static inline " + CUBE + "double total(const double *, int);\n")
        self.write("src/total.c", TOTAL.replace("double sum", "REAL sum"))
        self.write("src/mean.c", "#include <cube.h>\n" + MEAN + "double ninth(double x) { return cube(cube(x)); }\n")
        self.write("src/both.cpp", "float square(float x) { return x * x; }\n"
                                   "double square(double x) { return x * x; }\n")
        self.metarel("label", "src", "-o", "corpus", "--", "-Isrc/include", "-DREAL=double")
        shutil.rmtree(self.folder / "src")
        os.rename(self.folder / "corpus", self.folder / "moved away")
        self.assertEqual(len(self.rows("moved away")), 6)
        self.assertEqual(self.rows_trained_on("moved away"), 6)

    def test_a_header_function_that_nothing_calls_is_read_back(self):
        self.write("src/cube.h", "static inline " + CUBE)
        self.write("src/mean.c", '#include "cube.h"\n' + MEAN)
        self.write("src/total.c", '#include "cube.h"\n' + TOTAL)
        self.metarel("label", "src", "-o", "corpus")
        self.assertEqual(sorted(row["function"] for row in self.rows()), ["cube", "mean", "total"])
        self.assertEqual(self.rows_trained_on("corpus"), 3)

    def test_odd_names_are_read_back(self):
        names = [" a.c", "a.c", "\ta.c", ".a.c", "a\rb.c", "a\nb.c", "'a.c", '=a,";.c', "a\\b.c",
                 "\udce9.c", "CMakeFiles/a.c", "2/a.c"]
        for name in names:
            self.write(f"src/{name}", "static " + CUBE)
        self.write("src/odd.cpp", "struct V { double x; };\ndouble operator-(V v) { return -v.x; }\n"
                                  "double é(double x) { return x; }\ndouble É(double x) { return -x; }\n")
        self.metarel("label", "src", "src/.a.c", "src/CMakeFiles/a.c", "-o", "corpus")
        self.assertEqual(self.rows_trained_on("corpus"), len(names) + 3)
        self.assertEqual(self.report("train", "model.json", "-o", "again.json")["rows"], len(names) + 3)

    def test_a_corpus_inside_its_input_can_be_written_again(self):
        self.write("a.c", SMALL)
        self.metarel("label", ".", "-o", "corpus")
        first = self.files("corpus")
        self.metarel("label", ".", "-o", "corpus")
        self.assertEqual(self.files("corpus"), first)

    def test_shards_merge_into_the_corpus_of_one_run(self):
        inputs = [WRITTEN / "means.c", self.write("a.c", SMALL)]
        self.metarel("label", *inputs, "-o", "whole", "--no-cache")
        for k in (1, 2, 3):
            self.metarel("label", *inputs, "--shard", f"{k}/3", "-o", f"part{k}")
            self.metarel("label", *inputs, "--shard", f"{k}/3", "-o", "common")
        self.refuses(["merge", "part1", "part3", "-o", "joined"], "2/3 is missing")
        self.refuses(["merge", "part1", "common", "-o", "joined"], "1/3 is repeated")
        self.refuses(["merge", "whole", "-o", "joined"], "holds no shard")
        self.metarel("merge", "part3", "part1", "part2", "-o", "joined")
        self.metarel("merge", "common", "-o", "common")
        self.assertEqual(self.files("joined"), self.files("whole"))
        self.assertEqual(self.files("common"), self.files("whole"))


class Learning(CorpusTest):
    def test_label_train_predict_evaluate_and_migrate(self):
        self.metarel("label", WRITTEN / "means.c", WRITTEN / "dispersion.c", WRITTEN / "extremes.c",
                     "-o", "corpus")
        self.assertEqual(self.rows_trained_on("corpus", "--jobs", 1), len(self.rows()))
        self.write("a.c", SMALL)
        predicted = self.report("predict", "a.c", "--model", "model.json")
        self.assertGreater(relation_of(predicted, "mean", "multiplicative.scales")["probability"],
                           relation_of(predicted, "mean", "negative.same")["probability"])

        scored = self.report("evaluate", "corpus", "--model", "model.json")
        self.assertGreater(scored["mean_auc"], 0.8)
        crossed = self.report("evaluate", "corpus", "--kernel", "random-walk", "--graph", "pdg",
                              "--folds", 3, "--repeats", 1, "--html", "curves.html")
        self.assertEqual((crossed["format"], crossed["kernel"]), (1, "random-walk"))
        self.assertLessEqual({"id", "auc", "positives", "negatives"}, set(crossed["relations"][0]))
        self.assertIn("true_positive_rate", self.read("curves.html"))

        shutil.rmtree(self.folder / "corpus")
        self.write("old.json", json.dumps({**json.loads(self.read("model.json")), "graph_version": 0}))
        self.refuses(["predict", "a.c", "--model", "old.json"], "metarel train")
        self.metarel("train", "old.json", "-o", "new.json", "--jobs", 3)
        self.assertEqual(self.report("predict", "a.c", "--model", "new.json")["functions"],
                         predicted["functions"])
        self.assertEqual(os.listdir(self.temporary), [])

    def test_a_table_may_name_functions_alone(self):
        self.write("own/a.c", SMALL)
        table = "Function;Additive.Shifts\r\nmean;yes\r\ntotal;no\r\n{};no\r\n"
        self.write("own/labels.csv", table.format("cube"))
        self.assertEqual(self.rows_trained_on("own"), 3)
        self.write("own/labels.csv", "FUNCTION,OF,ADDITIVE.SHIFTS\nMEAN,RETURN,YES\nTotal,Return,NO\n")
        self.assertEqual(self.rows_trained_on("own"), 2)
        self.write("own/labels.csv", table.format("cub"))
        self.refuses(["train", "own", "-o", "model.json"], '"cub"', '"cube"')
        self.write("own/labels.csv", table.format("cube"))
        self.write("own/b.c", "static " + CUBE)
        self.refuses(["evaluate", "own"], "cube in a.c", "cube in b.c")

    def test_a_file_may_be_named_without_its_leading_space_or_with_backslashes(self):
        self.write("own/ a.c", CUBE)
        self.write("own/sub/b.c", TOTAL)
        table = "function,file,additive.shifts\ncube, a.c,1\ntotal,{},0\n"
        self.write("own/labels.csv", table.format("sub\\b.c"))
        self.assertEqual(self.rows_trained_on("own"), 2)
        self.write("own/labels.csv", table.format("a.c"))
        self.refuses(["train", "own", "-o", "model.json"], "row 3", "Another file")

    def test_a_folder_without_a_table_is_refused(self):
        self.write("own/a.c", SMALL)
        self.refuses(["train", "own", "-o", "model.json"], "labels.csv")

    def test_the_built_in_corpus_can_be_added(self):
        self.metarel("label", self.write("a.c", SMALL), "-o", "corpus")
        rows = self.rows_trained_on("corpus", "--with-built-in", "-f", "*mean*", "-f", "cube")
        self.assertGreater(rows, 10)
