"""Answers a batch of cases, read as JSON, with difflib or with guardrails-ai from the given folder."""

import difflib
import importlib.util
import json
import sys


def ratios(cases):
    return [difflib.SequenceMatcher(None, case["a"], case["b"]).ratio() for case in cases]


def merges(cases, folder):
    sys.path.insert(0, folder)
    # Importing the package would need all of its dependencies.
    spec = importlib.util.spec_from_file_location("guardrails_merge", f"{folder}/guardrails/merge.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    # Its diff gives up after 0.1 s, which would make the answers depend on the machine's load.
    module.DIFFER.Diff_Timeout = 3600

    def answer(case):
        try:
            return module.merge(case["source"], case["target"], case["base"])
        except (AssertionError, IndexError) as error:
            return {"raised": type(error).__name__}

    return [answer(case) for case in cases]


job = {"ratios": ratios, "merges": merges}[sys.argv[1]]
json.dump(job(json.load(sys.stdin.buffer), *sys.argv[2:]), sys.stdout)
