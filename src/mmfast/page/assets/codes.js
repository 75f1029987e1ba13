// Lists, filters and samples sets of codes.

function allSecrets(rules) {
  return rules.words ? readWords(rules, rules.words) : allRows(rules);
}

function readWords(rules, words) {
  const codes = words.map((word) => String.fromCharCode(...rules.read(word)));
  return Uint8Array.from(codes.sort().join(""), (symbol) => symbol.charCodeAt(0));
}

function allRows({ pegs, colors, repeats = true, zero = -1 }) {
  let most = 1;
  for (let peg = 0; peg < pegs; peg++) most *= repeats ? colors : colors - peg;
  const [rows, row] = [new Uint8Array(most * pegs), []];
  let size = 0;
  (function extend() {
    if (row.length === pegs) {
      for (const color of row) rows[size++] = color;
      return;
    }
    for (let color = 0; color < colors; color++) {
      if (row.length === 0 ? color === zero : !repeats && row.includes(color)) continue;
      row.push(color);
      extend();
      row.pop();
    }
  })();
  return rows.subarray(0, size);
}

function eachCode(codes, pegs) {
  return range(codes.length / pegs).map((at) => codes.subarray(at * pegs, (at + 1) * pegs));
}

function filterCodes(codes, pegs, keeps) {
  const kept = new Uint8Array(codes.length);
  let size = 0;
  for (let at = 0; at < codes.length; at += pegs) {
    if (keeps(at)) for (let peg = 0; peg < pegs; peg++) kept[size++] = codes[at + peg];
  }
  return kept.slice(0, size);
}

/** A number from 0 to 1 for each place in a list. The golden ratio avoids any pattern in them. */
const scattered = (place) => (place * 0.6180339887498949) % 1;

/** About `most` of the codes, the same each time. */
function sample(codes, pegs, most) {
  const share = (most * pegs) / codes.length;
  return filterCodes(codes, pegs, (at) => scattered(at / pegs) < share);
}

/** The heaviest codes. Among those of equal weight, it is a sample. */
function likeliestCodes(rules, codes, most) {
  const weights = eachCode(codes, rules.pegs).map((code) => rules.weightOf(code));
  const order = (one, other) => weights[other] - weights[one] || scattered(one) - scattered(other);
  const kept = new Set(range(weights.length).sort(order).slice(0, most));
  return filterCodes(codes, rules.pegs, (at) => kept.has(at / rules.pegs));
}

/** For each move, a function that tells whether the code at `at` fits it. */
function cluesOf(rules, codes, moves) {
  return moves.map(({ guess, feedback }) => {
    const [score, outcomes] = [rules.scorer(guess), rules.outcomesOf(feedback)];
    return (at) => outcomes.includes(score(codes, at));
  });
}

function fittingCodes(rules, codes, moves) {
  const clues = cluesOf(rules, codes, moves);
  return filterCodes(codes, rules.pegs, (at) => clues.every((fits) => fits(at)));
}
