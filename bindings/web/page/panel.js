// The figures beside the picture.

export const element = (id) => document.getElementById(id);

function setText(node, text) {
  if (node.textContent !== text) {
    node.textContent = text;
  }
}

/** Makes a row for each frame that has a native hash. */
export function listHashes(native) {
  const rows = Object.entries(native).map(([frame, hash]) => {
    const row = element('hash-row').content.firstElementChild.cloneNode(true);
    row.dataset.frame = frame;
    row.querySelector('th').textContent = frame;
    row.querySelector('.native').textContent = hash;
    return row;
  });
  element('hashes').replaceChildren(...rows);
}

function stateOf(late, frame, native) {
  if (late.hashes.has(frame)) {
    return late.hashes.get(frame) === native ? 'same' : 'different';
  }
  return frame > late.steeredFrom ? 'steered' : 'waiting';
}

function verdictOf(states) {
  const worst = ['different', 'steered', 'waiting', 'same'].find((state) => states.includes(state));
  const equal = states.filter((state) => state === 'same').length;
  const texts = {
    different: 'The bits differ from native',
    steered: 'You are steering, so this match is your own',
    waiting: `${equal} of ${states.length} equal so far`,
    same: 'The same bits as native',
  };
  return [worst, texts[worst]];
}

export function showHashes(late, native) {
  const states = Array.from(element('hashes').rows, (row) => {
    const frame = Number(row.dataset.frame);
    setText(row.querySelector('.here'), late.hashes.get(frame) ?? '');
    row.className = stateOf(late, frame, native[frame]);
    return row.className;
  });
  const [state, text] = verdictOf(states);
  element('verdict').className = state;
  setText(element('verdict'), text);
}

export function showCounts({ lag, match: { frames, stats, hz } }) {
  const bodies = stats.simulatedBodies + stats.reusedBodies;
  const texts = {
    'lag-text': `${lag} frames, ${Math.round((1000 * lag) / hz)} ms`,
    present: frames.present,
    confirmed: frames.confirmed,
    rollbacks: stats.rollbacks,
    reused: bodies > 0 ? `${Math.round((100 * stats.reusedBodies) / bodies)}%` : '–',
  };
  for (const [id, text] of Object.entries(texts)) {
    setText(element(id), String(text));
  }
}

export function showProblem(message) {
  element('problem').textContent = message;
  element('problem').hidden = false;
}
