// A strategy in the flat arrays of mmfast/tree.py, with one tree for each stored opening.
// A spot is { node, show }, where `show` relabels the tree's codes.

function fromBase64(text) {
  const binary = atob(text);
  return new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
}

function movesIn({ game, moves }) {
  const rules = new Rules(game);
  return moves.map(({ guess, feedback }) => ({ guess: rules.read(guess), feedback }));
}

class StoredTree {
  root = { node: 0, show: (code) => code };

  /** `about` has the arrays, the `quality` and the `source`. The tree starts after the moves. */
  constructor(rules, moves, about) {
    Object.assign(this, about, { rules, moves });
  }

  /** From `pack` in mmfast/page/packing.py. */
  static async unpack(packed) {
    const rules = new Rules(packed.game);
    const stream = new Blob([fromBase64(packed.nodes)]).stream();
    const buffer = await new Response(
      stream.pipeThrough(new DecompressionStream("deflate")),
    ).arrayBuffer();
    const names = ["outcomes", "sizes", "counts", "totals", "worsts"];
    const count = buffer.byteLength / (4 * names.length + 1 + rules.pegs);
    const columns = names.map((name, at) => [name, new Uint32Array(buffer, 4 * count * at, count)]);
    const bytes = new Uint8Array(buffer, 4 * count * names.length);
    const arrays = {
      ...Object.fromEntries(columns),
      flags: bytes.subarray(0, count),
      guesses: bytes.subarray(count),
    };
    return new StoredTree(rules, movesIn(packed), { ...packed, ...arrays });
  }

  /** Where these moves lead, or null if they leave the tree. */
  locate(moves) {
    if (!startsWith(moves, this.moves)) return null;
    let spot = this.root;
    for (let index = this.moves.length; spot && index < moves.length; index++) {
      const { guess, feedback } = moves[index];
      if (!same(guess, this.guess(spot)))
        spot = this.relabelled(spot, moves.slice(0, index), guess);
      spot = spot && this.children(spot).find((child) => this.feedback(child) === feedback);
    }
    return spot ?? null;
  }

  /** The spot, relabelled so that it plays this guess. At the start, any stored opening will do. */
  relabelled(spot, before, guess) {
    const spots = before.length > 0 ? [spot] : this.siblings(0, this.flags.length, spot.show);
    for (const { node, show } of spots) {
      const relabel = relabellingAfter(this.rules, before, show(this.code(node)), guess);
      if (relabel) return { node, show: (code) => relabel(show(code)) };
    }
    return null;
  }

  siblings(first, end, show) {
    const spots = [];
    for (let node = first; node < end; node += this.sizes[node]) spots.push({ node, show });
    return spots;
  }

  children({ node, show }) {
    return this.siblings(node + 1, node + this.sizes[node], show);
  }

  code(node) {
    return [...this.guesses.subarray(node * this.rules.pegs, (node + 1) * this.rules.pegs)];
  }

  guess({ node, show }) {
    return show(this.code(node));
  }

  /** What leads to a spot from its parent. */
  feedback({ node }) {
    return this.rules.key(this.outcomes[node]);
  }

  /** For each turn from a spot on: its `nodes`, the `secrets` found in it, and their `weight`. */
  levels(spot) {
    const levels = [];
    for (
      let spots = [spot];
      spots.length > 0;
      spots = spots.flatMap((each) => this.children(each))
    ) {
      const hits = spots.filter(({ node }) => this.flags[node] & HIT);
      const weight = sum(hits.map(({ node }) => this.rules.weightOf(this.code(node))));
      levels.push({ nodes: spots.length, secrets: hits.length, weight });
    }
    return levels;
  }

  /** Whether the tree is whole from this spot, and finds every secret within so many guesses. */
  fits({ node }, left) {
    return this.worsts[node] > 0 && this.worsts[node] <= left;
  }

  /** The `mean` number of guesses, and the `chance` to win within `left` where that is not sure. */
  prospects(spot, left) {
    const { node } = spot;
    const isSure = this.fits(spot, left);
    if (this.totals[node] === 0) return {};
    if (isSure && !this.rules.weights) return { mean: this.totals[node] / this.counts[node] };
    const levels = this.levels(spot);
    // Secrets that all weigh 0 are as likely as each other.
    const shares = levels.map(
      (level) => level[levels.some(({ weight }) => weight) ? "weight" : "secrets"],
    );
    const mean = sum(shares.map((share, at) => share * (at + 1))) / sum(shares);
    return isSure ? { mean } : { mean, chance: sum(shares.slice(0, left)) / sum(shares) };
  }

  /** Only the figures that following this tree's advice is sure to meet. */
  advice(spot, left = Infinity) {
    const { node } = spot;
    const isOwn = node === 0 || this.quality === "heuristic" || this.quality === "claimed";
    const isProven = this.flags[node] & PROVEN;
    const { mean, chance } = this.prospects(spot, left);
    let quality = isOwn ? this.quality : isProven ? "optimal" : "best-known";
    // A tree that was made for no limit says nothing of the best chance within this one.
    const isForOtherLimit = left < Infinity && !this.max_guesses && !this.fits(spot, left);
    if (isForOtherLimit && quality.startsWith("optimal")) quality = "best-known";
    return {
      ...{ guess: this.guess(spot), is_candidate: Boolean(this.flags[node] & HIT), quality },
      ...{ source: this.source, aim: this.aim, in_browser: this.in_browser },
      ...{ remaining: this.counts[node], total: this.totals[node], mean, chance },
      given_first: node === 0 && this.has_given_first && quality === "best-known",
      is_sure: this.fits(spot, left),
      // After a beam's guess a new search may lower the total, but by a deeper tree.
      worst: this.in_browser && !isProven ? 0 : this.worsts[node],
      is_cut: this.totals[node] === 0 && !this.in_browser,
    };
  }
}
