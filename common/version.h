/* The product's version, and its protocol's. The Makefile reads the first from here for packages
 * and man pages. */
#ifndef COMMON_VERSION_H
#define COMMON_VERSION_H

#define LINEFALL_VERSION "1.4.0"

enum {
    PROTOCOL_VERSION = 2
};

#endif
