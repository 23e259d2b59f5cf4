/* A seeded storm of clients against a real server, beside one honest duel, a run of tournaments,
 * and a few clients that each check one feature (part.h).
 *
 *     soak SERVER SECONDS SEED [--flat]
 *
 * The storm goes on past SECONDS until everything in happenings.h has happened, so a short run does
 * not depend on luck. With --flat, the server's resident memory must also level off. That is for a
 * build without ASan, under which resident memory is mostly the sanitizer's own. The seed fixes
 * each client's choices, but not the timing. Exits with 1 at the first fault. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/os/flags.h"
#include "tests/soak/duel.h"
#include "tests/soak/part.h"
#include "tests/soak/storm.h"

enum {
    SECONDS_MAX = 24 * 3600,
    /* The server's heap takes a while to reach its size, so a short run is held to the ceiling. */
    TREND_SECONDS_MIN = 300,
    MEMORY_GROWTH_PERCENT_MAX = 10,
    /* Bounded, but slow to fill: SQLite's cache of 2,000 KiB, and the seats that are held for ten
     * minutes. */
    SLOW_CACHES_KIB = 3 * 1024,
    EVERY_FORMAT_SECONDS_MIN = 600,
    OVERTIME_BEATS_MAX = 3 * PATIENCE_BEATS,
    MEMORY_KIB_MAX = 256 * 1024,
    OWN_DESCRIPTORS_MAX = 6, /* that the server opens on first use: the database and the like */
};

static const struct part *const parts[] = {&organiser_part, &entrants_part, &projector_part,
                                           &racer_part,     &reviewer_part, &visitors_part,
                                           &ssh_guests_part};

struct soak {
    struct subject subject;
    struct happenings happenings;
    void *part_states[COUNT_OF(parts)];
    struct duel duel;
    struct storm storm;
    uv_timer_t metronome;
    uint64_t seed;
    int seconds, beats;
    int beats_calm; /* since the storm stopped; 0 until then */
    bool must_be_flat;
    int idle_descriptors;
    struct sample peak;
    int64_t memory_by_quarter[4]; /* sums of samples */
    int samples_by_quarter[4];
};

static void take_sample(struct soak *soak, int second)
{
    const struct sample sample = subject_sample(&soak->subject);
    soak->memory_by_quarter[second * 4 / soak->seconds] += sample.memory_kib;
    soak->samples_by_quarter[second * 4 / soak->seconds]++;
    soak->peak.memory_kib = max_int(soak->peak.memory_kib, sample.memory_kib);
    soak->peak.descriptors = max_int(soak->peak.descriptors, sample.descriptors);
    SOAK_REQUIRE(&soak->subject, sample.memory_kib <= MEMORY_KIB_MAX, "memory has reached %d KiB",
                 sample.memory_kib);
    if (second % 60 == 0 && second > 0) {
        printf("%4d s: %d KiB, %d descriptors\n", second, sample.memory_kib, sample.descriptors);
    }
}

/* Once the storm has gone, the server must hold no more than it did before it. */
static bool has_calmed(struct soak *soak, int beats_waited)
{
    const int descriptors = subject_sample(&soak->subject).descriptors;
    const bool closed = descriptors <= soak->idle_descriptors + DUELISTS + OWN_DESCRIPTORS_MAX;
    SOAK_REQUIRE(&soak->subject, closed || beats_waited < PATIENCE_BEATS,
                 "%d descriptors stay open, up from %d", descriptors, soak->idle_descriptors);
    return closed && duel_rounds(&soak->duel) > 0;
}

static void storm_on(struct soak *soak)
{
    storm_beat(&soak->storm);
    for (int i = 0; i < COUNT_OF(parts); i++) {
        if (soak->beats == 0) {
            soak->part_states[i] = parts[i]->start(&soak->subject, soak->seed + (uint64_t)i);
        }
        parts[i]->beat(soak->part_states[i]);
    }
    if (soak->beats % BEATS_PER_SECOND == 0 && soak->beats / BEATS_PER_SECOND < soak->seconds) {
        take_sample(soak, soak->beats / BEATS_PER_SECOND);
    }
    soak->beats++;
}

