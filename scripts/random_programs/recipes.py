"""The ways in which spirv-opt reshapes a program."""

OPTIMIZATIONS: dict[str, list[str]] = {
    "plain": [],
    "opt": ["-O"],
    "small": ["-Os"],
    "inlined": ["--wrap-opkill", "--eliminate-dead-branches", "--merge-return",
                "--inline-entry-points-exhaustive", "--eliminate-dead-functions"],
    "ssa": ["--ssa-rewrite"],
    # Leaves variables in memory, with access chains and loads far from their users.
    "reused": ["--eliminate-local-single-block", "--redundancy-elimination", "--merge-blocks"],
}
# The compiler treats a variable without a name as a temporary.
NAMINGS: dict[str, list[str]] = {"": [], "-stripped": ["--strip-debug"]}
RECIPES = {name + suffix: flags + stripping
           for name, flags in OPTIMIZATIONS.items() for suffix, stripping in NAMINGS.items()}
