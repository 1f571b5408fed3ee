# Reads a dated result list, and writes each entry once for every byte of its body, cut there.
# The file `owners` gets a line for each entry written: the number of the entry that it came from.
NR % 5 == 1 { subject = $0 }
NR % 5 == 3 { thread = $0 }
NR % 5 == 4 {
	entry++
	for (n = 1; n < length($0); n++) {
		printf "%s\n\n%s\n%s\n\n", subject, thread, substr($0, 1, n)
		print entry >"owners"
	}
}
