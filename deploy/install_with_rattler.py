"""Installs a list of conda-forge packages into a folder, for machines that have Python and no conda."""

import asyncio
import sys
from pathlib import Path

import rattler


async def install(package_list: Path, prefix: Path) -> None:
    packages = await rattler.solve(
        ["conda-forge"], package_list.read_text().split(), virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(packages, prefix, execute_link_scripts=True)


if __name__ == "__main__":
    asyncio.run(install(Path(sys.argv[1]), Path(sys.argv[2])))
