"""Starts a real Neo4j with GDS from its Maven artifacts. Needs Java 17 or later, and Maven."""

import hashlib
import select
import shutil
import socket
import subprocess
import threading
import time
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

PASSWORD = "miniature-secret"
_POM = Path(__file__).parent / "server" / "pom.xml"
_SETTINGS = """
server.bolt.listen_address=127.0.0.1:{port}
server.bolt.advertised_address=127.0.0.1:{port}
server.http.enabled=false
server.https.enabled=false
dbms.usage_report.enabled=false
server.bolt.telemetry.enabled=false
client.allow_telemetry=false
dbms.security.auth_enabled=true
dbms.security.procedures.unrestricted=gds.*
server.directories.plugins={plugins}
db.tx_log.preallocate=false
server.memory.pagecache.size={cache}
"""


def missing_tools():
    return [tool for tool in ("java", "mvn") if not shutil.which(tool)]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def _jars():
    folder = user_cache_path("wsdkg-tests") / hashlib.sha256(_POM.read_bytes()).hexdigest()[:12]
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        if not (folder / "done").exists():
            shutil.copy(_POM, folder)
            maven = [shutil.which("mvn"), "-q", "-B", "dependency:copy-dependencies"]
            # Neo4j registers procedures only from the jars in its plugins folder.
            for options in (
                ["-DoutputDirectory=lib"],
                ["-DoutputDirectory=plugins", "-DincludeGroupIds=org.neo4j.gds"],
            ):
                subprocess.run([*maven, *options], cwd=folder, check=True)
            (folder / "done").touch()
    return folder


@contextmanager
def running(home, *, large=False):
    """Yield the Bolt address of a server whose data is in *home*. *large* fits real wordnets."""
    import neo4j

    port, jars = free_port(), _jars()
    (home / "conf").mkdir(parents=True, exist_ok=True)
    settings = _SETTINGS.format(
        port=port, plugins=(jars / "plugins").as_posix(), cache="1g" if large else "64m"
    )
    (home / "conf" / "neo4j.conf").write_text(settings)
    tuning = ["-Xmx4g"] if large else ["-Xmx1g", "-XX:TieredStopAtLevel=1"]
    opens = [f"--add-opens=java.base/{name}=ALL-UNNAMED" for name in ("java.nio", "sun.nio.ch")]
    command = [
        *("java", *tuning, *opens, "-XX:+UseSerialGC", "-cp", f"{jars / 'lib' / '*'}"),
        *("org.neo4j.server.CommunityEntryPoint", f"--home-dir={home}"),
        *(f"--config-dir={home / 'conf'}", "--console-mode"),
    ]
    fresh, address = not (home / "data").exists(), f"bolt://127.0.0.1:{port}"
    with (home / "server.log").open("wb") as log:
        server = subprocess.Popen(command, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + 600
        while b"Started." not in (output := (home / "server.log").read_bytes()):
            assert server.poll() is None and time.monotonic() < deadline, output.decode()
            time.sleep(0.3)
        if fresh:
            with neo4j.GraphDatabase.driver(address, auth=("neo4j", "neo4j")) as driver:
                change = "ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $new"
                driver.execute_query(change, new=PASSWORD, database_="system")
        yield address
    finally:
        server.kill()
        server.wait()


@contextmanager
def relay(address):
    """Yield another address of the server at *address*, and a function that cuts it off."""
    listener, stopped = socket.create_server(("127.0.0.1", 0)), threading.Event()

    def forward():
        ends = {}
        while not stopped.is_set():
            for ready in select.select([listener, *ends], [], [], 0.02)[0]:
                if ready is listener:
                    near = listener.accept()[0]
                    far = socket.create_connection(("127.0.0.1", int(address.rpartition(":")[2])))
                    ends |= {near: far, far: near}
                else:
                    ends[ready].sendall(ready.recv(1 << 16))
        for each in (listener, *ends):
            each.close()

    def cut():
        stopped.set()
        thread.join()

    (thread := threading.Thread(target=forward)).start()
    try:
        yield f"bolt://127.0.0.1:{listener.getsockname()[1]}", cut
    finally:
        cut()
