"""Usage: validate.py sarif|mutation FILE. Checks a report against its published schema."""

import json
import os
import sys
from pathlib import Path

import jsonschema

SCHEMAS = {
    "sarif": "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json",
    "mutation": "mutation-testing-report-schema/dist/src/mutation-testing-report-schema.json",
}

kind, report = sys.argv[1:]
schema = json.loads(Path(os.environ["NODE_PATH"], SCHEMAS[kind]).read_bytes())
document = json.loads(Path(report).read_text(encoding="utf-8"))
jsonschema.validate(document, schema, format_checker=jsonschema.FormatChecker())
