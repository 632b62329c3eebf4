"""What becomes of a run when its compiler fails, and of the compiler when the run ends."""

import json
import os
import resource
import select
import signal
import subprocess

from ..cli.program import PROGRAM, names_in
from .project_test import ProjectTest, caller, scaling

UNUSED_USER = 54321


class CompilerTest(ProjectTest):
    def compile_with(self, script):
        self.write("wrapper", f'#!/bin/sh\n{script}\nexec clang-19 "$@"\n')
        (self.folder / "wrapper").chmod(0o755)
        self.environment["METAREL_CLANG"] = "./wrapper"


class Breakdowns(CompilerTest):
    def test_in_a_file_that_is_only_called_it_is_an_error_too(self):
        sources = [self.write("a.c", caller("outer", "inner")), self.write("b.c", scaling("inner", 2))]
        self.write("compile_commands.json", json.dumps(
            [{"directory": str(self.folder), "file": name, "arguments": ["cc", name]} for name in sources]))
        for deed, cause in [("kill -KILL $$", "signal 9"),
                            ("echo 'sh: Cannot fork' >&2; exit 2", "Cannot fork"),
                            ("echo 'LLVM ERROR: out of memory' >&2; exit 1", "out of memory"),
                            ("echo 'PLEASE submit a bug report' >&2; exit 70", "crashed")]:
            self.compile_with(f'case "$*" in *b.c) {deed};; esac')
            report = self.report("predict", "-p", ".", "a.c", code=2)
            (error,) = report["errors"]
            self.assertEqual((error["file"], names_in(report)), ("b.c", ["outer"]))
            self.assertIn(cause, error["message"])

    def test_in_a_second_compilation_it_is_an_error_too(self):
        # That a library function is the user's own shows only once the file is compiled.
        self.write("a.c", "#define NAME fabs\n" + scaling("NAME", 2) + caller("outer", "fabs"))
        self.compile_with('case "$*" in *-fno-builtin-fabs*) kill -KILL $$;; esac')
        self.assertIn("signal 9", self.error_of("a.c"))

    def test_it_does_not_lead_to_another_language(self):
        self.compile_with('case "$*" in *"-x c "*) kill -KILL $$;; esac')
        self.assertIn("signal 9", self.error_of(self.write("a.h", scaling("twice", 2, "static "))))

    def test_a_compiler_that_does_not_run_the_plugin_is_named(self):
        self.write("a.c", scaling("twice", 2))
        for script in ['for word; do shift; case $word in -fplugin=*) ;; *) set -- "$@" "$word";; esac; done',
                       "exec 5</dev/null"]:
            self.compile_with(script)
            self.assertIn("wrapper does not run metarel's plugin", self.error_of("a.c"))

    def test_source_that_speaks_of_one_is_none(self):
        self.write("a.c", 'double f(void) { return missing; /* Cannot allocate memory */ }\n')
        self.assertIn("does not compile", self.error_of("a.c"))

    def test_compilers_take_turns_where_processes_are_scarce(self):
        if os.geteuid() != 0:
            self.skipTest("it needs a user that has no other process")
        self.folder.parent.chmod(0o755)
        for name in "abc":
            self.write(f"{name}.c", scaling(name, 2))

        def run(processes):
            # That user may have no way to the program's folder.
            with open(PROGRAM, "rb") as program:
                return subprocess.run(
                    [f"/proc/self/fd/{program.fileno()}", "predict", ".", "--jobs", "3", "--no-cache"],
                    cwd=self.folder, user=UNUSED_USER, pass_fds=[program.fileno()], capture_output=True,
                    text=True, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NPROC, (processes,) * 2))

        starved = run(1)
        self.assertEqual(starved.returncode, 2)
        self.assertIn("cannot start a process for the compiler", starved.stderr)
        self.assertNotIn("compiler", run(2).stderr)


class Signals(CompilerTest):
    def test_no_process_or_file_outlives_the_run(self):
        # A real clang waits for this header, as the child of a wrapper.
        os.mkfifo(self.folder / "slow.h")
        self.write("a.c", '#include "slow.h"\n' + scaling("twice", 2))
        self.compile_with('clang-19 "$@"; exit')
        before = sorted(os.listdir(self.folder))
        for number in [signal.SIGTERM, signal.SIGHUP, signal.SIGKILL]:
            with self.start("check", "a.c", "--json", "out.json",
                            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)) as process:
                with open(self.folder / "slow.h", "wb") as header:
                    process.send_signal(number)
                    self.assertEqual(process.wait(), -number)
                    # The pipe reports an error once its reader has gone.
                    watch = select.poll()
                    watch.register(header, select.POLLERR)
                    self.assertTrue(watch.poll(60_000), "clang runs on")
            self.assertEqual(sorted(os.listdir(self.folder)), before)
            self.assertEqual(os.listdir(self.temporary), [])
