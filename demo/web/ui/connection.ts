// The state of the connection, in a corner of the screen and in the menu.
import type { Match } from '../match.ts';
import { element, setText } from './dom.ts';

type Health = '' | 'good' | 'troubled';

function describeHosting({ info, transport }: Match): [Health, string] {
  const guests = info.taken.length - 1;
  if (transport.roomStatus !== 'ok') {
    return ['troubled', 'Hosting, link down'];
  }
  const relayed = transport.path === 'relayed' ? ', relayed' : '';
  return ['good', guests > 0 ? `Hosting ${guests} guest${guests > 1 ? 's' : ''}${relayed}` : 'Hosting'];
}

function describe(match: Match): [Health, string] {
  if (match.link === undefined || match.isOver) {
    return ['', 'Offline'];
  }
  if (match.info.reconnecting) {
    return ['troubled', 'Reconnecting…'];
  }
  if (match.host) {
    return describeHosting(match);
  }
  const path = { direct: 'Direct', relayed: 'Relayed', unknown: 'Online' }[match.transport.path ?? 'unknown'];
  return ['good', `${path}, ${Math.round(match.client.stats.roundTripUs / 1000)} ms`];
}

export function showConnection(match: Match): void {
  const [health, text] = describe(match);
  const { inputs, lateInputs, desyncs, reconnections } = match.client.stats;
  const { confirmed } = match.client.timeline.frames;
  element('#connection').className = `panel ${health}`;
  setText(element('#connection'), text);
  setText(
    element('#figures'),
    `Frame ${confirmed}, ${lateInputs} of ${inputs} inputs late, ` +
      `${reconnections} reconnections, ${desyncs} desyncs.` +
      (match.info.successor === 0 ? '' : ' If the host leaves, another takes over.'),
  );
}
