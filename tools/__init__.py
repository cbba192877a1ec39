"""Benchmarks, model training and the set-up of test tools."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the companion does, or idle threads spin
