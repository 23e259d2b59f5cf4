/* Outside bots for tests: tbp_bot.py, with a log in the test's scratch directory. */
#ifndef TESTS_SUPPORT_MOCK_BOT_H
#define TESTS_SUPPORT_MOCK_BOT_H

enum mock_bots {
    MOCK_BOTS_STARTED,
    MOCK_BOTS_RUNNING,
};

/* The value of a --bot flag that offers one named Mock. Valid until the next call. */
const char *mock_bot_offer(const char *behaviour);

/* Each process's id, and the types of the messages that it has had. */
const char *mock_bot_log(void);

int mock_bot_count(enum mock_bots which);

#endif
