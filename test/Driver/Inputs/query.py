"""query.py FILE.json EXPRESSION...: prints what each makes of the document, `it`."""

import json
import sys

with open(sys.argv[1], encoding="utf-8") as file:
    document = json.load(file)
for expression in sys.argv[2:]:
    for value in eval(f"[{expression}]", {"it": document}):
        print(json.dumps(value))
