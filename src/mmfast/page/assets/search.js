// Branch and bound on  cost(S) = min over guesses of weight(S) + Σ cost(part),  as in
// docs/search.md. A node is a set of candidates, with the prices that its guesses left give it and,
// in hard mode, the pool of guesses that is still allowed. With a finite `width` the search is a
// beam: it tries only so many of the best-ranked guesses in each node.

const RELABEL_WORK = 40;
const HINT_WORK = 10;
// Within so few guesses, the scan's own bounds are stronger than the cost with no limit.
const TIGHT_LIMIT = 3;

class SpentError extends Error {}

class Search {
  memo = new Map();
  prices = new Map();
  pools = new Map();
  width = 1;
  budget = 0; // the scanner's `work` at which the search gives up

  /** `hints` are those of hard mode, or null. The scanner's guesses must all obey them. */
  constructor(scanner, relabellings, hints) {
    Object.assign(this, { scanner, relabellings });
    this.unlimited = this.pricesFor(Infinity, 0);
    this.pool = hints && { hints, id: 0, guesses: range(scanner.codes.length) };
  }

  root(left = Infinity, penalty = 0) {
    return this.node(this.scanner.all, this.pricesFor(left, penalty), this.pool);
  }

  pricesFor(left, penalty) {
    const { rules, all } = this.scanner;
    const key = `${left} ${penalty}`;
    if (!this.prices.has(key)) this.prices.set(key, new Prices(rules, all.length, left, penalty));
    return this.prices.get(key);
  }

  /** The prices in the parts. Those that are late have paid their penalty, and need pay no more. */
  pricesBelow(prices) {
    const { left, penalty } = prices;
    return (prices.below ??= left === 1 ? this.unlimited : this.pricesFor(left - 1, penalty));
  }

  poolBelow(parent, guess, part) {
    if (!parent) return null;
    const { scanner, pools } = this;
    const feedback = scanner.rules.key(scanner.outcome(part[0], guess));
    const hints = parent.hints.after({ guess: scanner.codes[guess], feedback });
    scanner.work += 20 * HINT_WORK;
    if (!pools.has(hints.key)) pools.set(hints.key, { hints, id: pools.size + 1, parent });
    return pools.get(hints.key);
  }

  /** Hints only tighten, so a pool is filtered from its parent's, when it is first needed. */
  guessesIn(pool) {
    if (pool.guesses) return pool.guesses;
    const before = this.guessesIn(pool.parent);
    this.scanner.work += HINT_WORK * before.length;
    return (pool.guesses = before.filter((guess) => pool.hints.allow(this.scanner.codes[guess])));
  }

  /** What is known of a set: the `cost` and first `guess` of its best tree, and a bound, `low`. */
  node(set, given, pool) {
    // Every guess tells something, so no secret needs more guesses than the set has secrets.
    const prices = given.left >= set.length ? this.unlimited : given;
    const seed = 1 + (prices.left | 0) + 1024 * (pool?.id ?? 0);
    let key = set.reduce((hash, row) => (Math.imul(hash, 0x9e3779b1) + row) | 0, seed) >>> 2;
    const isThis = (node) =>
      node.prices === prices &&
      node.pool === pool &&
      node.set.length === set.length &&
      node.set.every((row, at) => row === set[at]);
    let node;
    while ((node = this.memo.get(key)) && !isThis(node)) key++;
    if (!node) this.memo.set(key, (node = this.newNode(set, prices, pool)));
    // A narrower search's trees are real, but its lower bounds do not hold for a wider one.
    if (node.width < this.width) {
      Object.assign(node, { low: node.floor, width: this.width, isScanned: false });
    }
    return node;
  }

  /** Its `floor` is the bound that needs no scan. */
  newNode(set, prices, pool) {
    const { guess, excess } = this.scanner.smallSetBound(set);
    const floor = this.scanner.sizeBound(set, prices) + excess;
    const [cost, width] = [guess < 0 ? Infinity : floor, this.width];
    return {
      set,
      prices,
      pool,
      guess,
      cost,
      floor,
      low: floor,
      width,
      isScanned: false,
      candidate: null,
    };
  }