static bool has_stormed_enough(struct soak *soak)
{
    const int overtime = soak->beats - soak->seconds * BEATS_PER_SECOND;
    const char *missing =
        happenings_missing(&soak->happenings, soak->seconds >= EVERY_FORMAT_SECONDS_MIN);
    SOAK_REQUIRE(&soak->subject, !missing || overtime < OVERTIME_BEATS_MAX, "there were no %s",
                 missing);
    return overtime >= 0 && !missing;
}

/* Time is counted in beats, so a machine that is slow to run us is not taken for a slow server. */
static void on_beat(uv_timer_t *timer)
{
    struct soak *soak = CONTAINER_OF(timer, struct soak, metronome);
    subject_require_alive(&soak->subject);
    duel_beat(&soak->duel);
    if (!duel_is_seated(&soak->duel)) {
        return; /* the storm must not get to the room first */
    }
    if (!has_stormed_enough(soak)) {
        storm_on(soak);
    } else if (soak->beats_calm++ == 0) {
        storm_stop(&soak->storm);
        for (int i = 0; i < COUNT_OF(parts); i++) {
            parts[i]->stop(soak->part_states[i]);
        }
    } else if (has_calmed(soak, soak->beats_calm)) {
        duel_stop(&soak->duel);
        uv_close((uv_handle_t *)timer, NULL);
    }
}

static int mean_memory(const struct soak *soak, int quarter)
{
    return (int)(soak->memory_by_quarter[quarter] / max_int(1, soak->samples_by_quarter[quarter]));
}

static void report(struct soak *soak)
{
    const struct subject *subject = &soak->subject;
    printf("%d clients for %d s: %d connections, %ld requests, %ld replies\n", STORM_CLIENTS,
           soak->beats / BEATS_PER_SECOND, subject->connections, subject->requests,
           subject->replies);
    happenings_print(&soak->happenings);
    printf("honest duel: %d rounds, %ld frames in step\n", duel_rounds(&soak->duel),
           soak->duel.frames_compared);
    printf("memory by quarter: %d, %d, %d, %d KiB, peak %d; descriptors: %d idle, peak %d\n",
           mean_memory(soak, 0), mean_memory(soak, 1), mean_memory(soak, 2), mean_memory(soak, 3),
           soak->peak.memory_kib, soak->idle_descriptors, soak->peak.descriptors);
    const int allowed =
        mean_memory(soak, 1) * (100 + MEMORY_GROWTH_PERCENT_MAX) / 100 + SLOW_CACHES_KIB;
    SOAK_REQUIRE(&soak->subject,
                 !soak->must_be_flat || soak->seconds < TREND_SECONDS_MIN ||
                     mean_memory(soak, 3) <= allowed,
                 "memory grew past %d KiB from the second quarter to the last", allowed);
}

int main(int argc, char **argv)
{
    static struct soak soak;
    uint64_t seconds = 0;
    uint64_t seed = 0;
    soak.must_be_flat = argc == 5 && strcmp(argv[4], "--flat") == 0;
    if (argc != 4 + soak.must_be_flat || !decimal_parse(argv[2], &seconds) || seconds == 0 ||
        seconds > SECONDS_MAX || !decimal_parse(argv[3], &seed)) {
        fprintf(stderr, "usage: soak SERVER SECONDS SEED [--flat], with 1 to %d seconds\n",
                SECONDS_MAX);
        return EXIT_USAGE;
    }
    signal(SIGPIPE, SIG_IGN);
    setvbuf(stdout, NULL, _IOLBF, 0);
    soak.seconds = (int)seconds;
    soak.seed = seed;
    soak.subject = (struct subject){.program = argv[1], .happenings = &soak.happenings};
    subject_start(&soak.subject, NULL);
    soak.idle_descriptors = subject_sample(&soak.subject).descriptors;
    duel_start(&soak.duel, &soak.subject, seed);
    storm_start(&soak.storm, &soak.subject, seed);
    uv_timer_init(uv_default_loop(), &soak.metronome);
    uv_timer_start(&soak.metronome, on_beat, 0, 1000 / BEATS_PER_SECOND);
    uv_run(uv_default_loop(), UV_RUN_DEFAULT);
    subject_stop(&soak.subject);
    report(&soak);
    printf("%d rounds, each with one result and a replay that verifies\n",
           subject_audit_replays(&soak.subject));
    subject_clean_up(&soak.subject);
    return EXIT_OK;
}
