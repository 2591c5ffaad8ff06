import { Handle } from '../boundary/handle.ts';
import { Recycler } from '../boundary/lists.ts';
import { EventKind } from '../generated/enums.ts';
import { LedgerDef, Notice } from '../generated/structs.ts';

export interface LedgerOptions {
  /** The events of the physics to report (all). */
  physicsKinds?: readonly EventKind[];

  /** An event that a correction moves by up to this many frames is still the same one (4). */
  tolerance?: number;
}

/**
 * Tells of each event once as 'predicted', however often its frame runs, and later once as
 * 'confirmed' or 'cancelled'. So play sounds on the first, and count scores on the second.
 */
export class Ledger extends Handle {
  readonly #notices = new Recycler(Notice);

  /** @internal */
  constructor(timeline: Handle, { physicsKinds, ...rest }: LedgerOptions) {
    const m = timeline.module.begin();
    const kinds = physicsKinds && EventKind.mask(physicsKinds, 'physicsKinds');
    const def = m.define(LedgerDef, m.c.ledger_defaults, { ...rest, physicsKinds: kinds }, 'ledger');
    const ledger = m.take(4);
    m.check(m.c.ledger_create(timeline.exclusive, def, ledger));
    super(m, m.word(ledger), 'ledger', m.c.ledger_destroy);
  }

  /** The news since the last call. The next uses the array and its objects again. */
  update(): readonly Notice[] {
    const m = this.module.begin();
    const notices = m.take(4);
    const count = m.take(4);
    m.check(m.c.ledger_update(this.exclusive, notices, count));
    return this.#notices.read(m, m.word(notices), m.word(count));
  }
}
