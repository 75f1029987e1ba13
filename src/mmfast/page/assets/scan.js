// The outcome of every guess against every candidate, and the lower bounds that one pass over them
// gives. A guess is its place in `codes`. A set is an array of its candidates' rows, with the
// heaviest first, so that a bound can give the heaviest secrets the lowest prices.

const [SCORE_WORK, SPLIT_WORK] = [4, 15]; // against 1 for reading a cell
const FEW_ARRANGEMENTS = 4; // so few are as quickly read one by one

class Scanner {
  /** `candidates` has the heaviest first, and `guesses` must hold them all. */
  constructor(rules, candidates, guesses) {
    const byMultiset = new Map();
    for (const code of guesses) {
      const key = codeKey(code.slice().sort());
      if (!byMultiset.get(key)?.push(code)) byMultiset.set(key, [code]);
    }
    // The arrangements of each large multiset of colours stand side by side, and all others after.
    const large = [...byMultiset.values()].filter(({ length }) => length > FEW_ARRANGEMENTS);
    const small = [...byMultiset.values()].filter(({ length }) => length <= FEW_ARRANGEMENTS);
    this.codes = [...large, ...small].flat();
    this.starts = [0];
    for (const { length } of large) this.starts.push(this.starts.at(-1) + length);
    this.rules = rules;
    this.width = this.codes.length + large.length;
    this.all = range(candidates.length / rules.pegs).map((at) => at * this.width);
    this.work = SCORE_WORK * this.all.length * this.width;
    this.seenAt = new Float64Array(rules.win + 1); // the `work` when each outcome was last met
    this.partOf = new Int32Array(rules.win + 1);
    this.fillTable(candidates);
  }

  /** A row has each guess's outcome, then each multiset's count in common, numbered after those. */
  fillTable(candidates) {
    const { rules, codes, all, width, starts } = this;
    const { pegs, win } = rules;
    const table = new (win + pegs < 255 ? Uint8Array : Uint32Array)(all.length * width);
    this.ownGuess = new Int32Array(all.length);
    codes.forEach((code, guess) => {
      const score = rules.scorer(code);
      for (let at = 0; at < all.length; at++) {
        const outcome = score(candidates, at * pegs);
        table[at * width + guess] = outcome;
        if (outcome === win) this.ownGuess[at] = guess;
      }
    });
    const inCommon = Uint8Array.from({ length: win + 1 }, (_, each) => rules.inCommon(each));
    for (const row of all) {
      for (let multiset = 0; multiset < starts.length - 1; multiset++) {
        table[row + codes.length + multiset] = win + 1 + inCommon[table[row + starts[multiset]]];
      }
    }
    this.table = table;
  }

  /** Takes a whole number for each candidate. */
  setWeights(weights) {
    this.weights = Float64Array.from(weights);
    this.inView = new Float64Array(weights.length);
  }

  guessOf(row) {
    return this.ownGuess[(row / this.width) | 0];
  }

  weightOf(row) {
    return this.weights[(row / this.width) | 0];
  }

  outcome(row, guess) {
    return this.table[row + guess];
  }

  /** The least that a set of this size can cost. `skipped` is 1 where the guess cannot win. */
  sizeBound(set, prices, skipped = 0) {
    if (set.length + skipped > prices.capacity) return Infinity;
    let total = 0;
    for (let at = 0; at < set.length; at++) {
      total += this.weightOf(set[at]) * prices.least[at + skipped];
    }
    return total;
  }

  /**
   * The small-set bound. A set that one guess could tell apart meets its size bound only if one of
   * its heaviest candidates does that, and `guess` is then that one. Otherwise `guess` is -1, and
   * the set costs at least `excess` more: a lighter secret is tried first, or some secret waits.
   */
  smallSetBound(set) {
    if (set.length > this.rules.win + 1) return { guess: -1, excess: 0 };
    const [heaviest, lightest] = [this.weightOf(set[0]), this.weightOf(set.at(-1))];
    for (const row of set) {
      const lighter = heaviest - this.weightOf(row);
      if (lighter > 0) return { guess: -1, excess: Math.min(lightest, lighter) };
      const guess = this.guessOf(row);
      if (this.tellsApart(set, guess)) return { guess, excess: 0 };
    }
    return { guess: -1, excess: lightest };
  }

