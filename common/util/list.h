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

/* Moves every entry to the end of another list, in order. */
static inline void list_move_all(struct list *from, struct list *to)
{
    if (!list_is_empty(from)) {
        from->next->previous = to->previous;
        from->previous->next = to;
        to->previous->next = from->next;
        to->previous = from->previous;
        list_init(from);
    }
}

/* A list that knows its length. Walk its `head` as any other list. */
struct counted_list {
    struct list head;
    int32_t count;
};

static inline void counted_list_init(struct counted_list *list)
{
    list_init(&list->head);
    list->count = 0;
}

/* The entry must be in no list. */
static inline void counted_list_append(struct counted_list *list, struct list *entry)
{
    list_append(&list->head, entry);
    list->count++;
}

/* The entry must be in this list, or in none. */
static inline void counted_list_remove(struct counted_list *list, struct list *entry)
{
    if (entry->next) {
        list_remove(entry);
        list->count--;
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
