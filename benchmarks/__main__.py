"""Runs benchmarks, each on a site of its own in a scratch folder, and prints their figures."""

import argparse
import subprocess
import sys
from contextlib import nullcontext
from importlib import import_module

from testing import services
from testing.scratch_site import scratch_site

DEFAULT = (
    "broadcast",
    "big_hall",
    "shortcuts",
    "turn",
    "poll",
    "homework",
    "tournament",
    "league",
    "sign_in",
    "busy_tables",
    "rush",
    "growth",
    "first_page",
    "limits",
)
LONG = ("soak", "faults")


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=" ".join([*DEFAULT, *LONG]))
    parser.add_argument("--phones", type=int, default=1000, choices=range(10, 5001), metavar="N")
    parser.add_argument("--server", choices=("daphne", "uvicorn"), default="daphne")
    parser.add_argument("--clicks", type=int, default=100, help="of the broadcast")
    parser.add_argument("--minutes", type=float, default=10, help="of the soak")
    parser.add_argument("--faults", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--database", choices=("sqlite", "postgresql"), default="sqlite")
    options = parser.parse_args()
    if unknown := set(options.names) - {*DEFAULT, *LONG}:
        parser.error(f"no such benchmark: {', '.join(unknown)}")
    if len(options.names) == 1:
        return _run_here(options)
    flags = [f"--{name}={value}" for name, value in vars(options).items() if name != "names"]
    command = [sys.executable, "-m", "benchmarks", *flags]
    return max(subprocess.call([*command, name]) for name in options.names or DEFAULT)


def _run_here(options: argparse.Namespace) -> int:
    [name] = options.names
    needs_services = name == "faults" or options.database != "sqlite"
    with services.running() if needs_services else nullcontext(()) as started:
        options.services = started
        with scratch_site(*(service.url for service in started)):
            print(f"\n## {name}", flush=True)
            return import_module("benchmarks.stage").perform(name, options)


if __name__ == "__main__":
    sys.exit(main())
