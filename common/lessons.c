#include "common/lessons.h"

#include <string.h>

// clang-format off
const struct lesson_offer lesson_offers[LESSON_COUNT] = {
    {"tki", SAY_lesson_tki,
     "...JJJ..../L..ZZJS.../LTTTZZSSOO/LLTIIIISOO", false},
    {"dt-cannon", SAY_lesson_dt_cannon,
     "....T...../...TTTI.../....SSIZZ./OO.SSLIJZZ/OO.LLLIJJJ "
     ".....S..../..LL.SS.../...LZZS..I/JJ.LGZZOOI/J..GGGGOOI/JTTTGGGGGI/GGTGGGGGGG/GG.GGGGGGG "
     ".....G..../..GG.GG.../...GGGG..G/GGTGGGGGGG/GTTGGGGGGG/GGTGGGGGGG", false},
    {"albatross", SAY_lesson_albatross,
     "...ZZ....I/STTTZZJJJI/SSTOOLLLJI/.S.OOL...I", false},
    {"pelican", SAY_lesson_pelican,
     ".....LL..I/SZZTTTLOOI/SSZZTJLOOI/.S...JJJ.I", false},
    {"flamingo", SAY_lesson_flamingo,
     ".Z......../ZZ......L./ZTTTSSLLLJ/OOTSSIIIIJ/OO......JJ", false},
    {"number-one", SAY_lesson_number_one,
     "....LL..../.....L..S./IIIITLZZSS/JJJTTOOZZS/..J.TOO...", false},
    {"mr-t-spin", SAY_lesson_mr_t_spin,
     "I........./I....L..../I....L..../I.S..LL..J/OOSSZZTTTJ/OO.S.ZZTJJ", false},
    {"mko", SAY_lesson_mko,
     "S.....Z..I/SS...ZZ..I/JS...ZLOOI/JJJ.LLLOOI", false},
    {"pco", SAY_lesson_pco,
     "ILLL....SS/ILOO...SST/IJOO..ZZTT/IJJJ...ZZT "
     "GGGGIIIIGG/GGGGLLLGGG/GGGGLTGGGG/GGGGTTTGGG", false},
    {"grace", SAY_lesson_grace,
     "LLLJJJ..../LZOOSJ..../ZZOOSS..../ZIIIIS.... "
     "GGGGGGIIII/GGGGGGLOOJ/GGGGGGLOOJ/GGGGGGLLJJ", false},
    {"perfect-clears", SAY_lesson_perfect_clears,
     "GGGG....GG/GGGG...GGG/GGGG..GGGG/GGGG...GGG "
     "GGGGGG..../GGGGGG..../GGGGGG..../GGGGGG.... "
     "GGG.....GG/GGG....GGG/GGG...GGGG/GGG....GGG", true},
};
// clang-format on

const struct lesson_offer *lesson_offer_find(const char *name)
{
    for (int i = 0; i < LESSON_COUNT; i++) {
        if (strcmp(lesson_offers[i].name, name) == 0) {
            return &lesson_offers[i];
        }
    }
    return NULL;
}
