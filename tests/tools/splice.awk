# For each line of the input, writes files in which it and the lines below it stand inside a
# message: once on a line of their own, and once glued to the text above.
# usage: awk -v above=TEXT -v prefix=PATH -f splice.awk FILE...
{ line[++count] = $0 }

END {
	for (i = 1; i <= count; i++) {
		text = line[i] "\n" line[i + 1] "\n" line[i + 2] "\n"
		if (line[i] == "" || seen[text]++)
			continue
		for (j = 3; j < 12; j++)
			text = text line[i + j] "\n"
		for (glued = 0; glued <= 1; glued++) {
			file = prefix i "-" glued
			printf "%s%s%s", above, glued ? "" : "\n", text "one\ntwo\nthree\n" >file
			close(file)
		}
	}
}
