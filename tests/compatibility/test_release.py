"""Holds the program to what release 0.1.0 did and stored. README.md says how that was recorded."""

import csv
import gzip
import json
import shutil
from pathlib import Path

from tests.cli.program import PROGRAM, ProgramTest, relation_of

from .interface import CODE, observe, relations_of

FIXTURES = Path(__file__).parent / "fixtures"


def labels_in(lines):
    rows = [row for row in csv.DictReader(lines) if row["function"] != "function"]
    return {(row["function"], row["on"], *cell) for row in rows for cell in row.items() if cell[1]}


class Released(ProgramTest):
    def setUp(self):
        super().setUp()
        for part in ("project", "0.1.0"):
            shutil.copytree(FIXTURES / part, self.folder, dirs_exist_ok=True)
        for packed in self.folder.glob("*.gz"):
            packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))

    def assert_keeps(self, now, stored, path):
        """Objects may have gained fields. All else is as it was."""
        if isinstance(stored, dict):
            self.assertLessEqual(set(stored), set(now), path)
            for key, value in stored.items():
                self.assert_keeps(now[key], value, f"{path}.{key}")
        elif isinstance(stored, list):
            self.assertEqual(len(now), len(stored), path)
            for index, value in enumerate(stored):
                self.assert_keeps(now[index], value, f"{path}[{index}]")
        else:
            self.assertEqual(now, stored, path)

    def assert_predicts_as_released(self, model):
        now = relations_of(self.report("predict", *CODE.split(), "--model", model))
        released = relations_of(json.loads(self.read("predicted.json")))
        known = {name: r["probability"] for name, r in released.items() if r["probability"]}
        self.assertGreater(len(known), 50)
        for name, probability in known.items():
            self.assertAlmostEqual(now[name]["probability"], probability, delta=0.01, msg=name)

    def test_the_interface_has_lost_nothing(self):
        now = observe(PROGRAM, self.folder, self.environment)
        for topic, released in json.loads(self.read("interface.json")).items():
            with self.subTest(topic):
                self.assertGreater(len(released), 10)
                self.assertEqual([line for line in released if line not in now[topic]], [])

    def test_its_settings_apply(self):
        run = self.metarel("check", *CODE.split(), "--json", "-", code=1)
        self.assertEqual(run.stderr, "")
        report = json.loads(run.stdout)
        self.assertEqual((report["seed"], report["errors"]), (7, []))
        self.assertEqual([f["name"] for f in report["functions"] if f["status"] != "ok"], ["legacy"])
        self.assertTrue(relation_of(report, "mean", "additive.shifts")["required"])
        self.assertEqual(relation_of(report, "sine", "sine.double_angle")["verdict"], "held")

    def test_its_model_predicts_the_same(self):
        self.assert_predicts_as_released("model.json")

    def test_its_corpus_and_the_one_in_its_model_train_that_model_again(self):
        for source in ("corpus", "model.json"):
            with self.subTest(source):
                self.metarel("train", source, "-o", "again.json")
                self.assert_predicts_as_released("again.json")

    def test_the_shards_of_its_corpus_merge(self):
        stored = [row for k in (1, 2)
                  for row in self.read(f"corpus-shards/labels-{k}-of-2.shard").splitlines()[1:]]
        self.metarel("merge", "corpus-shards", "-o", "corpus-shards")
        merged = self.read("corpus-shards/labels.csv").splitlines()
        self.assertEqual(labels_in(merged), labels_in(stored))
        self.assertEqual(self.report("train", "corpus-shards", "-o", "again.json")["rows"], 7)

    def test_its_reports_merge_and_lose_nothing(self):
        shards = ["shard-1.json", "shard-2.json"]
        merged = self.report("merge", *shards, "--html", "page.html", "--sarif", "found.sarif", code=1)
        stored = [f for shard in shards for f in json.loads(self.read(shard))["functions"]]
        for function in stored:
            # Only a shard holds it.
            del function["graph"]
        self.assert_keeps(merged["functions"], sorted(stored, key=lambda f: f["line"]), "functions")
        self.assertIn("maximum", self.read("page.html"))
        self.assertIn("additive.shifts", self.read("found.sarif"))

    def test_its_baseline_accepts_its_finding(self):
        run = self.metarel("check", *CODE.split(), "--baseline", "baseline.json", "--json", "-")
        self.assertEqual(run.stderr, "")
        finding = relation_of(json.loads(run.stdout), "maximum", "additive.shifts")
        self.assertEqual((finding["finding"], finding["accepted"]), ("suspect", True))
