"""lit's usual format, which skips the tests that run a shader where none can run."""

import re
import sys
from pathlib import Path

import lit.formats
import lit.Test

RUNS_SHADERS = re.compile(r"shader-verify|%\{?verify|measure-mutations|report-damage|benchmarks/")


class ShaderTest(lit.formats.ShTest):
    def execute(self, test, settings):
        text = Path(test.getSourcePath()).read_text(errors="replace")
        runs_shaders = test.path_in_suite[0] == "Verify" or RUNS_SHADERS.search(text)
        if runs_shaders and sys.platform != "linux":
            return lit.Test.Result(lit.Test.UNSUPPORTED, "shaders run only on Linux")
        return super().execute(test, settings)
