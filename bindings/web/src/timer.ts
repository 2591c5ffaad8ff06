// A hidden tab gets no animation frames, and its timers fire at most once a second. A worker's
// timers keep their pace, and so do the messages that it sends.

// It waits for a reply to each beat, so that beats do not pile up while the page is busy.
const METRONOME = 'onmessage = ({ data }) => setTimeout(() => postMessage(0), data);';

/**
 * Calls a function every so many milliseconds, even while the tab is hidden, and returns a function
 * that stops it. Update a match this way too, or it stalls whenever its player looks away.
 */
export function keepTicking(milliseconds: number, tick: () => void): () => void {
  if (typeof Worker === 'undefined') {
    const interval = setInterval(tick, milliseconds);
    return () => clearInterval(interval);
  }
  const script = URL.createObjectURL(new Blob([METRONOME], { type: 'text/javascript' }));
  const worker = new Worker(script);
  worker.onmessage = () => {
    worker.postMessage(milliseconds);
    tick();
  };
  worker.postMessage(milliseconds);

  // The page's own timer serves until the worker has started, and for good if it is forbidden.
  const interval = setInterval(tick, milliseconds);
  worker.addEventListener('message', () => clearInterval(interval), { once: true });
  return () => {
    clearInterval(interval);
    worker.onmessage = null;
    worker.terminate();
    URL.revokeObjectURL(script);
  };
}
