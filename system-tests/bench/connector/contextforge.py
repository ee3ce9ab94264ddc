"""ContextForge as its tuning guide has it: Gunicorn with a worker for each core, on Postgres and Redis."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from bench import machine, peers, programs, web
from bench.installation import Installation
from bench.load import contest, upstream
from bench.load.contest import Subject
from bench.load.mcp import Address

NAME = "ContextForge"
ADMINISTRATOR = "admin@example.com"

TUNING = {
    "CACHE_TYPE": "redis",
    "DB_POOL_CLASS": "queue",
    "DB_POOL_SIZE": "16",
    "DB_MAX_OVERFLOW": "4",
    "LOG_LEVEL": "ERROR",
    "DISABLE_ACCESS_LOG": "true",
    "COMPRESSION_ENABLED": "false",
    # This version keeps an upstream's session only for a client that has a session itself.
    "USE_STATEFUL_SESSIONS": "true",
    "RATE_LIMITING_ENABLED": "false",
    "SSRF_ALLOW_LOCALHOST": "true",
    "MCPGATEWAY_CATALOG_ENABLED": "false",
    "LLMCHAT_ENABLED": "false",
    "PASSWORD_CHANGE_ENFORCEMENT_ENABLED": "false",
}
SECRETS = (
    "JWT_SECRET_KEY",
    "AUTH_ENCRYPTION_SECRET",
    "PLATFORM_ADMIN_PASSWORD",
    "BASIC_AUTH_PASSWORD",
    "DEFAULT_USER_PASSWORD",
)


@contextmanager
def running(server: peers.Server, qbash: Installation) -> Iterator[Subject]:
    """It borrows the installation's Postgres and Redis."""
    python, port = peers.python_with("contextforge"), peers.free_port()
    with peers.home(NAME) as home:
        environment = {
            "HOME": str(home),
            "HOST": "127.0.0.1",
            "PORT": str(port),
            "DATABASE_URL": qbash.new_database("contextforge").replace("postgresql:", "postgresql+psycopg:"),
            "REDIS_URL": qbash.redis_url(database=1),
            "PLATFORM_ADMIN_EMAIL": ADMINISTRATOR,
            **{name: f"{secrets.token_urlsafe(36)}-Aa1" for name in SECRETS},
            **TUNING,
        }
        make_token = ["-m", "mcpgateway.utils.create_jwt_token", f"--username={ADMINISTRATOR}", "--exp=600", "--admin"]
        headers = {"Authorization": f"Bearer {programs.run([python, *make_token], environment).split()[-1]}"}
        options = [
            f"--bind=127.0.0.1:{port}",
            f"--workers={os.process_cpu_count()}",
            "--timeout=600",
            "--keep-alive=60",
        ]
        command = ["-m", "gunicorn", "--worker-class=uvicorn.workers.UvicornWorker", *options, "mcpgateway.main:app"]
        with peers.serving(NAME, [python, *command], environment, port) as gateway:
            path, tool = _serve(web.Connection(port, headers), server)
            counted = [gateway.process_id, qbash.process_ids["postgres"], qbash.process_ids["redis"]]
            yield Subject(
                NAME, contest.echoing(Address(port, path, headers), tool), lambda: machine.cpu_seconds(counted)
            )


def _serve(api: web.Connection, server: peers.Server) -> tuple[str, str]:
    """The path of a virtual server with the upstream's tool, and that tool's name there."""
    url = f"http://127.0.0.1:{server.port}/1"
    api.send("POST", "/gateways", {"name": "upstream", "url": url, "transport": "STREAMABLEHTTP"})
    (tool,) = [tool for tool in api.send("GET", "/tools") if tool["originalName"] == upstream.TOOL]
    made = api.send("POST", "/servers", {"server": {"name": "bench", "associated_tools": [tool["id"]]}})
    return f"/servers/{made['id']}/mcp", tool["name"]
