"""Times the default import into a fresh Neo4j, and then one of SOURCE. Needs Linux.

python benchmarks/import_neo4j.py [SOURCE...]
"""

import os
import resource
import sys
import tempfile
from pathlib import Path

from import_speed import time_graph

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import neo4j_server

if __name__ == "__main__":
    os.environ.update(NEO4J_USERNAME="neo4j", NEO4J_PASSWORD=neo4j_server.PASSWORD)
    with tempfile.TemporaryDirectory() as home:
        with neo4j_server.running(Path(home), large=True) as address:
            time_graph(address)
            time_graph(address, *sys.argv[1:])
        server = resource.getrusage(resource.RUSAGE_CHILDREN)
        print(f"The server, with its start: {server.ru_utime + server.ru_stime:.0f} CPU s")
