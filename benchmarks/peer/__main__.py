"""`python -m benchmarks.peer migrate|serve|worker`, with its settings in the environment."""

import sys
from importlib import import_module

import uvloop

ROLES = {"migrate": "schema", "serve": "webhook", "worker": "worker"}

if __name__ == "__main__":
    uvloop.run(import_module(f"benchmarks.peer.{ROLES[sys.argv[1]]}").main())
