/* matches.csv: a row for each match, in which every name stays text. */
#ifndef SERVER_EXPORT_SPREADSHEET_H
#define SERVER_EXPORT_SPREADSHEET_H

#include "protocol/wire/event_info.h"

void spreadsheet_begin(struct buffer *out);

/* `record` is the tournament as it is stored. */
void spreadsheet_add(struct buffer *out, const struct past_tournament *past, const cJSON *record);

#endif
