// Answers from the trees inside the page, and off them from a web worker.
// It has the methods of ServerSolver, less `deduce`.

const KEPT_TREES = 50;
const ROUNDING = 1e-12; // figures that differ by less are equal

class FileSolver {
  unpacked = new Map();
  found = []; // by the worker, the latest first

  constructor() {
    const code = [byId("shared-code").textContent, byId("worker-code").textContent];
    const url = URL.createObjectURL(new Blob(code, { type: "text/javascript" }));
    const { strategy } = DATA;
    const known = strategy?.secrets && {
      start: movesIn(strategy),
      secrets: fromBase64(strategy.secrets),
    };
    // Two, so that what remains can be shown during a search.
    this.lister = new Background(url, known);
    this.searcher = new Background(url, known);
  }

  candidates(rules, moves) {
    return this.lister.ask(rules, "candidates", { moves, limit: FEW });
  }

  profile(rules, moves, guess) {
    return this.lister.ask(rules, "profile", { moves, guess });
  }

  async next(rules, moves, signal) {
    const { stored, spot } = await this.tree(rules, moves, signal);
    return stored.advice(spot, triesLeft(rules, moves));
  }

  /** A proven tree is followed to its end. An unproven one is kept only until it is bettered. */
  async tree(rules, moves, signal) {
    const [shape, left] = [shapeOf(rules), triesLeft(rules, moves)];
    const max_guesses = left < Infinity ? rules.tries : null;
    const found = this.found.filter(
      (tree) => tree.shape === shape && tree.max_guesses === max_guesses,
    );
    const places = [...(await this.stored(shape, max_guesses)), ...found]
      .map((stored) => ({ stored, spot: stored.locate(moves) }))
      .filter(({ spot }) => spot);
    const isSearched = ({ stored }) => stored.in_browser && stored.moves.length === moves.length;
    // A stored tree is followed if it was made for these tries, or if it is sure to fit them.
    const isSettled = ({ stored, spot }) =>
      stored.in_browser
        ? stored.quality === "optimal" && stored.fits(spot, left)
        : stored.max_guesses === max_guesses || stored.fits(spot, left);
    const final = places.find(isSettled);
    if (final) return final;
    let searched = places.find(isSearched);
    if (!searched) {
      const answer = await this.searcher.ask(rules, "next", { moves, left }, signal);
      const stored = new StoredTree(rules, moves, {
        ...answer,
        shape,
        max_guesses,
        in_browser: true,
      });
      this.found = [stored, ...this.found.slice(0, KEPT_TREES)];
      searched = { stored, spot: stored.root };
    }
    return places.reduce((best, place) => (isBetter(place, best, left) ? place : best), searched);
  }

  /** The trees inside the page that serve this game: those made for its limit, or for none. */
  stored(shape, max_guesses) {
    const tables = DATA.tables?.filter(({ game }) => shapeOf(new Rules(game)) === shape);
    const serves = (packed) => [null, max_guesses].includes(packed.max_guesses);
    const trees = (tables ?? [DATA.strategy]).filter(serves).map((packed) => {
      if (!this.unpacked.has(packed)) this.unpacked.set(packed, StoredTree.unpack(packed));
      return this.unpacked.get(packed);
    });
    return Promise.all(trees);
  }
}

/** A sure win comes first, then the best chance, then the fewest guesses on average. */
function isBetter(one, other, left) {
  const [ours, theirs] = [one, other].map(({ stored, spot }) => {
    const { mean = Infinity, chance = 0 } = stored.prospects(spot, left);
    return [stored.fits(spot, left) ? -2 : -chance, mean];
  });
  const gap = ours
    .map((figure, at) => figure - theirs[at])
    .find((each) => Math.abs(each) > ROUNDING);
  return gap < 0;
}

class Background {
  constructor(url, known) {
    this.url = url;
    this.known = known;
  }

  /** An abort stops the worker; the next question starts another. */
  ask({ game }, topic, question, signal) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const worker = (this.worker ??= new Worker(this.url));
      const stop = (reason) => {
        worker.terminate();
        if (this.worker === worker) this.worker = null;
        reject(reason);
      };
      const abort = () => stop(signal.reason);
      signal?.addEventListener("abort", abort);
      worker.onerror = () =>
        stop(new Refusal({ kind: "error", message: "this browser ran no worker" }));
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data: { answer, error } }) => {
        signal?.removeEventListener("abort", abort);
        port1.close();
        if (error) reject(new Refusal(error));
        else resolve(answer);
      };
      worker.postMessage({ game, ...this.known, topic, question }, [port2]);
    });
  }
}
