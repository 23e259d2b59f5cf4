/* An intrusive doubly linked list. The head and each entry are both a `struct list`, and a zeroed
 * entry is in no list. */
#ifndef COMMON_UTIL_LIST_H
#define COMMON_UTIL_LIST_H

#include "common/util/base.h"

struct list {
    struct list *next, *previous;
};

static inline void list_init(struct list *head)
{
    head->next = head;
    head->previous = head;
}

static inline bool list_is_empty(const struct list *head)
{
    return head->next == head;
}

/* Does nothing if the entry is already in a list. */
static inline void list_append(struct list *head, struct list *entry)
{
    if (!entry->next) {
        *entry = (struct list){.next = head, .previous = head->previous};
        head->previous->next = entry;
        head->previous = entry;
    }
}

/* Does nothing if the entry is in no list. */
static inline void list_remove(struct list *entry)
{
    if (entry->next) {
        entry->previous->next = entry->next;
        entry->next->previous = entry->previous;
        *entry = (struct list){0};
    }
}

/* The struct that holds `entry` at `offset`, or NULL at the head. */
static inline void *list_item(const struct list *head, struct list *entry, size_t offset)
{
    return entry == head ? NULL : (char *)entry - offset;
}

#define LIST_FIRST(head, type, member)                                                             \
    ((type *)list_item(head, (head)->next, offsetof(type, member)))

/* Runs its body with `item` pointing at each `type` in turn. The body may remove and free `item`,
 * and no other entry. */
// NOLINTBEGIN(bugprone-macro-parentheses): `item` and `type` stand in a declaration
#define LIST_EACH(item, head, type, member)                                                        \
    for (type *item = LIST_FIRST(head, type, member), *item##_next = NULL;                         \
         item && (item##_next = list_item(head, item->member.next, offsetof(type, member)), 1);    \
         item = item##_next)
// NOLINTEND(bugprone-macro-parentheses)

#endif
