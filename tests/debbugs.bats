#!/usr/bin/env bats
# Debbugs mail that is cut, or shaped to take long.
load common
load data/layouts

# record SUBJECT N START TEXT: a server's mail whose body is START and N times TEXT, in which NTH counts.
record() {
	awk -v subject="$1" -v n="$2" -v start="$3" -v text="$4" 'BEGIN {
		printf "From x Tue Mar  3 10:00:00 2020\nFrom: %s <a@example.org>\nSubject: %s\n\n%s",
			subject ~ /Tide/ ? "Ada" : "Kelp Bug Tracking System", subject, start
		at = index(text, "NTH")
		for (i = 1; i <= n; i++) printf "%s", at ? substr(text, 1, at - 1) i substr(text, at + 3) : text
		print ""
	}' | mxsplit
}

@test "debbugs: a person's mail may repeat anything" {
	for text in 'Package: a\n' 'On 1 a wrote:\n> b\n' 'a:\n' '> \n\n' ' ' '-----BEGIN PGP SIGNED MESSAGE-----\n'; do
		record 'Bug#12: Tide' 100000 'Version: 1\n' "$text" | timeout 60 mxfields key,text,refs | cut -f 1 | is 'debbugs#12'
	done
}

@test "debbugs: a transcript may change any number of bugs" {
	record Processed: 30000 'Processing control commands:\n' '> close\nBug #NTH [kelp] T\nMarked Bug as done\n' |
		timeout 60 mxfields key,change | sort -u | count 30000
}

@test "debbugs: a merge whose rows would outgrow the transcript is reported" {
	record Processed: 50000 'Processing control commands:\nMerged' ' NTH' >records
	run -1 --separate-stderr timeout 60 mxfields key records
	[ "${lines[0]}" = 'debbugs#1' ]
	# shellcheck disable=SC2154 # run sets it
	[[ $stderr == *'results repeat too often, so its end was left out' ]]
}

@test "debbugs: a transcript that is cut anywhere tells only changes that the whole does" {
	mxsplit "$TESTS/cases/debbugs/a-transcript-is-an-event-for-each-changed-bug/mbox" >whole
	mxfields key,field,old,new whole | sort -u >changes
	cut_anywhere <whole | mxfields -w source=debbugs key,field,old,new | sort -u | same changes
}
