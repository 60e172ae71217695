"""`blockbook schema`."""

import json
from argparse import Namespace

from blockbook.format.model import Document


def run(_: Namespace) -> int:
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    print(json.dumps(dialect | Document.model_json_schema(), indent=2))
    return 0
