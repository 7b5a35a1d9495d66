import pytest

from support.desktop import Desktop
from support.postgres import Postgres
from support.programs import free_port
from support.receiver import Receiver
from support.server import Server

ADMIN = "the-admin-token"


@pytest.fixture
def start_server(tmp_path):
    """Starts carom-server with the given flags, on a free port and with fresh data unless they say otherwise."""
    servers = []

    def start(*flags, **options):
        servers.append(Server(tmp_path / f"server-{len(servers)}", *flags, **options))
        return servers[-1]

    yield start
    faults = [server.dispose() for server in servers]
    assert not any(faults), faults


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture
def receiver():
    with Receiver() as running:
        yield running


@pytest.fixture
def desktop(tmp_path):
    desktop = Desktop(tmp_path)
    yield desktop
    assert desktop.dispose() == 0, desktop.log


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture
def database(postgres):
    return postgres.new_database()


@pytest.fixture
def start_member(start_server, database):
    def start(url=database, env=None):
        address = f"127.0.0.1:{free_port()}"
        return start_server("--database", url, "--public-url", f"http://{address}", "--link-url", "http://127.0.0.1:1",
                            "--no-address-limits", "--admin-token", ADMIN, env={"CAROM_LISTEN": address} | (env or {}))
    return start


@pytest.fixture
def cluster(start_member, receiver):
    return [start_member(env={"CAROM_WEBHOOK": receiver.url}) for _ in range(3)]
