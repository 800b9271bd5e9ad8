import subprocess

import pytest
import trustme
from kombu import Connection
from kombu.exceptions import OperationalError

from tests.e2e.services import listens, program
from tests.e2e.site import free_port, until
from zombiecinema import environment


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    """Gives the port of a Redis whose certificate names 127.0.0.1, and its authority's file."""
    folder, port, authority = tmp_path_factory.mktemp("redis"), free_port(), trustme.CA()
    authority.cert_pem.write_to_path(folder / "authority.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "pem")
    flags = f"--bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no"
    flags += " --tls-cert-file pem --tls-key-file pem"
    command = [program("redis-server"), *flags.split()]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as server:
        try:
            until(lambda: listens(port), "Redis")
            yield port, folder / "authority.pem"
        finally:
            server.kill()


@pytest.mark.parametrize(
    ("url", "connects"),
    [
        ("127.0.0.1:{port}/0", False),
        ("127.0.0.1:{port}/0?ssl_ca_certs={authority}", True),
        ("localhost:{port}/0?ssl_ca_certs={authority}", False),
        ("127.0.0.1:{port}/0?ssl_cert_reqs=none", True),
    ],
)
def test_rediss_checks_the_certificate_unless_the_url_says_otherwise(redis, url, connects):
    port, authority = redis
    url = environment.broker_url("rediss://" + url.format(port=port, authority=authority))
    with Connection(url) as broker:
        if connects:
            assert broker.ensure_connection(max_retries=0).connected
        else:
            with pytest.raises(OperationalError, match="certificate verify failed"):
                broker.ensure_connection(max_retries=0)
