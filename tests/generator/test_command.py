import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from datasets.generator.mutator import find_functions

from .compiler import ROOT, errors
from .likeness import copies


def run(folder, *arguments, hash_seed="1"):
    command = [sys.executable, "-B", "-m", "datasets.generator", "-o", folder, *arguments]
    return subprocess.run(
        command, cwd=ROOT, env={"PYTHONHASHSEED": hash_seed}, text=True, capture_output=True
    )


def read(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def sources_in(dataset):
    files = read(ROOT / "datasets" / dataset)
    return [text for name, text in files.items() if name.endswith((".c", ".cpp"))]


def definitions(source):
    return {f.name: source[f.span[0] : f.span[1]] for f in find_functions(source)}


class DefaultCorpus(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        with tempfile.TemporaryDirectory() as folder:
            run(folder).check_returncode()
            cls.generated = read(Path(folder) / "generated")
            cls.production = read(Path(folder) / "production")
            variants = read(Path(folder) / "variants")
        cls.variants = {name: text for name, text in variants.items() if "_1." in name}
        cls.training = [*sources_in("written"), *cls.generated.values(), *variants.values()]
        cls.training += cls.production.values()

    def test_no_held_out_function_is_a_training_function_renamed(self):
        planted = "float twice(const float level) { return 2.0f * level; }"
        originals = [
            "static double doubled(double x) { return 2 * x; }",
            "double tripled(double x) { return 3 * x; }",
        ]
        self.assertEqual(
            copies([*sources_in("held-out"), planted], [*self.training, *originals]),
            [("twice", "doubled")],
        )

    def test_functions_are_many_grouped_and_compile(self):
        text = "".join(self.generated.values())
        functions = re.findall(r"// metarel: group (\w+)\n\w+ (\w+\d{4})\(", text)
        self.assertEqual(len({name for _, name in functions}), 1600)
        self.assertIn(("mean", "average"), {(group, name[:-5]) for group, name in functions})
        self.assertGreaterEqual(len({group for group, _ in functions}), 200)
        self.assertEqual(errors(text, ".c"), "")

    def test_production_styles_compile_with_every_choice_filled(self):
        self.assertGreater(len(self.production), 15)
        for name, text in self.production.items():
            self.assertNotIn("$", text, name)
            self.assertEqual(errors(text, ".c"), "", name)

    def test_variants_name_their_original_and_change_most_functions(self):
        changed = []
        for text in self.variants.values():
            origin = re.match(r"// metarel: variant-of (written/\S+)\n", text)[1]
            before, after = definitions((ROOT / "datasets" / origin).read_text()), definitions(text)
            self.assertEqual(before.keys(), after.keys())
            changed += [before[name] != after[name] for name in before]
        self.assertGreater(sum(changed), 0.8 * len(changed))

    def test_c_variants_compile(self):
        for name, text in self.variants.items():
            if name.endswith(".c"):
                self.assertEqual(errors(text, ".c"), "", name)


class Command(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_only_the_seed_decides_the_output(self):
        outputs = []
        for seed, hash_seed in (("5", "1"), ("5", "2"), ("6", "1")):
            folder = self.folder / f"{seed} é {hash_seed}"
            run(
                folder, "--seed", seed, "--functions", "120", "--variants", "0", hash_seed=hash_seed
            )
            outputs.append(read(folder))
        self.assertEqual(outputs[0], outputs[1])
        self.assertNotEqual(outputs[0], outputs[2])

    def test_a_second_run_removes_only_its_own_files(self):
        run(self.folder, "--functions", "70", "--variants", "0")
        (self.folder / "generated" / "mine.c").write_text("int mine;\n")
        run(self.folder, "--functions", "5", "--variants", "0")
        self.assertEqual(sorted(read(self.folder / "generated")), ["g0000.c", "mine.c"])

    def test_bad_arguments_are_named(self):
        self.assertIn("--functions must be", run(self.folder, "--functions", "-1").stderr)
        (self.folder / "file").touch()
        result = run(self.folder / "file", "--functions", "1", "--variants", "0")
        self.assertEqual(result.returncode, 2)
        self.assertIn("cannot write", result.stderr)
