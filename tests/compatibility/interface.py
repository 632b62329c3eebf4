"""What users' scripts can see of a program, as lists of lines. A later release may only add lines."""

import json
import re
import subprocess

CODE = "sample.c shapes.cpp"
# Each prints JSON, unless it fails. They run in a copy of the project and of what the release stored.
COMMAND_LINES = [
    f"predict {CODE} --explain",
    f"check {CODE} --discover",
    f"check {CODE} --baseline baseline.json",
    f"check {CODE} --function mean",
    f"check {CODE} --function absent",
    f"check {CODE} absent.c --function mean",
    f"check {CODE} --function mean --shard 1/2",
    f"check {CODE} --no-such-flag",
    f"mutate {CODE} --function mean --function maximum",
    f"label {CODE} --function mean -o labelled",
    "train corpus -o trained.json",
    "evaluate corpus --folds 2 --repeats 1",
    "evaluate corpus --model model.json",
    f"graph {CODE} --function mean --function sine",
    "relations",
    "merge shard-1.json shard-2.json",
]


def fields_of(value, path=""):
    """The path and the type of each value that is not null."""
    if isinstance(value, dict):
        return {field for key, item in value.items() for field in fields_of(item, f"{path}.{key}")}
    if isinstance(value, list):
        return {field for item in value for field in fields_of(item, f"{path}[]")}
    kind = {bool: "boolean", int: "number", float: "number", str: "string"}.get(type(value))
    return {f"{path} {kind}"} if kind else set()


def relations_of(report):
    """Each relation of each function, by all that identifies it."""
    return {
        f"{function['symbol']}: {r['id']} on {', '.join(r['on'])} of {r['of']}": r
        for function in report["functions"]
        for r in function["relations"]
    }


def observe(program, folder, environment):
    def run(line):
        return subprocess.run([program, *line.split()], cwd=folder, env=environment,
                              capture_output=True, text=True)

    seen = {"flags": set(), "exit codes": set(), "fields": set()}
    commands = run("--help").stdout.partition("Commands:\n")[2].partition("\n\n")[0]
    for command in re.findall(r"(?m)^  (\w+)", commands):
        for names in re.findall(r"(?m)^  (-\S+)", run(f"{command} --help").stdout):
            seen["flags"] |= {f"{command} {name}" for name in names.split(",")}

    documents = {}
    for line in COMMAND_LINES:
        done = run(f"{line} --json -")
        documents[line] = json.loads(done.stdout or "{}")
        seen["exit codes"].add(f"{line}: {done.returncode}")
        seen["fields"] |= fields_of(documents[line], line.split()[0] + " ")

    seen["catalogue"] = {relation["id"] for relation in documents["relations"]["relations"]}
    checked = relations_of(documents[f"check {CODE} --discover"])
    seen["verdicts"] = {f"{name}: {relation['verdict']}" for name, relation in checked.items()}
    tests = re.findall(r"(?m)^TEST\((\w+), (\w+)\)", run(f"export {CODE} --findings -o -").stdout)
    seen["test names"] = {f"{suite}.{name}" for suite, name in tests}
    return {topic: sorted(lines) for topic, lines in seen.items()}
