import os
import signal
import time
from pathlib import Path

from .program import CUBE, EXAMPLE, FAULTY_MAXIMUM, MEAN, SMALL, TOTAL, ProgramTest, names_in


class Jobs(ProgramTest):
    def test_results_do_not_depend_on_jobs_or_on_the_other_functions(self):
        inputs = [EXAMPLE, self.write("a.c", SMALL.replace("mean", "average")), "--no-cache"]
        report = self.report("mutate", *inputs, "--jobs", 1)
        self.assertEqual(self.report("mutate", *inputs, "--jobs", 5), report)
        (alone,) = self.report("mutate", *inputs, "--function", "variance")["functions"]
        self.assertIn(alone, report["functions"])

    def test_among_thousands_of_relations_the_idle_ones_get_only_a_verdict(self):
        parameters = "".join(f"double p{at}, double *o{at}, " for at in range(9))[:-2]
        body = "".join(f"*o{at} = 2 * p{at} + (p0 > 5 ? {int(at == 8)} : 0); " for at in range(9))
        (function,) = self.report("mutate", self.write("a.c", f"void f({parameters}) {{ {body} }}"))["functions"]
        shifts = {r["of"]: r for r in function["relations"] if r["id"] == "additive.same" and r["on"] == ["p0"]}
        self.assertEqual([(shifts[of]["verdict"], shifts[of].get("idle")) for of in ("o0", "o1", "o8")],
                         [("violated", None), ("held", True), ("violated", None)])
        self.assertGreater(function["mutants"]["killed"], 9)
        (function,) = self.report("check", "a.c", "--discover")["functions"]
        found = {(*r["on"], r["of"]) for r in function["relations"] if r.get("origin") == "discovered"}
        self.assertIn(("p8", "o8"), found)
        self.assertNotIn(("p2", "o1"), found)

    def test_a_large_file_gives_the_results_of_a_small_one(self):
        # It is opened in parts, and `mean` lies in another than its helpers.
        self.write("other.c", "static double step(double x) { return x / 2; }\n"
                              "double back(double);\ndouble across(double x) { return back(step(x)); }\n")
        start = ("static double step(double x) { return 2 * x; }\ndouble back(double x) { return step(x); }\n"
                 "double across(double);\nstatic double (*const steps[])(double) = {across};\n" + TOTAL)
        end = MEAN.replace("total(x, n)", "steps[0](total(x, n))")
        results = []
        for filler in ["\n", "int filler{0}(int x) {{ return x + {0}; }}\n"]:
            self.write("a.c", start + "".join(filler.format(i) for i in range(600)) + end)
            results.append(self.report("mutate", "a.c", "other.c", "-f", "mean", "--no-cache")["functions"])
        self.assertEqual(results[0], results[1])
        self.assertGreater(results[1][0]["mutants"]["killed"], 0)
        self.assertEqual(len(set(names_in(self.report("check", "a.c", "-f", "filler*99", "-f", "total")))), 7)


class Shards(ProgramTest):
    def shard(self, part, *arguments, command="check"):
        name = f"{command}-{len(list(self.folder.iterdir()))}.json"
        with self.start(command, *arguments, "--shard", part, "--json", name, "--no-cache") as run:
            run.communicate()
        return name

    def test_merge_gives_the_reports_and_the_exit_code_of_one_run(self):
        inputs = [self.write("a.c", SMALL), self.write("b.c", FAULTY_MAXIMUM)]
        flags = ["--json", "r.json", "--html", "r.html", "--sarif", "r.sarif", "--markdown", "r.md"]
        for command in ["check", "mutate"]:
            text = self.metarel(command, *inputs, *flags, code=1).stdout
            whole = [self.read(name) for name in flags[1::2]]
            # There are more shards than functions.
            shards = [self.shard(f"{k}/5", *inputs, command=command) for k in (3, 1, 5, 2, 4)]
            self.assertEqual(self.metarel("merge", *shards, *flags, code=1).stdout, text)
            for name, expected in zip(flags[1::2], whole):
                self.assertTrue(self.read(name) == expected, f"{command} {name}")

    def test_only_merge_applies_the_minimum_score(self):
        self.write("a.c", "double scaled(double x) { return 2.5 * x * x; }\n" + CUBE)
        for k in (1, 2):
            self.metarel("mutate", "a.c", "--min-score", 1, "--shard", f"{k}/2", "--json", f"{k}.json")
        self.metarel("merge", "1.json", "2.json", code=1)
        self.metarel("merge", "1.json", "2.json", "--min-score", 0)

    def test_an_error_is_reported_once(self):
        inputs = [self.write("a.c", SMALL), self.write("bad.c", "syntax error")]
        merged = self.report("merge", *(self.shard(f"{k}/2", *inputs) for k in (1, 2)), code=2)
        self.assertEqual(merged, self.report("check", *inputs, code=2))

    def test_an_empty_shard_is_no_failure(self):
        self.write("a.c", CUBE)
        parts = [names_in(self.report("check", "a.c", "--shard", f"{k}/2")) for k in (1, 2)]
        self.assertEqual(sorted(parts), [[], ["cube"]])

    def test_merge_refuses_what_is_not_one_whole_run(self):
        self.write("a.c", SMALL)
        first, second = self.shard("1/2", "a.c"), self.shard("2/2", "a.c")
        self.refuses(["merge", first], "2/2 is missing")
        self.refuses(["merge", first, second, first], "1/2 is repeated")
        others = [self.shard("2/3", "a.c"), self.shard("2/2", "a.c", "--seed", 1),
                  self.shard("2/2", "a.c", command="predict"),
                  self.shard("2/2", "a.c", "--function", "mean"),
                  self.shard("2/2", self.write("a.c", SMALL.replace("x * x * x", "x * x")))]
        for other in others:
            self.refuses(["merge", first, other], "mismatched", other)
        self.refuses(["merge", first, self.write("cut.json", self.read(second)[:200])], "cut.json")


def members_of_session(leader):
    """The living processes of the session that the test started."""
    members = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, _, session = stat.read_text().rpartition(")")[2].split()[:4]
        except OSError:
            continue
        if int(session) == leader and state != "Z":
            members.append(int(stat.parent.name))
    return members


class Interruption(ProgramTest):
    def wait_until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def test_leaves_no_worker_no_temporary_file_and_the_earlier_report(self):
        spin = "double spin{}(double x) {{ for (volatile int i = 0;; i = 0) x += i; return x; }}\n"
        self.write("a.c", "".join(spin.format(i) for i in range(200)))
        self.write("report.json", "earlier")
        for send, number in [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM),
                             (os.kill, signal.SIGKILL)]:
            with self.subTest(number.name), self.start(
                    "check", "a.c", "--json", "report.json", "--no-cache", start_new_session=True,
                    preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as run:
                self.wait_until(lambda: len(members_of_session(run.pid)) >= 4)
                send(run.pid, number)
                self.assertEqual(run.wait(), -number)
                self.wait_until(lambda: not members_of_session(run.pid))
                self.assertEqual(self.read("report.json"), "earlier")
                self.assertEqual(sorted(os.listdir(self.folder)), ["a.c", "report.json"])
                self.assertEqual(os.listdir(self.temporary), [])
