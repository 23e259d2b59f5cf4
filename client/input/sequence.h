/* The meaning of one whole character or escape sequence. The decoder finds where each ends. */
#ifndef CLIENT_INPUT_SEQUENCE_H
#define CLIENT_INPUT_SEQUENCE_H

#include "client/input/input.h"

/* Reads a character from a plain terminal, where controls stand for Ctrl and a letter. Returns
 * false if it means nothing. */
bool sequence_read_character(int32_t character, bool alt, struct input *input);

/* Reads what follows the ESC of a CSI or SS3 sequence, such as "[1;5D" or "OA". Returns false if
 * it means nothing. */
bool sequence_read(const char *sequence, struct input *input);

/* The same for a control string without its end mark, such as "]11;rgb:ff/ff/ff". */
bool sequence_read_string(const char *string, struct input *input);

#endif