  /** Most guesses fail within a few secrets. */
  tellsApart(set, guess) {
    const { table, seenAt } = this;
    const time = ++this.work;
    for (let at = 0; at < set.length; at++) {
      const outcome = table[set[at] + guess];
      if (seenAt[outcome] === time) return false;
      seenAt[outcome] = time;
    }
    return true;
  }

  /** Readies `bound` for a set. */
  lookAt(set, prices) {
    for (let at = 0; at < set.length; at++) this.inView[at] = this.weightOf(set[at]);
    this.next ??= prices.first.slice();
    Object.assign(this, { set, prices });
  }

  /** The parts' size bounds, added up: no tree that starts with this guess costs less. */
  bound(column, steps = this.prices.steps) {
    const { table, next, set, inView } = this;
    const { first } = this.prices;
    let total = 0;
    for (let at = 0; at < set.length; at++) {
      total += inView[at] * steps[next[table[set[at] + column]]++];
    }
    const isGuess = column < this.codes.length;
    const from = isGuess ? 0 : this.rules.win + 1;
    const to = isGuess ? this.rules.win + 1 : next.length;
    if (2 * set.length > to - from) {
      for (let cell = from; cell < to; cell++) next[cell] = first[cell];
    } else {
      for (let at = 0; at < set.length; at++) {
        const cell = table[set[at] + column];
        next[cell] = first[cell];
      }
    }
    this.work += set.length + 4;
    return total < NEVER ? total : Infinity;
  }

  option(set, prices, guess) {
    this.lookAt(set, prices);
    return { guess, bound: this.bound(guess) };
  }

  bestCandidate(set, prices) {
    this.lookAt(set, prices);
    const least = this.sizeBound(set, prices);
    let best = { bound: Infinity };
    for (const row of set) {
      const guess = this.guessOf(row);
      const bound = this.bound(guess);
      if (bound < best.bound) best = { guess, bound };
      if (bound === least) break;
    }
    return best;
  }

  /**
   * The guesses whose bounds are below beta, and a lower bound for the set. `allowed` gives the
   * guesses to try, or null for all of them.
   */
  scan(set, prices, beta, allowed) {
    const { starts, codes } = this;
    const found = [];
    let least = Infinity;
    const consider = (guess) => {
      const bound = this.bound(guess);
      least = Math.min(least, bound);
      if (bound < beta) found.push({ guess, bound, spread: this.bound(guess, prices.spreadSteps) });
    };
    this.lookAt(set, prices);
    const others = this.rules.guesses === "possible" ? Infinity : this.sizeBound(set, prices, 1);
    if (others >= beta) {
      least = others;
      for (const row of set) consider(this.guessOf(row));
    } else if (allowed) {
      allowed().forEach(consider);
    } else {
      for (let multiset = 0; multiset < starts.length - 1; multiset++) {
        // One bound holds for all the arrangements, and rules most of them out unread.
        const bound = this.bound(codes.length + multiset);
        if (bound >= beta) least = Math.min(least, bound);
        else
          for (let guess = starts[multiset]; guess < starts[multiset + 1]; guess++) consider(guess);
      }
      for (let guess = starts.at(-1); guess < codes.length; guess++) consider(guess);
    }
    return { least, found: found.sort((one, other) => one.spread - other.spread) };
  }

  /** The parts that go on, which leaves out the win. */
  split(set, guess) {
    const { table, seenAt, partOf } = this;
    const time = (this.work += SPLIT_WORK * set.length);
    const parts = [];
    for (const row of set) {
      const outcome = table[row + guess];
      if (outcome === this.rules.win) continue;
      if (seenAt[outcome] === time) parts[partOf[outcome]].push(row);
      else partOf[outcome] = parts.push([row]) - 1;
      seenAt[outcome] = time;
    }
    return parts;
  }
}
