"""`--learner`"""

import csv
import io

from .program import ROOT, SMALL, ProgramTest, relation_of

LEARNERS = ("svm", "decision-tree", "rbf-network", "label-propagation", "svm-bagging")
IDENTITY = ("function", "file", "on", "of", "group", "variant_of")


class Learners(ProgramTest):
    def setUp(self):
        super().setUp()
        sources = [ROOT / "datasets/written/statistics" / name for name in ("means.c", "dispersion.c", "extremes.c")]
        self.metarel("label", *sources, "-o", "corpus")

    def test_each_is_evaluated_saved_and_used(self):
        self.write("a.c", SMALL)
        opinions = set()
        for learner in LEARNERS:
            with self.subTest(learner):
                scores = self.report("evaluate", "corpus", "--learner", learner, "--folds", 3, "--repeats", 1)
                self.assertEqual(scores["learner"], learner)
                self.assertGreater(scores["mean_auc"], 0.75)
                self.metarel("train", "corpus", "--learner", learner, "-o", "model.json")
                report = self.report("predict", "a.c", "--model", "model.json", "--explain")
                holds, fails = (relation_of(report, "mean", one)["probability"]
                                for one in ("additive.shifts", "additive.same"))
                self.assertGreater(holds, fails)
                opinions.add(holds)
                # A model carries its examples, so any learner can take over from it.
                self.metarel("train", "model.json", "-o", "again.json")
        self.assertEqual(len(opinions), len(LEARNERS))
        self.refuses(["train", "corpus", "--learner", "svm-baging", "-o", "model.json"], "svm-bagging")

    def test_only_the_semi_supervised_learn_from_rows_with_empty_labels(self):
        rows = list(csv.DictReader(io.StringIO(self.read("corpus/labels.csv"))))
        blank = [{key: value if key in IDENTITY else "" for key, value in row.items()} for row in rows[1::2]]
        self.write("a.c", SMALL)

        def opinion(learner, table):
            with (self.folder / "corpus/labels.csv").open("w") as file:
                writer = csv.DictWriter(file, rows[0])
                writer.writeheader()
                writer.writerows(table)
            self.metarel("train", "corpus", "--learner", learner, "-o", "model.json")
            report = self.report("predict", "a.c", "--model", "model.json")
            return [relation["probability"] for function in report["functions"] for relation in function["relations"]]

        for learner, learns in (("decision-tree", False), ("label-propagation", True), ("svm-bagging", True)):
            with self.subTest(learner):
                self.assertEqual(opinion(learner, rows[::2]) != opinion(learner, rows[::2] + blank), learns)
