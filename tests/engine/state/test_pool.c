#include <stdlib.h>
#include <string.h>

#include <retick/random.h>

#include "engine/base/pool.h"
#include "tests/support/suite.h"

enum {
    BLOCKS = 2000,
    LARGEST = 5000,
};

static void *count_bytes(void *user, size_t size) {
    *(size_t *)user += size;
    return malloc(size);
}

static void release(void *user, void *memory) {
    (void)user;
    free(memory);
}

static bool is_filled_with(const uint8_t *block, uint8_t value) {
    return block[0] == value && memcmp(block, block + 1, block_size(block) - 1) == 0;
}

START_TEST(blocks_of_any_size_and_age_keep_their_bytes) {
    const rtk_allocator allocator = {0};
    pool blocks;
    ck_assert(rtk_pool_create(&blocks, &allocator, 2));
    uint8_t *held[BLOCKS] = {0};
    rtk_random random = rtk_random_stream(1, 0);
    bool intact = true;
    for (uint32_t turn = 0; turn < 20 * BLOCKS && intact; turn++) {
        uint32_t at = rtk_random_below(&random, BLOCKS);
        uint32_t size = 1 + rtk_random_below(&random, turn % 16 == 0 ? LARGEST : LARGEST / 10);
        intact = held[at] == NULL || is_filled_with(held[at], (uint8_t)at);
        rtk_pool_give(&blocks, held[at]);
        held[at] = rtk_pool_take_from(&blocks, turn % 2, &allocator, size);
        intact = intact && block_size(held[at]) == size && (uintptr_t)held[at] % 8 == 0;
        memset(held[at], (uint8_t)at, size);
    }
    ck_assert(intact);
    rtk_pool_release(&blocks, &allocator);
}
END_TEST

START_TEST(memory_that_one_size_has_given_back_serves_another) {
    size_t allocated = 0;
    const rtk_allocator allocator = {
        .allocate = count_bytes, .release = release, .user = &allocated};
    pool blocks;
    ck_assert(rtk_pool_create(&blocks, &allocator, 1));
    void *held[BLOCKS];
    size_t at_first = 0;
    for (size_t size = 1000; size > 0; size -= 100) {
        for (int i = 0; i < BLOCKS; i++) {
            held[i] = rtk_pool_take_from(&blocks, 0, &allocator, size);
        }
        for (int i = 0; i < BLOCKS; i++) {
            rtk_pool_give(&blocks, held[i]);
        }
        at_first = at_first == 0 ? allocated : at_first;
    }
    ck_assert_uint_eq(allocated, at_first);
    ck_assert_uint_lt(allocated, (size_t)BLOCKS * 1100);
    rtk_pool_release(&blocks, &allocator);
}
END_TEST

START_TEST(a_shared_block_lasts_until_its_last_owner_gives_it) {
    const rtk_allocator usual = {0};
    pool blocks;
    ck_assert(rtk_pool_create(&blocks, &usual, 1));
    uint8_t *shared = memset(rtk_pool_take_from(&blocks, 0, &usual, 100), 7, 100);
    uint32_t owners = 1;
    while (rtk_pool_share(shared)) {
        owners++;
    }
    ck_assert_uint_gt(owners, 1000);
    for (; owners > 1; owners--) {
        rtk_pool_give(&blocks, shared);
    }
    ck_assert_ptr_ne(rtk_pool_take_from(&blocks, 0, &usual, 100), shared);
    ck_assert_uint_eq(shared[0], 7);
    rtk_pool_give(&blocks, shared);
    ck_assert_ptr_eq(rtk_pool_take_from(&blocks, 0, &usual, 100), shared);
    rtk_pool_release(&blocks, &usual);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_shared_block_lasts_until_its_last_owner_gives_it);
    tcase_add_test(tests, blocks_of_any_size_and_age_keep_their_bytes);
    tcase_add_test(tests, memory_that_one_size_has_given_back_serves_another);
}
