import pytest

from support.desktop import Desktop
from support.receiver import Receiver
from support.server import Server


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
