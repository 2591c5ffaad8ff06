/* A bitset against an array of flags. */
#include <string.h>

#include <retick/random.h>

#include "engine/base/bitset.h"
#include "tests/support/suite.h"

enum {
    SLOTS = 20000
};

static bool members[SLOTS];

static bool lists_the_members(const bitset *set) {
    uint32_t next = 0;
    bool same = true;
    FOR_EACH_SLOT (slot, set) {
        same = same && members[slot] && memchr(members + next, true, slot - next) == NULL;
        next = slot + 1;
    }
    return same && memchr(members + next, true, SLOTS - next) == NULL;
}

START_TEST(it_keeps_its_members_as_it_grows_and_is_cleared) {
    const rtk_allocator usual = {0};
    rtk_random random = rtk_random_stream(1, 0);
    bitset set = {0};
    for (uint32_t slots = 1; slots <= SLOTS; slots += 1 + slots / 50) {
        ck_assert(bitset_reserve(&set, &usual, slots));
        for (int i = 0; i < 4; i++) {
            uint32_t slot = rtk_random_below(&random, slots);
            members[slot] = i > 0;
            bitset_put(&set, slot, members[slot]);
        }
        ck_assert(lists_the_members(&set));
        if (rtk_random_below(&random, 20) == 0) {
            bitset_clear(&set);
            memset(members, 0, sizeof members);
        }
    }
    rtk_release(&usual, set.items);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, it_keeps_its_members_as_it_grows_and_is_cleared);
}
