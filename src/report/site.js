// The filter of the index that mxsite writes. The table is its only data, and the address of the
// page keeps its settings, so that a link or the back button finds them again.
"use strict";

// From here on the style sheet shows the filter, and no more than the first group of rows.
document.documentElement.classList.add("scripted");

document.addEventListener("DOMContentLoaded", () => {
	const STEP = 100, PREPARED = 1000;
	const COLUMN = { state: 0, key: 1, title: 2, reporter: 3, comments: 4, created: 5, updated: 6 };

	const form = document.getElementById("filter");
	if (!form)
		return;
	const table = document.querySelector("table");
	const more = document.getElementById("more");
	const none = document.getElementById("none");
	const { q, state, sort, count } = form.elements;

	const fold = text => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
	const cell = (issue, name) => issue.row.children[COLUMN[name]].textContent;
	const number = n => n.toLocaleString("en");

	const issues = Array.from(table.querySelectorAll("tbody tr"), row => ({ row }));
	const body = document.createElement("tbody");
	let found = [];

	// Gives the issues with the largest value first. The table comes with the latest change first.
	function by(value) {
		return issues.map(issue => [value(issue), issue])
			.sort(([a], [b]) => (a < b) - (a > b))
			.map(([, issue]) => issue);
	}

	const orders = {
		updated: () => issues,
		created: () => by(issue => cell(issue, "created")),
		comments: () => by(issue => Number(cell(issue, "comments"))),
		key: () => by(issue => -issue.row.dataset.rank),
	};
	const sorted = {};

	// The key, title, tags and reporter, and what the row has no room for.
	function wordsOf(issue) {
		return issue.words ??= fold([cell(issue, "key"), cell(issue, "title"),
			cell(issue, "reporter"), issue.row.dataset.words].join(" "));
	}

	// Gathers them a little at a time, so that the first key that is typed need not wait.
	function prepare(start) {
		issues.slice(start, start + PREPARED).forEach(wordsOf);
		if (start + PREPARED < issues.length)
			setTimeout(prepare, 0, start + PREPARED);
	}

	function showMore() {
		const shown = body.children.length;

		body.append(...found.slice(shown, shown + STEP).map(issue => issue.row));
		more.hidden = body.children.length === found.length;
	}

	function filter() {
		const words = fold(q.value).split(/\s+/).filter(word => word);

		sorted[sort.value] ??= orders[sort.value]();
		found = sorted[sort.value].filter(issue =>
			(!state.value || (issue.state ??= cell(issue, "state")) === state.value) &&
			words.every(word => wordsOf(issue).includes(word)));
		body.replaceChildren();
		showMore();
		none.hidden = found.length > 0;
		count.value = (found.length < issues.length ? number(found.length) + " of " : "") +
			number(issues.length) + (issues.length === 1 ? " issue" : " issues");
	}

	function readAddress() {
		const settings = new URLSearchParams(location.hash.slice(1));

		q.value = settings.get("q") ?? "";
		for (const select of [state, sort]) {
			select.value = settings.get(select.name);
			select.selectedIndex = Math.max(select.selectedIndex, 0);
		}
		filter();
	}

	form.addEventListener("input", () => {
		const changed = [q, state, sort].filter(field => field.value && field.selectedIndex !== 0);

		filter();
		history.replaceState(null, "",
			"#" + new URLSearchParams(changed.map(field => [field.name, field.value])));
	});
	form.addEventListener("submit", event => event.preventDefault());
	more.addEventListener("click", showMore);
	window.addEventListener("hashchange", readAddress);

	table.replaceChildren(table.tHead, body);
	// Words may have been typed while a long table was loading.
	(location.hash && !q.value ? readAddress : filter)();
	setTimeout(prepare, 0, 0);
});
