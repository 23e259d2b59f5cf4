/* A fumen's comments: how they are escaped, and the quiz that one may hold. A quiz gives the hold,
 * the piece in play and the queue, and then perhaps a remark: "#Q=[T](I)OL;well done". */
#ifndef PROTOCOL_FUMEN_FUMEN_COMMENT_H
#define PROTOCOL_FUMEN_FUMEN_COMMENT_H

#include "protocol/fumen/fumen.h"

enum {
    FUMEN_COMMENT_SIZE = FUMEN_COMMENT_MAX + 1
};

/* As JavaScript's escape() and unescape(), between UTF-8 and printable ASCII. Escaping stops at the
 * first character that does not fit. */
void fumen_comment_escape(const char *comment, char escaped[FUMEN_COMMENT_SIZE]);
void fumen_comment_unescape(const char *escaped, char comment[FUMEN_COMMENT_SIZE]);

/* Pieces are capital letters. */
struct fumen_quiz {
    char hold;                       /* or 0 */
    char pieces[FUMEN_COMMENT_SIZE]; /* the one in play, then the queue */
    char rest[FUMEN_COMMENT_SIZE];   /* what follows them, without spaces */
};

/* Returns false if the comment is not a quiz. */
bool fumen_quiz_parse(const char *comment, struct fumen_quiz *quiz);

/* If the comment is a quiz, takes from it the piece with the letter `placed`, which may be 0. A
 * quiz that has run out leaves its remark. */
void fumen_quiz_advance(char comment[FUMEN_COMMENT_SIZE], char placed);

/* `pieces` must not be empty, and `hold` may be 0. */
void fumen_quiz_format(char hold, const char *pieces, char comment[FUMEN_COMMENT_SIZE]);

#endif
