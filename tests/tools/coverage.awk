# Sums up the output of `gcov -n` for the C files in src, and fails below `least` percent.
/^File / {
	file = substr($2, 2, length($2) - 2)
}

/^Lines executed:/ && file ~ /^src\/.*\.c$/ {
	percent = substr($2, length("executed:") + 1) + 0
	printf "%6.1f%% of %4d  %s\n", percent, $4, file
	run += int(percent * $4 / 100 + 0.5)
	all += $4
	file = ""
}

END {
	percent = all ? 100 * run / all : 0
	printf "%6.1f%% of %4d  lines in src\n", percent, all
	exit percent < least
}
