"""All that a task's process gives up before it runs the script."""

import os
import resource
import sys
import sysconfig

from qbash_sandbox import landlock, libc, syscalls
from qbash_sandbox.policy import Policy

_MAX_OPEN_FILES = 256


def limit_resources(max_memory: int, max_file_size: int) -> None:
    limits = {resource.RLIMIT_FSIZE: max_file_size, resource.RLIMIT_NOFILE: _MAX_OPEN_FILES, resource.RLIMIT_CORE: 0}
    if sys.platform == "linux":  # macOS does not enforce a limit on address space
        libc.use_one_malloc_arena()
        limits[resource.RLIMIT_AS] = max_memory
    for kind, limit in limits.items():
        resource.setrlimit(kind, (limit, limit))


class Confinement:
    """Prepared in the zygote, applied in each child. `obstacle` says why this machine cannot apply it, if so."""

    def __init__(self) -> None:
        architecture = syscalls.ARCHITECTURES.get(os.uname().machine)
        if sys.platform != "linux" or architecture is None:
            self.obstacle: str | None = "it needs Linux on x86-64 or 64-bit Arm"
            return
        self._policy = Policy(architecture)
        self._readable = _interpreter_files()
        self.obstacle = self._try_in_a_child()

    def apply(self, scratch: str, packages: list[str]) -> None:
        libc.forbid_new_privileges()
        landlock.restrict([*self._readable, *packages], writable=[scratch, os.devnull])
        self._policy.enforce()

    def _try_in_a_child(self) -> str | None:
        if (child := os.fork()) == 0:
            try:
                self.apply(os.devnull, [])
            except OSError as refusal:
                os._exit(refusal.errno or 1)
            os._exit(0)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        return (
            f"it needs Landlock and seccomp, from Linux 5.13, and the kernel said: {os.strerror(abs(status))}"
            if status
            else None
        )


def _interpreter_files() -> list[str]:
    """The standard library, the SDK, and the folders of the shared libraries that extension modules load."""
    with open("/proc/self/maps") as maps:
        libraries = {os.path.dirname(line.split(maxsplit=5)[-1].strip()) for line in maps if ".so" in line}
    time_zones = (sysconfig.get_config_var("TZPATH") or "").split(os.pathsep)
    paths = {
        *sys.path,
        *libraries,
        *time_zones,
        os.path.join(sys.base_prefix, "lib"),
        "/etc/ld.so.cache",
        "/dev/urandom",
    }
    return [path for path in paths if os.path.exists(path)]
