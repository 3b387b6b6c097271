"""Programs that run with an installation's settings, and print their figures as JSON."""

import benchmarks.speed.inside  # noqa: F401 (it sets Django up)
