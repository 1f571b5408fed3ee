# awk -f judge-cuts.awk owners WHOLE CUT: prints each row of CUT that says something wrong.
# Both tables start with the column `origin`; `owners` is from cut-everywhere.awk. A row is right
# if, beside some row of its whole entry, each value is the same, is empty or is marked as cut.
# The file `tally` gets the number of rows with a marked value, and of those without.
BEGIN { FS = "\t" }

function entry(origin) {
	sub(/.*:/, "", origin)
	return int((origin - 1) / 5) + 1
}

function agrees(row,    whole, i) {
	split(row, whole, "\t")
	for (i = 2; i <= NF; i++)
		if ($i != "" && $i "" != whole[i] "" && $i !~ /…$/)
			return 0
	return 1
}

FILENAME == ARGV[1] { owner[FNR] = $0; next }
FILENAME == ARGV[2] { rows[entry($1), ++count[entry($1)]] = $0; next }
{
	from = owner[entry($1)]
	for (n = count[from]; n > 0 && !agrees(rows[from, n]); n--)
		continue
	if (n < 1)
		printf "cut:   %s\nwhole: %s\n", $0, rows[from, 1]
	marked += /…/
}
END { print marked, FNR - marked >"tally" }
