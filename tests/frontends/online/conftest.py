import pytest

from tests.frontends.online.wires import Host


@pytest.fixture
def serve(tmp_path):
    hosts = []

    def start(*words, **how):
        hosts.append(Host(tmp_path / f"home{len(hosts)}", *words, **how))
        return hosts[-1]

    yield start
    for host in hosts:
        for wire in host.wires:
            wire.socket.close_socket()
        if host.process.returncode is None:
            host.kill()
        assert "Traceback" not in host.log, host.log
