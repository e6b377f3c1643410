import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings

settings.register_profile(
    "pure_lr",
    max_examples=int(os.environ.get("PURE_LR_EXAMPLES", 50)),
    derandomize="CI" in os.environ,
    database=None,
    deadline=None,
    report_multiple_bugs=False,
    phases=[Phase.explicit, Phase.generate, Phase.shrink],
    suppress_health_check=[
        HealthCheck.too_slow,
        HealthCheck.differing_executors,
        HealthCheck.filter_too_much,
    ],
)
settings.load_profile("pure_lr")


@pytest.fixture
def reference_data():
    if "PURE_LR_DATA" not in os.environ:
        pytest.skip("PURE_LR_DATA names no directory of data; see docs/accuracy.md")
    return Path(os.environ["PURE_LR_DATA"])
