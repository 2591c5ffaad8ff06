// The page's main loop: it runs one match at a time, and draws it.
import { keepTicking, RetickError, WebRtcTransport } from 'retick';

import type { Renderer } from './draw/renderer.ts';
import { Match } from './match.ts';
import type { Party } from './party.ts';
import { Sound } from './show/sound.ts';
import { drawEmptySky, Stage } from './show/stage.ts';
import { showConnection } from './ui/connection.ts';
import { Controls } from './ui/controls.ts';
import { element } from './ui/dom.ts';
import { Hud } from './ui/hud.ts';
import * as notices from './ui/notices.ts';

// In milliseconds.
const TIMER_PERIOD = 12;
const LONGEST_GAP = 20; // between two drawn frames, until the timer helps out
const REPORT_PERIOD = 500;

/** While others are in the match its link is the page's address, so that a reload joins it again. */
function showAddress(link = location.pathname): void {
  const { hash } = new URL(link, location.href);
  if (hash !== location.hash) {
    history.replaceState(null, '', location.pathname + location.search + hash);
  }
}

export class Game {
  readonly sound = new Sound();
  match?: Match;

  readonly #party: Party;
  readonly #renderer: Renderer;
  readonly #hud: Hud;
  readonly #overlay = element('#hud');
  readonly #controls = new Controls();
  #stage?: Stage;
  /** While it calls a host, before there is a match. */
  #caller?: WebRtcTransport;
  #lastLink = '';
  #name = '';
  #drawnAt = 0;
  #reportedAt = 0;

  constructor(party: Party, renderer: Renderer) {
    this.#party = party;
    this.#renderer = renderer;
    this.#hud = new Hud(party);
    this.#draw();

    // A match keeps its pace if drawing is slow. Only one that others depend on goes on unseen.
    keepTicking(TIMER_PERIOD, () => {
      const isSlow = performance.now() > this.#drawnAt + LONGEST_GAP;
      if (document.hidden ? this.match?.link !== undefined : isSlow) {
        this.#update(performance.now());
      }
    });
  }

  set name(name: string) {
    this.#name = name;
    this.#party.setOwnName(name);
  }

  playBots(): void {
    this.leave();
    showAddress();
    notices.hideNotice();
    this.#begin();
  }

  join(link: string): void {
    const transport = new WebRtcTransport();
    this.leave();
    this.#lastLink = link;
    this.#caller = transport;
    notices.showNotice(notices.JOINING);
    this.#call(transport, link).catch((error: unknown) => {
      if (this.#caller === transport) {
        notices.showNotice(notices.noticeOfFailure(error));
      }
    });
  }

  joinAgain(): void {
    this.join(this.#lastLink);
  }

  leave(): void {
    this.match?.destroy();
    this.#caller?.destroy();
    this.match = this.#stage = this.#caller = undefined;
  }

  async #call(transport: WebRtcTransport, link: string): Promise<void> {
    await transport.join(link);
    const ownLink = await transport.invitation();
    if (this.#caller === transport) {
      this.#begin(transport).link = ownLink;
      this.#caller = undefined;
    }
  }

  #begin(joined?: WebRtcTransport): Match {
    this.match = new Match(this.#party, (input) => this.#controls.read(input), joined);
    this.#stage = new Stage(this.#party, this.match.client.timeline, this.sound);
    this.#party.setOwnName(this.#name);
    return this.match;
  }

  #update(now: number): void {
    const { match } = this;
    if (!match) {
      return;
    }
    const { phase } = match.info;
    match.update(now);
    this.#stage?.takeNews();
    if (match.info.phase !== phase) {
      this.#announce(match);
    }
    if (now > this.#reportedAt + REPORT_PERIOD) {
      this.#reportedAt = now;
      showConnection(match);
      showAddress(match.host && match.info.taken.length < 2 ? undefined : match.link);
    }
  }

  #announce({ info, client, link, host }: Match): void {
    if (info.phase === 'closed') {
      const error = new RetickError(info.reason, this.#party.retick.explain(info.reason));
      this.#lastLink = link ?? '';
      notices.showNotice(notices.noticeOfFailure(error));
    } else if (info.phase === 'ended') {
      notices.showNotice(notices.noticeOfEnding(client.timeline.frames.confirmed, client.timeline.hash()));
    } else if (info.phase === 'lobby' && !host) {
      notices.showNotice(notices.WAITING);
    } else if (info.phase === 'countdown' || info.phase === 'playing') {
      notices.hideNotice();
    }
  }

  #draw(): void {
    const { shot } = this.#renderer;
    this.#drawnAt = performance.now();
    this.#update(this.#drawnAt);
    const { match } = this;
    const hasWorld = match !== undefined && match.client.state.round > 0;
    if (hasWorld && this.#stage) {
      this.#stage.draw(shot, match.info.fraction, this.#drawnAt);
      this.#hud.update(match.client.state, match.client.seat(), this.#stage.balls, shot.camera);
    } else {
      drawEmptySky(shot, this.#drawnAt);
    }
    this.#overlay.hidden = !hasWorld;
    this.#renderer.draw();
    requestAnimationFrame(() => this.#draw());
  }
}
