"""nginx as a plain proxy, which is the floor: it reads no JSON, checks no token and records nothing."""

from collections.abc import Iterator
from contextlib import contextmanager

from bench import peers
from bench.load import contest, upstream
from bench.load.contest import Subject
from bench.load.mcp import Address

NAME = "nginx"
SETTINGS = """
daemon off;
user {user} {group};
worker_processes auto;
pid {home}/pid;
events {{}}
http {{
    access_log off;
    keepalive_requests 1000000000;
    upstream echo {{ server 127.0.0.1:{upstream}; keepalive 64; keepalive_requests 1000000000; }}
    server {{
        listen 127.0.0.1:{port} reuseport;
        location / {{ proxy_pass http://echo; proxy_http_version 1.1; proxy_set_header Connection ""; }}
    }}
}}
"""


@contextmanager
def running(server: peers.Server) -> Iterator[Subject]:
    port = peers.free_port()
    with peers.home(NAME) as home:
        settings = home / "nginx.conf"
        settings.write_text(
            SETTINGS.format(user=home.owner(), group=home.group(), home=home, upstream=server.port, port=port)
        )
        with peers.serving(NAME, [peers.conda_program("nginx"), "-e", "stderr", "-c", settings], {}, port) as proxy:
            yield Subject(NAME, contest.echoing(Address(port, "/1"), upstream.TOOL), proxy.cpu_seconds)
