/* Fills an assembly's matrix from its active rows, and has it factored. */
#include "engine/solve/assembly.h"

enum {
    YIELDING_BITS = 4 /* a row that gives way has 2^-this of its inverse mass as compliance */
};

/* Rows of one joint may oppose each other. A limit then wins against a motor, and a general
 * joint's axes against its cone. */
static bool yields(const assembly_joint *joint, const joint_row *row, bool at_limit) {
    return (row->role == ROW_MOTOR && at_limit) ||
           (row->coordinate == ROW_CONE && joint->source->record->kind == RTK_JOINT_GENERAL);
}

static void fill_diagonal(const assembly *a, assembly_joint *joint, long_unit *entries) {
    uint32_t size = active_count(a, joint);
    bool at_limit = false;
    for (uint32_t i = 0; i < size; i++) {
        at_limit = at_limit || joint->rows[joint->active[i]].role == ROW_LIMIT;
    }
    for (uint32_t i = 0; i < size; i++, entries += size) {
        joint_row *row = &joint->rows[joint->active[i]];
        for (uint32_t k = 0; k <= i; k++) {
            const joint_row *other = &joint->rows[joint->active[k]];
            entries[k] = freedom_dot(row->jacobian[SIDE_A], other->jacobian[SIDE_A]) +
                         freedom_dot(row->jacobian[SIDE_B], other->jacobian[SIDE_B]);
        }
        row->compliance = row->softness + LEAST_PIVOT +
                          (yields(joint, row, at_limit) ? entries[i] >> YIELDING_BITS : 0);
        entries[i] += row->compliance;
    }
}

static void add_coupling(const assembly *a, const assembly_joint *joint, int side,
                         const assembly_joint *other, int other_side, long_unit *entries) {
    uint32_t width = active_count(a, joint);
    for (uint32_t i = 0; i < active_count(a, other); i++, entries += width) {
        const long_unit *across = other->rows[other->active[i]].jacobian[other_side];
        for (uint32_t k = 0; k < width; k++) {
            entries[k] += freedom_dot(across, joint->rows[joint->active[k]].jacobian[side]);
        }
    }
}

static void fill_block(const assembly *a, const assembly_joint *joint, matrix_block *block) {
    const assembly_joint *other = &a->joints[block->row];
    block->in_use = false;
    for (int side = 0; side < SIDES && active_count(a, other) > 0; side++) {
        for (int other_side = 0; other_side < SIDES; other_side++) {
            if (joint->nodes[side] == other->nodes[other_side]) {
                add_coupling(a, joint, side, other, other_side,
                             use_block(&a->matrix, block, active_count(a, joint)));
            }
        }
    }
}

void rtk_factor(assembly *a) {
    if (a->factored) {
        return;
    }
    matrix_column *of_joint = a->matrix.columns;
    FOR_EACH_JOINT (joint, a) {
        prefetch_coming_rows(a, joint);
        prefetch_entries(&a->matrix, (uint32_t)(joint - a->joints) + COLUMNS_AHEAD);
        of_joint->size = 0;
        FOR_EACH_ROW (row, joint) {
            if (row->active) {
                joint->active[of_joint->size++] = (uint8_t)(row - joint->rows);
            }
        }
        matrix_block *blocks = a->matrix.blocks + of_joint->first_block;
        fill_diagonal(a, joint, a->matrix.entries + blocks->first_entry);
        for (uint32_t i = 1; i < of_joint->block_count && of_joint->size > 0; i++) {
            fill_block(a, joint, &blocks[i]);
        }
        of_joint++;
    }
    rtk_cholesky_factor(&a->matrix);
    a->factored = true;
}
