import os
import subprocess
import sys
from pathlib import Path

START = """
import sys, config.wsgi, config.urls
print(sorted(sys.modules.keys() & {"av", "numpy", "openpyxl", "pypdfium2"}))
"""


def test_a_process_starts_without_the_libraries_that_few_requests_need(tmp_path):
    env = os.environ | {
        "BALCAO_DATA_DIR": str(tmp_path),
        "DJANGO_SETTINGS_MODULE": "config.settings",
    }
    root = Path(__file__).parents[1]

    said = subprocess.check_output([sys.executable, "-c", START], cwd=root, env=env, text=True)

    assert said.splitlines()[-1] == "[]"
