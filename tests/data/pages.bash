# shellcheck shell=bash
# One invented notification, as a mail and as each generator shows it. The pages are the functions
# named by_GENERATOR.

SUBJECT='[jira] [Commented] (KELP-7) Tide <html> table'
SENT='Tue, 3 Mar 2020 10:00:00 +0000'

notification() {
	printf '%s\n' '    [ https://issues.example.org/jira/browse/KELP-7?page=all&focusedCommentId=5#comment-5 ]' '' \
		'Zoë Laver commented on KELP-7:' '------------------------------' '' \
		'Ask bo@example.org whether a < b  && café.' '' '> Tide <html> table' '> -----------------' '>' \
		'>                 Key: KELP-7' '' '--' 'This message was sent by Atlassian Jira' '(v8.3.4#803005)'
}

sent_mail() {
	printf '%s\n' 'From: "Zoë Laver (Jira)" <jira@example.org>' 'To: dev@example.org' "Date: $SENT" \
		"Subject: $SUBJECT" 'Message-ID: <1/2@example.org>' ''
	notification
}

escape() {
	sed 's/&/\&amp;/g; s/</\&lt;/g; s/>/\&gt;/g; s/ë/\&#235;/g'
}

TITLE=$(escape <<<"$SUBJECT")
BODY=$(notification | escape)

