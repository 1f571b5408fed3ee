#!/usr/bin/env bats
# mxsplit -j: what several processes give is what one gives.
load common

TOOLS=${MX_TOOLS:-$ROOT/.build/default/tools}
export FILES=$BATS_FILE_TMPDIR

setup_file() {
	local i
	cd "$FILES" || return
	mkdir mixed months
	for i in 1 2 3 4; do
		"$TOOLS/generate" --seed $i --megabytes 2 mbox | gzip -1 >months/$i.gz
		"$TOOLS/generate" --seed $i --events 300 mbox >mixed/$i.mbox
		"$TOOLS/generate" --seed $i --events 300 list >mixed/$i.page
		mxsplit mixed/$i.page >mixed/$i.records
		head -c 30000 months/$i.gz >mixed/$i.torn.gz
		ln -s nowhere mixed/$i.link
	done
	for i in {1..40}; do echo "Note $i" >"mixed/$i.text"; done
}

# outcome ARGUMENT...: all that a run tells.
outcome() {
	local status=0
	mxsplit "$@" 2>said || status=$?
	cat said
	echo "exit $status"
}

# agree ARGUMENT...: the file `one` is the outcome with any number of jobs.
agree() {
	local jobs
	outcome -j 1 "$@" <"$DATA/example.mbox" >one
	for jobs in 2 3 8 1000; do
		outcome -j $jobs "$@" <"$DATA/example.mbox" | cmp one -
	done
}

# start ARGUMENT...: runs mxsplit until it has begun to write to a reader that reads no further.
# It and all its children hold the pipe that descriptor 7 reads.
start() {
	mkfifo output alive
	mxsplit "$@" >output 8>alive 2>err 3>&- &
	pid=$!
	exec 6<output 7<alive
	read -r -t 60 -n 1 <&6
}

all_end() {
	timeout 60 cat <&7
}

@test "jobs: records, their positions, messages and the exit status are the same" {
	agree "$FILES/mixed" missing "$FILES/months" "$FILES/mixed/2.page"
	[ "$(grep -c '^mx1' one)" -gt 5000 ]
	grep -c 'the last of 40 like this' one | is 1
	tail -n 1 one | is 'exit 1'
}

@test "jobs: every input of the test cases gives the same, also in the report" {
	agree "$TESTS/cases" "$DATA"
	agree --max-size 300 "$TESTS/cases" "$DATA"
	agree --report "$TESTS/cases" "$DATA"
	[ "$(wc -l <one)" -gt 1000 ]
}

@test "jobs: indexes are reported by folder and by run" {
	mkdir indexes
	printf '<!-- MHonArc v2.6.19 -->\n<html><li>Tides</html>' >indexes/thread.html
	agree "$FILES/mixed/1.mbox" indexes indexes/thread.html "$FILES/months"
	grep -c -e '^mxsplit: indexes: it holds indexes' -e '^mxsplit: indexes/thread.html: .* an index' one | is 2
}

@test "jobs: standard input and pipes are read in their turn" {
	agree "$FILES/months" - "$FILES/mixed/1.mbox" -
	mxsplit -j 3 "$FILES/months/1.gz" <(cat "$DATA/example.mbox") | mxfields key >keys
	mxsplit -j 1 "$FILES/months/1.gz" "$DATA/example.mbox" | mxfields key | same keys
}

@test "jobs: a worker that holds too much waits" {
	mxsplit "$FILES/months" >few
	for _ in {1..8}; do cat few; done >big
	"$TOOLS/generate" --megabytes 40 mbox >>big
	mxsplit -j 1 big big | cksum >one
	mxsplit -j 2 big big | cksum | same one
}

@test "jobs: several files are at work at once" {
	mkdir path
	# Each waits until all three have started.
	cat >path/gzip <<END
#!/bin/sh
touch started.\$\$
until [ "\$(ls started.* | wc -l)" -ge 3 ]; do sleep 0.05; done
exec $(command -v gzip) "\$@"
END
	chmod +x path/gzip
	PATH=$PWD/path:$PATH timeout 60 mxsplit -j 3 "$FILES"/months/[123].gz >out
	mxsplit -j 1 "$FILES"/months/[123].gz | cmp out -
}

@test "jobs: a run that is killed leaves no child" {
	local signal
	for signal in KILL TERM; do
		start -j 3 "$FILES/months" "$FILES/months"
		kill -$signal "$pid"
		all_end
		rm output alive
	done
}

@test "jobs: nor does one that waits for compressed input" {
	mkfifo input
	exec 5<>input
	head -c 60000 "$FILES/months/1.gz" >&5
	start -j 1 "$DATA/example.mbox" input 5>&-
	kill -KILL "$pid"
	all_end
}

@test "jobs: a reader that leaves ends the run without a word" {
	local status=0
	start -j 3 "$FILES/months" "$FILES/months"
	exec 6<&-
	wait "$pid" || status=$?
	all_end
	[ $status = 141 ]
	same /dev/null <err
}

@test "jobs: a failed write is exit 2, and is told once" {
	[ -w /dev/full ] || skip 'no /dev/full'
	run -2 bash -c "mxsplit -j 3 '$FILES/months' >/dev/full"
	is 'mxsplit: cannot write to standard output: No space left on device' <<<"$output"
}

@test "jobs: a worker that is killed is exit 2" {
	mkdir path
	# shellcheck disable=SC2016
	printf '#!/bin/sh\nkill -KILL $PPID\n' >path/gzip
	chmod +x path/gzip
	PATH=$PWD/path:$PATH run -2 mxsplit -j 2 "$FILES/months"
	[[ $output = 'mxsplit: a job ended early (Killed'*'), and the records are not complete; try -j 1' ]]
}

@test "jobs: where no further process can be started, those that there are do the work" {
	local n
	[ ! -e "$TOOLS/faulty/mxsplit.cannot-wrap" ] || skip 'the linker has no --wrap'
	mxsplit -j 1 "$FILES"/mixed/*.{mbox,page} >one
	for n in {1..9}; do
		MX_FAULT="fail spawn $n" MX_FAULT_LOG=struck "$TOOLS/faulty/mxsplit" -j 3 \
			"$FILES"/mixed/*.{mbox,page} | cmp one -
	done
	count 9 <struck
}

@test "jobs: what one job can read under a tight limit, any number can" {
	local limit
	"$TOOLS/generate" --megabytes 40 list >big
	for limit in '-n 10' '-n 11' '-n 12' '-v 30000' '-d 30000'; do
		# shellcheck disable=SC2086 # an option and its value
		limited() { (exec 3>&- 4>&- && ulimit $limit && exec mxsplit "$@"); }
		limited -j 1 "$FILES/months" big big >one 2>/dev/null || continue
		limited -j 3 "$FILES/months" big big | cmp one -
	done
}

@test "jobs: messages that nobody reads end the run as they end one job" {
	local jobs
	mkfifo unread
	# shellcheck disable=SC2094 # a pipe whose only reader is closed
	exec 5<>unread 6>unread 5<&-
	for jobs in 1 3; do
		mxsplit -j $jobs "$FILES/mixed" >/dev/null 2>&6 || echo $? >exit-$jobs
	done
	same exit-1 <exit-3
}

@test "jobs: the number must be one" {
	local jobs
	for jobs in 0 -1 2x ''; do
		run -2 mxsplit -j "$jobs" "$DATA/example.mbox"
		is "mxsplit: --jobs needs a number above 0, not '$jobs'" <<<"$output"
	done
}
