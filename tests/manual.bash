# shellcheck shell=bash
# Takes examples out of the documentation and runs them. In a transcript, a command starts with
# "$ " and goes on in lines indented by four spaces; what follows is its output.

# displays PAGE [RECIPE]: the text of that recipe's display, or else of all that are no recipes.
displays() {
	awk -v wanted="${2-}" '
		/^\.\\" recipe: / { name = $3 }
		/^\.Ed/ { inside = 0; name = "" }
		inside && name == wanted
		/^\.Bd -literal/ { inside = 1 }
	' "$ROOT/man/$1" | sed 's/\\&//g; s/\\(:e/ë/g; s/\\e/\\/g'
}

# replay TRANSCRIPT: runs its commands in one shell, which stops at a failure. They must print what
# it shows, messages included.
replay() {
	grep -q '^\$ ' "$1"
	awk '
		function finish() {
			if (command != "")
				printf "cat <<\\END_OF_COMMAND\n%sEND_OF_COMMAND\n%s", command, substr(command, 3)
			command = ""
		}
		command != "" && /^    / { command = command $0 "\n"; next }
		{ finish() }
		/^\$ / { command = $0 "\n" }
		END { finish() }
	' "$1" >"$1.sh"
	bash -e "$1.sh" </dev/null 2>&1 | same "$1"
}

# Fills the current folder with the files that the manual's examples name.
lay_out_examples() {
	cp "$DATA"/{example.mbox,short.mbox,example-page.txt,aliases.tsv} .
	mxsplit example.mbox >kelp.mx
}
