"""Users' files are never lost, and one that cannot be read is named with the cause."""

import os
import resource
import shutil

from .program import CUBE, FAULTY_MAXIMUM, TOTAL, ProgramTest

SETTINGS = "[function.cube]\ntolerance = 1e-6\n"


class FolderTest(ProgramTest):
    def snapshot(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

    def refuses_and_changes_nothing(self, arguments, *phrases):
        before = self.snapshot()
        self.refuses(arguments, *phrases)
        self.assertEqual(self.snapshot(), before)


class Corpus(FolderTest):
    LABEL = ["label", "new", "-o", "out"]

    def setUp(self):
        super().setUp()
        self.write("new/a.c", CUBE)

    def forget_what_was_written(self):
        """Leaves the folder as the first release did."""
        for record in (self.folder / "out").glob(".metarel-written*"):
            record.unlink()

    def test_a_file_of_the_user_is_in_the_way_before_any_function_runs(self):
        self.write("metarel.toml", SETTINGS)
        self.write("new/sub/b.c", '#include "../b.h"\n' + TOTAL)
        self.write("new/b.h", "")
        for name in ["labels.csv", "metarel.toml", "a.c", "sub/b.c.bc", "sub", ".metarel-written"]:
            with self.subTest(name):
                path = self.write(f"out/{name}", "mine\n")
                self.refuses_and_changes_nothing([*self.LABEL, "--json", "report.json"], path)
                self.assertEqual(list(self.cache.rglob("*.result")), [])
                shutil.rmtree(self.folder / "out")

    def test_what_metarel_wrote_is_replaced_until_it_is_edited(self):
        self.metarel(*self.LABEL)
        self.write("new/a.c", TOTAL)
        notes = [self.write(f"out/{name}", "mine") for name in ("notes.txt", "labels-1-of-2.shard")]
        self.metarel(*self.LABEL)
        self.assertEqual([self.read(name) for name in ("out/a.c", *notes)], [TOTAL, "mine", "mine"])
        self.assertIn("total,a.c", self.read("out/labels.csv"))

        self.write("out/a.c", TOTAL + "// mine\n")
        self.write("out/labels.csv", self.read("out/labels.csv").replace(",1", ",0", 1))
        self.refuses_and_changes_nothing(self.LABEL, "out/labels.csv", "edited")
        os.remove(self.folder / "out/labels.csv")
        self.refuses_and_changes_nothing(self.LABEL, "out/a.c", "edited")

    def test_a_file_that_happened_to_be_equal_stays_the_users(self):
        self.write("out/a.c", CUBE)
        self.metarel(*self.LABEL)
        self.write("new/a.c", TOTAL)
        self.refuses_and_changes_nothing(self.LABEL, "out/a.c")

    def test_nothing_is_replaced_through_a_link(self):
        self.metarel(*self.LABEL)
        os.rename(self.folder / "out/a.c", self.folder / "mine.c")
        os.symlink("../mine.c", self.folder / "out/a.c")
        self.write("new/a.c", TOTAL)
        self.refuses_and_changes_nothing(self.LABEL, "out/a.c")

    def test_a_folder_without_a_record_is_taken_over_only_if_nothing_is_lost(self):
        self.metarel(*self.LABEL)
        self.forget_what_was_written()
        table = self.read("out/labels.csv")
        self.write("out/labels.csv", table.replace(",1", ",0", 1))
        self.refuses_and_changes_nothing([*self.LABEL, "--json", "report.json"], "out/labels.csv")
        self.write("out/labels.csv", table)
        self.metarel(*self.LABEL)
        self.write("new/a.c", TOTAL)
        self.metarel(*self.LABEL)

    def test_shards_share_a_folder_at_once_and_merge_spares_the_users_files(self):
        self.write("new/b.c", TOTAL + FAULTY_MAXIMUM)
        for shard in [self.start(*self.LABEL, "--shard", f"{k}/3") for k in (1, 2, 3)]:
            self.assertEqual((shard.communicate()[1].count("error"), shard.returncode), (0, 0))
        for name in ["labels.csv", "b.c"]:
            path = self.write(f"joined/{name}", "mine\n")
            self.refuses_and_changes_nothing(["merge", "out", "-o", "joined"], path)
            shutil.rmtree(self.folder / "joined")
        self.forget_what_was_written()
        self.metarel("merge", "out", "-o", "out")
        self.assertEqual(len(self.read("out/labels.csv").splitlines()), 4)

    def test_a_report_may_not_take_the_name_of_a_part_of_the_corpus(self):
        self.refuses_and_changes_nothing([*self.LABEL, "--json", "out/labels.csv"], "corpus")


class Cache(ProgramTest):
    def test_making_room_spares_other_files_in_its_folder(self):
        self.cache = self.folder
        self.environment.update(METAREL_CACHE_DIR=str(self.cache), METAREL_CACHE_SIZE="0")
        mine = {self.folder / self.write(f"{k:02}/run.result", "mine") for k in range(64)}
        self.metarel("check", self.write("a.c", CUBE))
        self.assertEqual(set(self.folder.glob("*/*.result")), mine)


class Unreadable(ProgramTest):
    def test_json_in_utf16_is_named(self):
        self.write("a.c", CUBE)
        for encoding in ["utf-16", "utf-16-le", "utf-16-be"]:
            (self.folder / "b.json").write_text('{"format": 1, "accepted": []}', encoding=encoding)
            for line in ["check a.c --baseline", "check a.c --write-baseline", "check a.c --model",
                         "train -o model.json", "merge"]:
                self.refuses([*line.split(), "b.json"], "b.json is in UTF-16", "UTF-8")
        self.assertFalse(self.cache.exists())

    def test_a_file_larger_than_memory_is_named(self):
        def limit_memory():
            resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))

        self.write("a.c", CUBE)
        self.write("drawn/labels.csv", "function,additive.same\nf,1\n")
        for name, line in [
            ("big.json", "predict a.c --model big.json"),
            ("big.json", "train big.json -o model.json"),
            ("big/labels.csv", "train big -o model.json"),
            ("drawn/graphs/f.dot", "evaluate drawn"),
            ("part/labels-1-of-1.shard", "merge part -o joined"),
        ]:
            with self.subTest(line):
                os.truncate(self.folder / self.write(name, ""), 2**31)
                with self.start(*line.split(), preexec_fn=limit_memory) as process:
                    self.assertRegex(process.communicate()[1], f"{name} is (too large|larger)")
                self.assertEqual(process.returncode, 2)
