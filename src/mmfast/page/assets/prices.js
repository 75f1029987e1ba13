// What a tree costs. Each secret pays its weight for every guess that it needs, and under a limit
// on guesses it pays a penalty too if it is found late. Costs are whole numbers, so ties are exact.

const NEVER = 2 ** 60; // the penalty under a limit that must be kept
const MOST_EXACT = 2 ** 52; // a little below where floating point stops counting by ones

/** Whole numbers in the same proportions, whose sum is about `most` at most. */
function wholeWeights(weights, most) {
  const total = sum(weights);
  const isWhole = (number) => Math.abs(number - Math.round(number)) <= 1e-15 * number;
  const divisor = (one, other) => (other === 0 ? one : divisor(other, one % other));
  for (let scale = 1; total * scale < MOST_EXACT; scale *= 10) {
    if (!weights.every((weight) => isWhole(weight * scale))) continue;
    const whole = weights.map((weight) => Math.round(weight * scale));
    const unit = whole.reduce(divisor) || 1;
    if (sum(whole) / unit > most) break;
    return { weights: whole.map((weight) => weight / unit), isExact: true };
  }
  return { weights: weights.map((weight) => Math.ceil((weight / total) * most)), isExact: false };
}

/** The prices in a set that has `left` guesses to go, for sets of up to `count` secrets. */
class Prices {
  constructor(rules, count, left = Infinity, penalty = 0) {
    const { win, pegs } = rules;
    Object.assign(this, { rules, count, left, penalty });
    // At most 1, k, k², ... secrets are found at each depth, where k outcomes go on.
    const depths = [];
    for (let depth = 1; depths.length <= count; depth++) {
      for (let room = win ** (depth - 1); room > 0 && depths.length <= count; room--) {
        depths.push(depth);
      }
    }
    const price = (depth) => depth + (depth > left ? penalty : 0);
    this.capacity = penalty === NEVER ? depths.filter((depth) => depth <= left).length : Infinity;
    /** The least that the heaviest secret of a set pays, then the next heaviest, and so on. */
    this.least = Float64Array.from(depths, price);

    // The scan reads a list of prices for each of its cells, and `first` is where that list starts.
    // A part's secrets pay for the guess too. Those with one count in common cost least if its
    // outcomes share them evenly, and the first of them may be the guess itself.
    const inPart = depths.slice(0, count).map((depth) => price(depth + 1));
    const inCommon = range(win).map((outcome) => rules.inCommon(outcome));
    const shared = range(pegs + 1).flatMap((common) => {
      const outcomes = countOf(common, inCommon) || 1;
      const steps = inPart.map((_, at) => inPart[Math.floor(at / outcomes)]);
      return common === rules.inCommon(win) ? [1, ...steps.slice(0, -1)] : steps;
    });
    this.steps = Float64Array.from([...inPart, 1, ...shared]);
    this.first = new Int32Array(win + pegs + 2);
    this.first.set([count, ...range(pegs + 1).map((common) => (common + 1) * count + 1)], win);

    // Σ size·log(size), which foretells the cost of large parts better than any bound does.
    const spread = (size) => Math.round(64 * size * Math.log(size + 1));
    const late = (at) => (depths[at] >= left ? 64 * penalty : 0);
    const spreadSteps = inPart.map((_, at) => spread(at + 1) - spread(at) + late(at));
    this.spreadSteps = Float64Array.from([...spreadSteps, 0]);
  }
}
