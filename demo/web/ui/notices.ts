// What the page says when there is no match to show, and the ways on that it offers.
import { RetickError, type Status } from 'retick';

import { element, find, setText } from './dom.ts';

const WAYS = ['paste', 'retry', 'reload', 'bots', 'back'] as const;

/** The first way is the one to take. */
export interface Notice {
  title: string;
  text: string;
  ways: (typeof WAYS)[number][];
}

const askAgain = (title: string, text: string): Notice => ({ title, text, ways: ['paste', 'bots'] });
const tryAgain = (title: string, text: string): Notice => ({ title, text, ways: ['retry', 'bots'] });
const wait = (title: string, text: string): Notice => ({ title, text, ways: ['bots'] });

export const JOINING = wait('Joining the match…', 'Looking for the host.');
export const WAITING = wait('You are in', 'Waiting for the host to start.');
export const PASTING: Notice = {
  title: 'Join a match',
  text: 'Paste the link that a friend sent you, from a browser or from the desktop game.',
  ways: ['paste', 'back'],
};

export const NO_WEBGL: Notice = {
  title: 'This browser cannot draw the game',
  text:
    'It needs WebGL 2. Switch on hardware acceleration in the settings, or open this link in ' +
    'another browser or in the desktop game.',
  ways: ['reload'],
};

const OTHER_VERSION: Notice = {
  title: 'The host has another version',
  text: 'You and the host need the same game and version. Both of you should reload or update it.',
  ways: ['reload', 'bots'],
};

const FULL = tryAgain('The match is full', 'Every place is taken. Try again once somebody has left.');

const FAILURES: Partial<Record<Status, Notice>> = {
  invitationCut: askAgain('This link is cut short', 'Its end is missing. Copy all of it, and paste it here.'),
  invitationMistyped: askAgain('This link has a mistake in it', 'Copy it again, and paste it here.'),
  invitationExpired: {
    title: 'Nobody hosts this match',
    text: 'It may be over. Or its host has switched to another app, and you can try again in a moment.',
    ways: ['retry', 'paste', 'bots'],
  },
  wrongKey: askAgain('This link does not fit', 'Whoever answered is not its host. Ask for a new link.'),
  rendezvousUnreachable: tryAgain(
    'The server does not answer',
    'Players find each other through it. Check your internet connection.',
  ),
  rendezvousBusy: tryAgain('The server is busy', 'It has too many players just now. Wait a minute.'),
  unreachable: tryAgain('The host does not answer', 'Ask them whether their game is still open.'),
  noPath: tryAgain(
    'There is no way through to the host',
    'A firewall or a VPN may be in the way. Another network may work.',
  ),
  hostLost: tryAgain('The host is gone', 'The connection broke, and nobody could take the match over.'),
  roomFull: FULL,
  matchFull: FULL,
  newerFormat: OTHER_VERSION,
  protocolDiffers: OTHER_VERSION,
  revisionDiffers: OTHER_VERSION,
  mathDiffers: OTHER_VERSION,
  configurationDiffers: OTHER_VERSION,
  gameDiffers: {
    title: 'The host plays another game',
    text: 'It may be football, which only the desktop game has, or another version of this one.',
    ways: ['bots', 'reload'],
  },
};

export function explain(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.replace(/^./, (first) => first.toUpperCase()).replace(/\.?$/, '.');
}

export function noticeOfFailure(error: unknown): Notice {
  const known = error instanceof RetickError ? FAILURES[error.status] : undefined;
  return known ?? tryAgain('You cannot play in this match', explain(error));
}

export function noticeOfCrash(error: unknown): Notice {
  return { title: 'The game cannot run', text: explain(error), ways: ['reload'] };
}

export function noticeOfEnding(frame: number, hash: string): Notice {
  return wait('The match has ended', `Ended at frame ${frame} with hash ${hash}.`);
}

export function showNotice({ title, text, ways }: Notice): void {
  document.querySelectorAll('dialog').forEach((dialog) => dialog.close());
  setText(element('#notice-title'), title);
  setText(element('#notice-text'), text);
  element('#pasted').hidden = !ways.includes('paste');
  for (const way of WAYS) {
    element(`#way-${way}`).hidden = !ways.includes(way);
    element(`#way-${way}`).classList.toggle('main', way === ways[0]);
  }
  find('#notice', HTMLDialogElement).showModal();
}

export function hideNotice(): void {
  find('#notice', HTMLDialogElement).close();
}
