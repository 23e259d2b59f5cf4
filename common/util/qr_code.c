#include "common/util/qr_code.h"

#include <qrencode.h>

bool qr_code_make(const char *text, struct qr_code *code)
{
    /* A screen does not get scuffed, so the least error correction gives the largest modules. */
    QRcode *made = QRcode_encodeString(text, 0, QR_ECLEVEL_L, QR_MODE_8, 1);
    const bool fits = made && made->width <= QR_CODE_SIZE_MAX;
    code->size = fits ? made->width : 0;
    for (int row = 0; row < code->size; row++) {
        for (int column = 0; column < code->size; column++) {
            code->dark[row][column] = made->data[row * made->width + column] & 1;
        }
    }
    QRcode_free(made);
    return fits;
}