by_pipermail() {
	cat <<-END
		<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">
		<HTML><BODY><H1>$TITLE</H1> <B>Zo&#235; Laver (Jira)</B>
		<A HREF="mailto:dev%40example.org?Subject=Re&In-Reply-To=%3C1/2%40example.org%3E" TITLE="$TITLE">jira at example.org
		</A><BR><I>Tue Mar  3 11:00:00 CET 2020</I><UL><LI>Next message: <A HREF="2.html">Other</A></UL>
		<!--beginarticle-->
		<PRE>${BODY/bo@example.org/<A HREF=\"/listinfo\">bo at example.org</A>}
		</PRE>
		<!--endarticle-->
		<a href="/listinfo">More information about the dev mailing list</a></body></html>
	END
}

by_mhonarc() {
	cat <<-END
		<!-- MHonArc v2.6.19 -->
		<!--X-Subject: ${TITLE//-/\&#45;} -->
		<!--X-Date: Tue, 3 Mar 2020 10:20:00 +0000 -->
		<!--X-Message-Id: 1/2@example.org -->
		<!--X-Head-End-->
		<html><body><!--X-Head-of-Message--><table>
		<tr><td><b>From</b> :</td><td>"Zo&euml; Laver (Jira)" &lt;jira@xxxxxxxxxxx&gt;</td></tr>
		<tr><td><b>Date</b> :</td><td>$SENT</td></tr></table><!--X-Head-of-Message-End-->
		<!--X-Body-of-Message-->
		<pre style="margin: 0em;">
		$(sed '/^&gt;/,$d' <<<"$BODY")

		</pre><blockquote style="margin: 0em"><pre style="margin: 0em;">
		$(sed -n 's/^&gt; \{0,1\}//p' <<<"$BODY")
		</pre></blockquote><pre style="margin: 0em;">

		$(sed -n '/^--$/,$p' <<<"$BODY")
		</pre><p><strong>Attachment: <a href="bin00000.bin"><tt>tide.png</tt></a></strong></p>
		<!--X-Body-of-Message-End--></body></html>
	END
}

by_hypermail() {
	cat <<-END
		<?xml version="1.0" encoding="UTF-8"?>
		<html><body><!-- sent="Tue, 3 Mar 2020 15:30:00 IST" -->
		<!-- isosent="20200303100000" -->
		<!-- name="Zoë Laver (Jira)" -->
		<!-- email="jira_at_[hidden]" -->
		<!-- subject="$TITLE" -->
		<!-- id="1/2_at_example.org" -->
		<!-- body="start" --><div class="mail">
		<address class="headers"><dfn>From</dfn>: Zoë Laver<br /></address>
		$(sed 's/^    /\&nbsp;\&nbsp;\&nbsp;\&nbsp;/; s/bo@example.org/bo_at_[hidden]/; s|$|<br />|' <<<"$BODY")
		<span id="received"><dfn>Received on</dfn> Tue Mar 03 2020</span></div>
		<!-- body="end" --></body></html>
	END
}

by_mail_archive() {
	cat <<-END
		<!DOCTYPE html><html><script>let a = "</html><pre>";</script><div class="msgHead">
		<h1><span class="subject"><a href="/s"><span itemprop="name">$TITLE</span></a></span></h1>
		<span class="sender pipe"><a href="/s"><span itemprop="name">Zoë Laver (Jira)</span></a></span>
		<span class="date"><a href="/s">$SENT</a></span></div>
		<div itemprop="articleBody" class="msgBody"><!--X-Body-of-Message--><pre>
		${BODY/bo@example.org/<a data-cfemail=\"01636e416479606c716d642f6e7366\">[email protected]</a>}
		</pre></div><div class="msgButtons">Previous message</div>
		<div class="footer"><ul><li>The Mail Archive home</li><li>1/2@example.org</li></ul></div></html>
	END
}

by_mod_mbox() {
	cat <<-END
		<?xml version="1.0" encoding="UTF-8"?>
		<html><table class="static" id="msgview">
		<tr class="from"><td class="left">From</td><td class="right">Zoë Laver (Jira) &lt;j...@example.org&gt;</td></tr>
		<tr class="subject"><td class="left">Subject</td><td class="right">$TITLE</td></tr>
		<tr class="date"><td class="left">Date</td><td class="right">$SENT</td></tr>
		<tr class="contents"><td colspan="2"><pre>
		$BODY</pre></td></tr>
		<tr class="raw"><td><a href="/dev/202003.mbox/raw/%3c1%252F2@example.org%3e">View raw message</a></td></tr></table></html>
	END
}

by_mod_mbox_xml() {
	printf '%s\n' '<?xml version="1.0" encoding="UTF-8"?>' '<mail id="%3c1%252F2@example.org%3e">' \
		'<from><![CDATA[Zoë Laver (Jira) &lt;j...@example.org&gt;]]></from>' "<subject><![CDATA[$TITLE]]></subject>" \
		"<date><![CDATA[$SENT]]></date>" "<contents><![CDATA[$BODY]]></contents>" '</mail>'
}

by_public_inbox() {
	cat <<-END
		<html><body><pre
		id=b>From: "Zoë Laver (Jira)" &lt;jira@example.org&gt;
		Subject: <a
		href="#r"
		id=t>$TITLE</a>
		Date: $SENT	<a
		href="#r">[thread overview]</a>
		Message-ID: &lt;1/2@example.org&gt; (<a
		href="raw">raw</a>)

		<a
		href="1-a.txt">[-- Attachment #1: Type: text/plain, Size: 400 bytes --]</a>

		$BODY
		</pre><hr><pre>Reply instructions</pre></body></html>
	END
}

by_pony_json() {
	printf '{"from": "Zo\\u00eb Laver (Jira) <ji...@example.org>", "subject": "%s", "mid": "m1",\n' "$SUBJECT"
	printf ' "message-id": "<1\\/2@example.org>", "epoch": 1583229600, "private": false, "body": "%s"}' \
		"$(notification | awk '{ printf "%s\\r\\n", $0 }')"
}

# These show no seconds or no id.

inbox_thread() {
	local id
	echo '<html><body>'
	for id in 1%2F2 3; do
		printf '%s\n' "<pre><a href=#e1 id=m1>*</a> <b>$TITLE</b>" \
			"From: Zoë Laver (Jira) @ 2020-03-03 10:00 UTC (<a href=\"../../$id@example.org/\">permalink</a> / <a href=\"raw\">raw</a>)" \
			'  To: dev' '' "$BODY" '' '<a href=#m1 id=e1>^</a> <a href="../">permalink</a> <a href="raw">raw</a></pre><hr>'
	done
	echo '</body></html>'
}

pony_thread() {
	echo '<html><body><i>You are viewing a plain text version of this content.</i><hr/>'
	echo "Posted to <a href=\"/l\">dev@example.org</a> by Zoë Laver (Jira) &lt;ji...@example.org&gt; on 2020/03/03 10:00:00 UTC<br/><h1>$SUBJECT</h1><pre>$BODY</pre><hr/>"
	printf '<h2>Re: </html> <!-- </h2>\n<b>Posted by Bo Reed &lt;bo...@example.org&gt;.</b><hr/><pre>%s</pre><hr/>\n' Yes. Yes.
	echo '</body></html>'
}

# wiki_history DATE...: the versions of a page, newest first.
wiki_history() {
	echo '<html><meta name="ajs-page-title" content="Tides &amp; moons"><table id="page-history-container">'
	for (( ; $#; )); do
		echo "<tr id=\"rowForVersion$#\"><td>v. $#</td><td>$1</td><td><a class=\"url fn\">Ada Quill</a>:"
		echo "<span class=\"change-comment\">(step $#)</span></td></tr>"
		shift
	done
	echo '</table></html>'
}

# wiki_information DATE...: its recent changes.
wiki_information() {
	echo '<html><table class="pageInfoLayoutTable"><tr><td><table class="pageInfoTable">'
	echo '<tr><td>Titel:</td><td>Tides &amp; moons</td></tr><tr><td>Autor:</td><td>Ada Quill</td><td>Mär 03, 2020</td></tr>'
	echo '</table></td><td><table class="tableview"><tr><th>Zeit</th></tr>'
	printf '<tr><td>%s</td><td><a class="url fn">Ada Quill</a></td></tr>\n' "$@"
	echo '</table></td></tr></table></html>'
}
