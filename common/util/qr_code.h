/* QR codes for short texts, such as an address. */
#ifndef COMMON_UTIL_QR_CODE_H
#define COMMON_UTIL_QR_CODE_H

#include <stdbool.h>

enum {
    QR_CODE_SIZE_MAX = 41 /* enough for 130 bytes */
};

/* It has no margin. A reader needs a light one round it. */
struct qr_code {
    int size;
    bool dark[QR_CODE_SIZE_MAX][QR_CODE_SIZE_MAX]; /* [row][column], from the top left */
};

/* Fails if the text is too long. */
bool qr_code_make(const char *text, struct qr_code *code);

#endif
