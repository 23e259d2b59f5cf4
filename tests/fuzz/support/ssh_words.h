/* Tries text on the parsers that an SSH guest's own words reach. */
#ifndef TESTS_FUZZ_SUPPORT_SSH_WORDS_H
#define TESTS_FUZZ_SUPPORT_SSH_WORDS_H

/* As a user name, a terminal's type, an ssh's banner and the address in an invitation. */
void ssh_words_try_guest(const char *text);

/* Split at its spaces, which it overwrites. */
void ssh_words_try_command_line(char *text);

#endif
