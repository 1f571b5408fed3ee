#!/usr/bin/env bats
# The shape of the source, as mxdevel(7) describes it.
load common

# includes_only FOLDER ALLOWED...: its files include no other folder's.
includes_only() {
	find "$ROOT/src/$1" -name '*.[ch]' -exec sed -n 's|^#include "\([a-z]*\)/.*|\1|p' {} + | sort -u >included
	grep -qx "$1" included
	printf '%s\n' "$@" | sort | comm -23 included - | sed "s/^/$1 includes /" | same /dev/null
}

@test "tree: includes point down, and never across the two sides" {
	for side in 'report issue dedupe query tracker event' 'split mail'; do
		read -r -a folders <<<"$side record html base"
		for i in "${!folders[@]}"; do includes_only "${folders[@]:i}"; done
	done
}

@test "tree: shared code names no tracker" {
	names=$(sed -n 's/^[[:space:]]*ROW(\([a-z]*\)).*/\1/p' "$ROOT/src/tracker/list.c" | grep -vx mail | paste -s -d '|' -)
	[[ $names == jira\|* ]]
	cd "$ROOT/src"
	{ grep -riwE "$names" base html mail event query dedupe issue || true; } | same /dev/null
}
