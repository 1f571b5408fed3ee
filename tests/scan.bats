#!/usr/bin/env bats
load common

@test "scan: the vector and the portable version of every function agree" {
	"${MX_TOOLS:-$ROOT/.build/default/tools}/scan" | sort >compared
	grep -o 'scan_[a-z0-9_]*(' "$ROOT/src/base/scan.h" | tr -d '(' | sort -u | same compared
}
