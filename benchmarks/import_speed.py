"""Times imports.

python benchmarks/import_speed.py graph ADDRESS SOURCE...    each step, and peak memory
python benchmarks/import_speed.py lmf FILE.xml               against the wn package
"""

import gc
import logging
import resource
import sys
import tempfile
import time

from wsdkg.graph import open_graph
from wsdkg.graph_import.sources import import_sources, read_sources
from wsdkg.progress import log


class Clock(logging.Handler):
    def __init__(self):
        super().__init__()
        self.began = time.monotonic()

    def emit(self, record):
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
        times = f"{time.process_time():6.1f} CPU s {time.monotonic() - self.began:6.1f} s"
        print(f"{times} {megabytes:5} MB  {record.getMessage()}", flush=True)


def time_graph(address, *names):
    log.handlers = [Clock()]
    log.setLevel(logging.INFO)
    with open_graph(address) as graph:
        import_sources(graph, names)
        log.info("Done")


def timed(work):
    gc.collect()
    began = time.process_time()
    result = work()
    return time.process_time() - began, result


def time_lmf(path):
    import wn
    from wn import lmf

    ours, sources = timed(lambda: read_sources([path]))
    counts = [
        sum(len(getattr(source, table)) for source in sources)
        for table in ("synsets", "senses", "synset_relations", "sense_relations")
    ]
    del sources
    parse, loaded = timed(lambda: lmf.load(path, progress_handler=None))
    synsets = [s for lexicon in loaded["lexicons"] for s in lexicon.get("synsets", ())]
    entries = [e for lexicon in loaded["lexicons"] for e in lexicon.get("entries", ())]
    senses = [sense for entry in entries for sense in entry.get("senses", ())]
    theirs = [len(synsets), len(senses)]
    theirs += [sum(len(one.get("relations", ())) for one in kind) for kind in (synsets, senses)]
    del loaded, synsets, entries, senses
    with tempfile.TemporaryDirectory() as folder:
        wn.config.data_directory = folder
        add, _ = timed(lambda: wn.add(path, progress_handler=None))
    print(f"synsets, senses and their relations: wsdkg {counts}, wn {theirs}")
    print(f"CPU s: wsdkg {ours:.1f}, wn.lmf.load {parse:.1f} ({parse / ours:.1f}x), ", end="")
    print(f"wn.add {add:.1f} ({add / ours:.1f}x)")


if __name__ == "__main__":
    {"graph": time_graph, "lmf": time_lmf}[sys.argv[1]](*sys.argv[2:])
