import os
import signal
import time
from pathlib import Path

from .program import CUBE, EXAMPLE, FAULTY_MAXIMUM, SMALL, ProgramTest, names_in


class Jobs(ProgramTest):
    def test_results_do_not_depend_on_jobs_or_on_the_other_functions(self):
        inputs = [EXAMPLE, self.write("a.c", SMALL.replace("mean", "average")), "--no-cache"]
        report = self.report("mutate", *inputs, "--jobs", 1)
        self.assertEqual(self.report("mutate", *inputs, "--jobs", 5), report)
        (alone,) = self.report("mutate", *inputs, "--function", "variance")["functions"]
        self.assertIn(alone, report["functions"])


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