  /** Afterwards `low` has reached either `cost`, which is then the least, or beta. */
  solve(node, beta) {
    const { scanner, width } = this;
    const { set, prices, pool } = node;
    const toBeat = () => Math.min(beta, node.cost);
    const isDone = () => node.low >= toBeat();
    const attempt = (option) => {
      const cost = option.bound < toBeat() ? this.costOf(node, option, toBeat()) : Infinity;
      if (cost >= toBeat()) return;
      Object.assign(node, { cost, guess: option.guess, low: Math.min(node.low, cost) });
    };
    if (isDone()) return;
    if (scanner.work > this.budget) throw new SpentError();
    node.width = width;

    // A limit never lowers a cost, and the best tree without it usually keeps to it.
    const mustBeInTime = prices.penalty === NEVER || beta <= prices.penalty;
    if (mustBeInTime && prices.left > TIGHT_LIMIT) {
      const free = this.node(set, this.unlimited, pool);
      this.solve(free, beta);
      node.low = Math.min(node.cost, Math.max(node.low, free.low));
      if (!isDone()) attempt(scanner.option(set, prices, free.guess));
      if (isDone()) return;
    }
    // A candidate is often best, and its cost spares the scan most of its work.
    const candidate = (node.candidate ??= scanner.bestCandidate(set, prices));
    if (node.cost === Infinity) attempt(candidate);
    if (isDone()) return;

    const reach = width === Infinity ? Infinity : candidate.bound + this.slack(node);
    const allowed = pool && (() => this.guessesIn(pool));
    const { least, found } = scanner.scan(set, prices, Math.min(toBeat(), reach), allowed);
    node.low = Math.min(node.cost, Math.max(node.low, least));
    let tried = 0;
    for (const option of width === Infinity ? this.oneOfEachKind(set, found) : unalike(found)) {
      // A beam goes past its width until it has some tree that keeps to the limit.
      if (isDone() || (tried++ >= width && toBeat() < Infinity)) break;
      attempt(option);
    }
    node.low = Math.max(node.low, toBeat());
    node.isScanned = true;
  }

  /** How far above the best candidate's bound a beam looks. To keep a limit, it looks at all. */
  slack({ set, prices }) {
    if (prices !== this.unlimited) return Infinity;
    const mean = sum(set.map((row) => this.scanner.weightOf(row))) / set.length;
    return Math.ceil(mean * (2 + (set.length >> 5)));
  }

  /** The least cost of a tree that starts with the guess, or else a lower bound of beta or more. */
  costOf({ set, prices, pool }, { guess, bound }, beta) {
    const { scanner } = this;
    const below = this.pricesBelow(prices);
    const room = prices.capacity === 1 ? 0 : below.capacity;
    const open = [];
    let total = bound;
    for (const part of scanner.split(set, guess)) {
      if (part.length === set.length || part.length > room) return Infinity;
      if (part.length < 3) continue; // the guess's bound is exact for these
      const small = scanner.smallSetBound(part);
      if (small.guess >= 0) continue; // and for these
      open.push(part);
      if ((total += small.excess) >= beta) return total;
    }
    open.sort((one, other) => other.length - one.length);
    const nodes = open.map((part) => this.node(part, below, this.poolBelow(pool, guess, part)));
    for (const node of nodes) total += node.low - node.floor;
    return this.raise(nodes, total, beta);
  }

  /** Raises the parts' bounds until they are exact, or the total reaches beta. */
  raise(open, total, beta) {
    const raiseBy = (node, step) => {
      if (total >= beta || node.low >= node.cost) return;
      const before = node.low;
      this.solve(node, before + Math.min(step, beta - total));
      total += node.low - before;
    };
    if (beta < Infinity) for (const node of open) if (!node.isScanned) raiseBy(node, 1);
    // The last steps towards a part's cost are by far the dearest, so all the parts share the gap.
    while (total < beta && (open = open.filter((node) => node.low < node.cost)).length > 0) {
      const share = (beta - total) / sum(open.map(({ set }) => set.length ** 2));
      for (const node of open) raiseBy(node, Math.ceil(share * node.set.length ** 2));
    }
    return total;
  }

  *oneOfEachKind(set, found) {
    const { scanner, relabellings } = this;
    if (found.length < 2 || relabellings.length === 0) return yield* found;
    scanner.work += RELABEL_WORK * (set.length + relabellings.length);
    const codes = set.map((row) => scanner.codes[scanner.guessOf(row)]);
    const [symmetries, seen] = [symmetriesOf(codes, relabellings), new Set()];
    for (const option of found) {
      const code = scanner.codes[option.guess];
      if (seen.has(codeKey(code))) continue;
      scanner.work += RELABEL_WORK * addOrbit(seen, code, symmetries);
      yield option;
    }
  }

  /** The nodes that follow a solved node's guess. */
  children({ set, prices, pool, guess }) {
    const below = this.pricesBelow(prices);
    const parts = this.scanner.split(set, guess);
    return parts.map((part) => this.node(part, below, this.poolBelow(pool, guess, part)));
  }

  /** The most guesses that a solved node's tree needs. */
  worst(node) {
    if (node.set.length === 1) return 1;
    return 1 + this.children(node).reduce((most, child) => Math.max(most, this.worst(child)), 0);
  }

  /** Of the trees that cost as little as a proven node's, the shortest that the budget finds. */
  shortest(proven) {
    let node = proven;
    untilSpent(() => {
      for (let worst; (worst = this.worst(node)) > 2 && worst <= node.prices.left;) {
        const shorter = this.node(node.set, this.pricesFor(worst - 1, NEVER), node.pool);
        this.solve(shorter, node.cost + 1);
        if (shorter.cost > node.cost) return;
        node = shorter;
      }
    });
    return node;
  }
}

function untilSpent(work) {
  try {
    work();
  } catch (error) {
    if (!(error instanceof SpentError)) throw error;
  }
}

/** Two guesses that split alike are probably equivalent, so in a beam one stands for both. */
function unalike(found) {
  return found.filter(({ spread }, at) => spread !== found[at - 1]?.spread);
}
