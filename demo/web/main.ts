// The party game as a web page. docs/party-page.md describes it.
import { Renderer } from './draw/renderer.ts';
import { Game } from './game.ts';
import { Party } from './party.ts';
import { find, onClick } from './ui/dom.ts';
import { wireMenus } from './ui/menus.ts';
import { NO_WEBGL, noticeOfCrash, showNotice } from './ui/notices.ts';

function followAddress(game: Game): void {
  if (location.href.includes('#')) {
    game.join(location.href);
  } else {
    game.playBots();
  }
}

async function start(): Promise<void> {
  const isSimple = new URLSearchParams(location.search).has('simple');
  const renderer = Renderer.create(find('#stage', HTMLCanvasElement), isSimple);
  if (!renderer) {
    showNotice(NO_WEBGL);
    return;
  }
  const game = new Game(await Party.load('party.wasm'), renderer);
  wireMenus(game);
  followAddress(game);
  addEventListener('hashchange', () => followAddress(game));
  addEventListener('pagehide', () => game.leave());
  addEventListener('pageshow', ({ persisted }) => persisted && followAddress(game));
}

onClick('#way-reload', () => location.reload());
addEventListener('error', ({ message }) => showNotice(noticeOfCrash(message)), { once: true });
start().catch((error: unknown) => showNotice(noticeOfCrash(error)));
