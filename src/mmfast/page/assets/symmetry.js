// Equivalent guesses. A relabelling reorders the pegs and renames the colours, which changes no
// partition. If it maps a set and the pool onto themselves, a guess and its image cost the same.

const MOST_REORDERED = 5; // pegs

const relabel = ({ order, colors }, code) => order.map((peg) => colors[code[peg]]);
const codeKey = (code) => String.fromCharCode.apply(null, code);

/** Those worth testing: swaps of two colours, and what keeps or swaps the played guesses. */
function likelyRelabellings(rules, played) {
  const { pegs, zero } = rules;
  if (rules.words || rules.weights) return [];
  const names = range(rules.colors);
  const swap = (one, other) => names.map((c) => (c === one ? other : c === other ? one : c));
  const found = names.flatMap((one) =>
    range(one).map((other) => ({ order: range(pegs), colors: swap(one, other) })),
  );
  const orders = pegs > MOST_REORDERED ? [] : allRows({ pegs, colors: pegs, repeats: false });
  for (const [...order] of eachCode(orders, pegs)) {
    for (const images of [played, [...played].reverse()]) {
      const colors = [...names];
      played.forEach((guess, at) =>
        order.forEach((from, peg) => (colors[guess[from]] = images[at][peg])),
      );
      if (new Set(colors).size === colors.length) found.push({ order, colors });
    }
  }
  const moves = ({ order, colors }) =>
    [order, colors].some((to) => to.some((each, at) => each !== at));
  // With no leading zero, the pool is kept only if the first peg and the zero stay put.
  return found
    .filter(moves)
    .filter(({ order, colors }) => zero < 0 || (order[0] === 0 && colors[zero] === zero));
}

function symmetriesOf(codes, relabellings) {
  const keys = new Set(codes.map(codeKey));
  return relabellings.filter((each) =>
    codes.every((code) => keys.has(codeKey(relabel(each, code)))),
  );
}

/** Adds a guess and all its images to the keys that were `seen`. Returns the work that it took. */
function addOrbit(seen, guess, symmetries) {
  const orbit = [guess];
  seen.add(codeKey(guess));
  for (const code of orbit) {
    for (const symmetry of symmetries) {
      const image = relabel(symmetry, code);
      if (seen.size < seen.add(codeKey(image)).size) orbit.push(image);
    }
  }
  return orbit.length * symmetries.length;
}
