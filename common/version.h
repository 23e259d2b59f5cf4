/* The product's version. The Makefile reads it from here for packages and man pages. */
#ifndef COMMON_VERSION_H
#define COMMON_VERSION_H

#define LINEFALL_VERSION "1.4.0"

#endif
