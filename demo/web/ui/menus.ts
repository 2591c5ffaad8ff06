// The buttons and dialogs, and what they ask of the game.
import { RetickError } from 'retick';

import type { Game } from '../game.ts';
import { element, find, isDialogOpen, onClick, setText } from './dom.ts';
import { explain, hideNotice, noticeOfFailure, PASTING, showNotice } from './notices.ts';

const NAME_KEY = 'retick-party-name';
const COPY = 'Copy the link';

/** A browser may forbid storage, and a name is not worth failing for. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

function wireName(game: Game): void {
  const fields = [...document.querySelectorAll<HTMLInputElement>('.own-name')];
  const stored = withStorage((storage) => storage.getItem(NAME_KEY)) ?? '';
  game.name = stored;
  for (const field of fields) {
    field.value = stored;
    field.addEventListener('input', () => {
      fields.filter((other) => other !== field).forEach((other) => (other.value = field.value));
      game.name = field.value.trim();
      withStorage((storage) => storage.setItem(NAME_KEY, field.value.trim()));
    });
  }
}

function whyNoLink(error: unknown): string {
  if (!(error instanceof RetickError) || error.status === 'badAddress') {
    return 'This site names no server where players can meet, or it cannot be reached.';
  }
  const { title, text } = noticeOfFailure(error);
  return error.status.startsWith('rendezvous') ? `${title}. ${text}` : explain(error);
}

function showInvitation(text: string, link = '', hasFailed = false): void {
  setText(element('#invite-text'), text);
  setText(element('#copy'), COPY);
  find('#link', HTMLInputElement).value = link;
  element('#link').hidden = element('#copy').hidden = link === '';
  element('#share').hidden = link === '' || !('share' in navigator);
  element('#invite-again').hidden = !hasFailed;
}

async function invite(game: Game): Promise<void> {
  showInvitation('Making a link…');
  find('#invite', HTMLDialogElement).showModal();
  try {
    const link = await game.match?.invite();
    showInvitation("Whoever opens this link takes a bot's place. The desktop game accepts it too.", link);
    element('#copy').focus();
  } catch (error) {
    showInvitation(whyNoLink(error), '', true);
  }
}

function wireInvitation(game: Game): void {
  const link = find('#link', HTMLInputElement);
  onClick('#open-invite', () => void invite(game));
  onClick('#invite-again', () => void invite(game));
  onClick('#link', () => link.select());
  onClick('#share', () => void navigator.share({ url: link.value }).catch(() => undefined));
  onClick('#copy', () => {
    navigator.clipboard.writeText(link.value).then(
      () => setText(element('#copy'), 'Copied!'),
      () => link.select(), // for the player to copy
    );
  });
}

function openMenu({ match }: Game): void {
  setText(element('#leave'), match?.link === undefined ? 'New match' : 'Leave');
  element('#end').hidden = !match?.host || match.info.taken.length < 2;
  find('#menu', HTMLDialogElement).showModal();
}

function wireMenu(game: Game): void {
  const sound = find('#sound', HTMLInputElement);
  onClick('#open-menu', () => openMenu(game));
  onClick('#sound', () => (game.sound.muted = !sound.checked));
  onClick('#open-join', () => showNotice(PASTING));
  onClick('#leave', () => game.playBots());
  onClick('#end', () => game.match?.host?.end());
  addEventListener('keydown', (event) => {
    if (event.code === 'Escape' && !isDialogOpen()) {
      event.preventDefault();
      openMenu(game);
    }
  });
}

function wireNotices(game: Game): void {
  onClick('#way-retry', () => game.joinAgain());
  onClick('#way-bots', () => game.playBots());
  onClick('#way-back', hideNotice);
  element('#notice form').addEventListener('submit', (event) => {
    const field = find('#pasted', HTMLInputElement);
    event.preventDefault();
    game.join(field.value);
    field.value = '';
  });
}

export function wireMenus(game: Game): void {
  wireName(game);
  wireInvitation(game);
  wireMenu(game);
  wireNotices(game);
}
