/* jira_mail.h: an event in the words of Jira Server's text mail. */
#ifndef MX_BENCH_JIRA_MAIL_H
#define MX_BENCH_JIRA_MAIL_H
#include "history.h"

enum { JIRA_WORKLOG_MINUTES = 10 };

/* Fills in the event's mail and its url. */
void jira_write_mail(struct prose *prose, struct event *event);

#endif
