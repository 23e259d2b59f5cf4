#include "common/game/course.h"

enum {
    FIRST_SPAN_TICKS = TICKS_PER_SECOND / 2
};

static void merge(struct course *course)
{
    for (int from = 0; from < COURSE_SPANS_MAX; from += 2) {
        course->heights[from / 2] = max_int(course->heights[from], course->heights[from + 1]);
        course->attacks[from / 2] = course->attacks[from] + course->attacks[from + 1];
    }
    course->last /= 2;
    course->merges++;
}

void course_note(struct course *course, int32_t tick, int32_t height, int32_t attack)
{
    while (course->last < tick / FIRST_SPAN_TICKS >> course->merges) {
        if (course->last == COURSE_SPANS_MAX - 1) {
            merge(course);
        }
        course->last++;
        course->heights[course->last] = course->height;
        course->attacks[course->last] = 0;
    }
    course->heights[course->last] = max_int(course->heights[course->last], height);
    course->attacks[course->last] += attack - course->attack;
    course->height = height;
    course->attack = attack;
}
