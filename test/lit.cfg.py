# flake8: noqa: F821 (lit defines `config`)
import glob
import os
import shutil
import subprocess
import sys

sys.path.append(os.path.dirname(__file__))
from lit_format import ShaderTest  # noqa: E402

config.name = "ShaderDialect"
config.test_format = ShaderTest()
# For the folders whose tests need a real shell.
config.shell_format = ShaderTest(execute_external=True)
config.suffixes = [".mlir", ".spvasm", ".test", ".vert", ".frag", ".comp",
                   ".tesc", ".tese", ".geom", ".mesh", ".task"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.join(config.source_root, "test")
config.test_exec_root = os.path.join(config.build_root, "test")

config.environment["PATH"] = os.pathsep.join([
    *filter(None, [lit_config.params.get("tools")]),
    os.path.join(config.build_root, "bin"),
    config.llvm_tools_dir,
    # The tests use the options of GNU's tools, which Homebrew keeps apart.
    *glob.glob(os.environ.get("HOMEBREW_PREFIX", "/opt/homebrew") + "/opt/*/libexec/gnubin"),
    os.environ["PATH"],
])
for name in ("HOME", "XDG_CACHE_HOME", "ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS"):
    if name in os.environ:
        config.environment[name] = os.environ[name]
config.substitutions.append(("%root", config.source_root))

# Debian 12's tools know no extension after 2022; scripts/install-deps gets newer ones.
current_tools = "/opt/shader-dialect/conda/bin"
if os.path.exists(os.path.join(current_tools, "glslang")):
    config.available_features.add("current-tools")
for name in ("glslang", "spirv-as", "spirv-dis", "spirv-val"):
    config.substitutions.append(("%" + name, os.path.join(current_tools, name)))
# Debian 12's lavapipe has neither mesh shaders nor ray queries.
if os.path.isdir("/opt/shader-dialect/conda/share/vulkan/icd.d"):
    config.available_features.add("recent-lavapipe")
# shader-verify is built with GLSL where there is EGL, and runs it on Mesa.
if glob.glob("/usr/share/glvnd/egl_vendor.d/*mesa*") and os.path.isdir("/usr/include/EGL"):
    config.available_features.add("opengl")
# SPIRV-Tools learnt SPV_KHR_ray_tracing_position_fetch after Debian 12's.
if shutil.which("spirv-as") and subprocess.run(
        ["spirv-as", "-", "-o", os.devnull], capture_output=True,
        input=b"OpCapability RayTracingPositionFetchKHR").returncode == 0:
    config.available_features.add("spirv-position-fetch")
# shader-verify's use of ASan needs poisoning, which a sanitized build must switch off.
if not lit_config.params.get("sanitized") and glob.glob(os.path.join(
        config.llvm_tools_dir, "..", "lib", "clang", "*", "lib", "linux", "libclang_rt.asan-*.so")):
    config.available_features.add("asan-runtime")
if lit_config.params.get("sanitized"):
    config.available_features.add("sanitized")
config.substitutions.append(("%build", config.build_root))
config.environment["SHADER_BUILD_DIR"] = config.build_root
config.available_features.add(sys.platform)
