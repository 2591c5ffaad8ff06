import type { Status } from './generated/enums.ts';

/** A call that the library refused. Nothing has changed. */
export class RetickError extends Error {
  override name = 'RetickError';

  /** The cause, as retick/status.h names it. */
  readonly status: Status;

  constructor(status: Status, message: string) {
    super(message);
    this.status = status;
  }
}
