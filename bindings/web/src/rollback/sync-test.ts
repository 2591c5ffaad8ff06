import { Handle, construct } from '../boundary/handle.ts';
import { readCount } from '../boundary/values.ts';
import { Loan, type StructType } from '../game/live.ts';
import { SyncTestDef, SyncTestReport } from '../generated/structs.ts';

export interface SyncTestOptions<Input> {
  /** Of the deepest rollbacks, 1 to 256 (8). */
  depth?: number;

  /** Fills in a zeroed input with a wrong one. By default it takes those of other frames. */
  wrongInput?: (input: Input, frame: number, seat: number) => void;
}

/** Plays each confirmed frame again with rollbacks, to prove that the game survives them. */
export class SyncTest extends Handle {
  /** How many frames were checked and how many differed, with the first difference. */
  result(): SyncTestReport {
    const m = this.module.begin();
    const report = m.zeroed(SyncTestReport.size);
    m.checkUnless('desync', m.c.sync_test_result(this.address, report));
    return m.get(SyncTestReport, report);
  }
}

/** @internal */
export function createSyncTest<Input>(
  timeline: Handle, input: StructType, { wrongInput, ...rest }: SyncTestOptions<Input>,
): SyncTest {
  return construct((later) => {
    const m = timeline.module.begin();
    const def = m.define(SyncTestDef, m.c.sync_test_defaults, rest, 'syncTest');
    if (wrongInput !== undefined) {
      const loan = new Loan<Input>(m, input, 'input');
      const user = m.listen({
        syncTestWrongInput(at, frame, seat) {
          try {
            wrongInput(loan.at(at, true), readCount(m.view, frame), seat);
          } finally {
            loan.end();
          }
        },
      });
      later(() => m.forget(user));
      m.setWord(def + SyncTestDef.offsets.user, user);
      m.setHook(def + SyncTestDef.offsets.wrongInput, 'syncTestWrongInput');
    }
    const test = m.take(4);
    m.check(m.c.sync_test_create(timeline.exclusive, def, test));
    return new SyncTest(m, m.word(test), 'sync test', m.c.sync_test_destroy);
  });
}
