// Finds the best tree that a fixed amount of work allows. That is the one with the least total, and
// of those the shortest. If no tree fits the guesses that are left, it is the one that finds the
// most weight in time, and of those the one with the least total.

const WIDTHS = [1, 4, 16, Infinity]; // beams first, so that the exact search has a tree to beat
const BUDGET = 480_000_000; // cells read, or their worth in other work
const MOST_CANDIDATES = 5_000;
const MOST_GUESSES = 120_000;
const MOST_CELLS = 25_000_000;
const WIDE_POOL = 10_000; // past so many guesses, cells are seldom in cache and take twice as long
const NARROWEST_WORK = 9; // for each cell, to fill the table and run a beam of width 1

/**
 * The tree in the flat arrays of mmfast/tree.py, or null if even the narrowest beam is too much
 * work. `pool` holds the allowed guesses, or is null if they are too many to list.
 */
function bestTree(rules, { candidates, pool, moves, left, effort = 1 }) {
  const { pegs } = rules;
  const count = candidates.length / pegs;
  if (count > MOST_CANDIDATES) return null;
  // A sample of a list of words misses its best guesses, so a list gets more room.
  const room = Math.min(MOST_GUESSES, ((rules.words ? 2 : 1) * MOST_CELLS) / count);
  const isWhole = pool !== null && pool.length / pegs <= room;
  const guesses = isWhole ? [pool] : [candidates, sample(pool ?? [], pegs, room - count)];
  const weighed = eachCode(candidates, pegs).map((code) => [code, rules.weightOf(code)]);
  weighed.sort((one, other) => other[1] - one[1]);
  const scanner = new Scanner(
    rules,
    Uint8Array.from(weighed.flatMap(([code]) => [...code])),
    guesses.flatMap((each) => eachCode(each, pegs)),
  );
  const usual = pool === null || pool.length / pegs > WIDE_POOL ? BUDGET / 2 : BUDGET;
  const budget = effort * Math.max(usual, NARROWEST_WORK * count * scanner.width);
  if (scanner.work > budget) return null;
  const weights = weighed.map(([, weight]) => weight);
  return new TreeFinder(scanner, { moves, weights, isWhole, budget }).best(left);
}

class TreeFinder {
  /** `isWhole` tells whether the scanner has every allowed guess, as a proof needs. */
  constructor(scanner, { moves, weights, isWhole, budget }) {
    Object.assign(this, { scanner, moves, weights, isWhole, budget });
  }

  best(left) {
    const search = this.newSearch(wholeWeights(this.weights, MOST_EXACT / 256).weights);
    const free = this.run(search, Infinity, 0, this.budget - this.scanner.work);
    if (!free.tree || free.tree.worst <= left) return flatten(free);
    const inTime = this.run(search, left, NEVER, this.budget / 2);
    if (inTime.tree) return flatten(inTime);
    const likeliest = this.likeliest(left);
    const late = ({ tree }) => (tree ? lateWeight(tree, left) : Infinity);
    if (late(free) < late(likeliest)) return flatten({ ...free, isProven: false });
    // Where only weightless secrets are late, a sure tree may yet exist.
    const isProven = likeliest.isProven && (inTime.isProven || late(likeliest) > 0);
    return flatten({ ...likeliest, isProven });
  }

  /** One late unit of weight costs more than any whole tree, so that the chance comes first. */
  likeliest(left) {
    const count = this.weights.length;
    const given = sum(this.weights) > 0 ? this.weights : this.weights.map(() => 1);
    const { weights, isExact } = wholeWeights(given, Math.sqrt(MOST_EXACT / count));
    const found = this.run(this.newSearch(weights), left, count * sum(weights), this.budget / 2);
    return { ...found, isProven: found.isProven && isExact };
  }

  newSearch(weights) {
    const { scanner, moves } = this;
    const { rules } = scanner;
    scanner.setWeights(weights);
    const played = moves.map(({ guess }) => guess);
    const hints = rules.guesses === "hard" ? Hints.from(rules, moves) : null;
    return new Search(scanner, hints ? [] : likelyRelabellings(rules, played), hints);
  }

  /** The best `tree` found, if any. `isProven` says that no tree is better, or that none exists. */
  run(search, left, penalty, allowance) {
    const { scanner } = this;
    let [root, isProven] = [null, false];
    search.budget = scanner.work + allowance;
    untilSpent(() => {
      for (const width of this.isWhole ? WIDTHS : WIDTHS.slice(0, -1)) {
        const room = (search.budget - scanner.work) / Math.max(allowance, 1);
        if (root && room < (width === Infinity ? 5 / 6 : 1 / 2)) return; // it would not end
        search.width = width;
        root = search.root(left, penalty);
        search.solve(root, Infinity);
        isProven = root.cost <= root.floor || width === Infinity;
        if (isProven) return;
      }
    });
    if (root.cost === Infinity) return { isProven };
    if (!isProven) return { isProven, tree: this.treeOf(search, root, false) };
    search.budget = scanner.work + this.budget / 2;
    if (this.isWhole) search.width = Infinity;
    return { isProven, tree: this.treeOf(search, root, true) };
  }

  treeOf(search, solved, mayShorten) {
    const { scanner } = this;
    const node = mayShorten ? search.shortest(solved) : solved;
    const { set, guess } = node;
    const branches = search.children(node).map((child) => ({
      ...this.treeOf(search, child, mayShorten),
      outcome: scanner.outcome(child.set[0], guess),
    }));
    branches.sort((one, other) => one.outcome - other.outcome);
    const hit = set.find((row) => scanner.guessOf(row) === guess);
    return {
      ...{ code: scanner.codes[guess], branches, outcome: 0, isHit: hit !== undefined },
      weight: hit === undefined ? 0 : this.weights[hit / scanner.width],
      count: set.length,
      size: 1 + sum(branches.map(({ size }) => size)),
      total: set.length + sum(branches.map(({ total }) => total)),
      worst: 1 + branches.reduce((most, { worst }) => Math.max(most, worst), 0),
    };
  }
}

const lateWeight = ({ weight, branches }, left) =>
  (left < 1 ? weight : 0) + sum(branches.map((branch) => lateWeight(branch, left - 1)));

function flatten({ tree, isProven }) {
  if (!tree) return null;
  const inOrder = (node) => [node, ...node.branches.flatMap(inOrder)];
  const nodes = inOrder(tree);
  const columns = ["outcome", "size", "count", "total", "worst"].map((name) => [
    `${name}s`,
    nodes.map((node) => node[name]),
  ]);
  return {
    guesses: Uint8Array.from(nodes.flatMap(({ code }) => [...code])),
    flags: nodes.map(({ isHit }) => (isHit ? HIT : 0) | (isProven ? PROVEN : 0)),
    ...Object.fromEntries(columns),
  };
}
