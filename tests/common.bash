# shellcheck shell=bash
# Loaded by every bats file. The programs come from $MX_BIN, else from bin/.
bats_require_minimum_version 1.5.0

TESTS=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
ROOT=${TESTS%/*}
DATA=$TESTS/data
PATH=${MX_BIN:-$ROOT/bin}:$PATH
export TESTS ROOT DATA LC_ALL=C
unset MX_ALIASES NO_COLOR COLUMNS

setup() {
	set -o pipefail
	cd "$BATS_TEST_TMPDIR" || return
}

# is LINE...: standard input is exactly these lines, with ' | ' standing for a tab.
is() {
	diff -u --label expected --label got <(printf '%s\n' "$@" | sed $'s/ | /\t/g') -
}

# same FILE: standard input is exactly that file.
same() {
	diff -u --label expected --label got "$1" -
}

# count N: standard input has N lines.
count() {
	wc -l | tr -d ' ' | is "$1"
}

# check_case FOLDER: runs the script `cmd` in a copy of that folder of tests/cases. It must print
# the file `out`, say the file `err` (else nothing) and exit with `status` (else 0).
check_case() {
	local folder=$TESTS/cases/$1 status=0
	cp -R "$folder" case
	(cd case && bash -o pipefail -e cmd) >out 2>err </dev/null || status=$?
	if [ -f "$folder/err" ]; then same "$folder/err"; else same /dev/null; fi <err
	same "$folder/out" <out
	if [ -f "$folder/status" ]; then same "$folder/status"; else is 0; fi <<<"$status"
}
