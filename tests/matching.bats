#!/usr/bin/env bats
# The two matchers: the patterns that mail is read with, and the regular expressions of conditions.
load common
load data/notices

TOOLS=${MX_TOOLS:-$ROOT/.build/default/tools}

# repeated N TEXT
repeated() {
	TEXT=$2 awk -v n="$1" 'BEGIN { while (n--) printf "%s", ENVIRON["TEXT"] }'
}

# finds TEXT EXPRESSION...: each one matches the text.
finds() {
	local expression
	record '' Ines "$1" Text. >one
	for expression in "${@:2}"; do
		echo "$expression"
		mxpick "subject~$expression" one | same one
	done
}

@test "matching: a hole takes the fewest bytes that let the rest match" {
	"$TOOLS/pattern" '%w/%w/%d ' 'a/b/c/1/2 rest' | is 'a | b/c/1 | 2 | rest'
	"$TOOLS/pattern" '%t%- %t%$' 'a--b-- c  d' | is 'a--b | c  d | '
	"$TOOLS/pattern" '%t(%u-%d)' '(A-1) (Ab-2) (A_2-30).' | is '(A-1) (Ab-2)  | A_2 | 30 | .'
	run -1 "$TOOLS/pattern" '%u' '2AB'
}

@test "matching: a pattern of many holes does not try every way to fill them" {
	run -1 timeout 60 "$TOOLS/pattern" '%w/%w/%w/%w/%w/%w/%w/%d' "$(repeated 5000 /)"
	run -1 timeout 60 "$TOOLS/pattern" '%t %t %t %t %t %t %t!' "$(repeated 5000 'a ')"
	run -1 timeout 60 "$TOOLS/pattern" '%t%d%t%-%t%d%t%-%t!' "$(repeated 2000 '11--')"
}

@test "matching: random expressions match just what they do in the C library" {
	"$TOOLS/regex" >out
	count 1 <out
	read -r matched unmatched <out
	[ "$matched" -gt 100000 ]
	[ "$unmatched" -gt 100000 ]
}

@test "matching: an expression knows characters, words and counts" {
	finds 'Crème brûlée, brûlée (2)' 'cr.me' 'CRÈME.*\<brûlée\>' '^.{24}$' '[(]2\)$' 'x|(me ){1,}b'
	for expression in 'cr..me' '\<lée' '^.{25}'; do mxpick "subject~$expression" one | count 0; done
}

@test "matching: a back-reference works where the C library has them" {
	getconf GNU_LIBC_VERSION || skip 'this is not glibc'
	finds 'Crème brûlée, brûlée' '(br[^ ,]+), \1'
	mxpick 'subject~(cr.me) \1' one | count 0
}

@test "matching: an expression that is bad or too large is refused" {
	for expression in 'a(' '[a' 'a{2,1}' "a\\" '((a{200}){200}){200}' "$(repeated 5000 '(')"; do
		run -2 timeout 60 mxpick "text~$expression" /dev/null
		[[ $output == 'mxpick: in the condition'* ]]
	done
}

@test "matching: an expression takes time in proportion to the text" {
	record '' Ines Log "$(seq -f 'error %g in tâche —' 40000) deadlock" >one
	for expression in '.*' 'error.*' '(\w+ )*' '(.|..)*' '[0-4].{0,60}' 'in.{20,200}' '\b.+\b.+'; do
		echo "$expression"
		timeout 120 mxpick "body~${expression}timeout" one | count 0
		timeout 120 mxpick "body~${expression}deadlock" one | same one
	done
}
