#!/bin/sh
# Usage: status.sh STATUS COMMAND...: succeeds if COMMAND exits with STATUS.
expected=$1
shift
"$@"
[ $? -eq "$expected" ]
