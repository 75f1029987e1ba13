// Finds the mistake when no code fits. Its findings are named as in mmfast/analysis/diagnose.py.

// For each usual slip, the exact and misplaced counts that two entered numbers then stood for.
const MISREADINGS = {
  swapped: (first, second) => [second, first],
  "total-first": (first, second) => [second, first - second],
  "total-second": (first, second) => [first, second - first],
};

/** The first `unchecked` moves cannot be doubted, as `secrets` are only the codes that fit them. */
function diagnose(rules, secrets, moves, unchecked) {
  const clues = cluesOf(rules, secrets, moves);
  const scorers = moves.map(({ guess }) => rules.scorer(guess));
  const mends = moves.map(() => new Set());
  for (let at = 0; at < secrets.length; at += rules.pegs) {
    const misfits = (fits) => !fits(at);
    const first = clues.findIndex(misfits);
    if (first === clues.findLastIndex(misfits)) mends[first].add(scorers[first](secrets, at));
  }
  const repairs = mends
    .map((outcomes, index) => ({
      move: index + 1,
      feedback: [...outcomes].sort((a, b) => a - b).map((outcome) => rules.key(outcome)),
    }))
    .filter(({ feedback }) => feedback.length > 0);
  return new Refusal({
    ...{ kind: "contradiction", message: "no code fits these moves", unchecked },
    ...{ repairs, suspects: repairs.map(({ move }) => move) },
    ...(unchecked === 0 && usualCauses(rules, secrets, moves)),
  });
}

/** The slips and the other rules under which every move fits: their `causes` and `remedies`. */
function usualCauses(rules, secrets, moves) {
  const found = { causes: [], remedies: [] };
  for (const [cause, reread] of rules.countNames.length === 2 ? Object.entries(MISREADINGS) : []) {
    const meant = moves.map((move) =>
      rules.isWon([move])
        ? move
        : { ...move, feedback: reread(...move.feedback.split(",")).join() },
    );
    if (fittingCodes(rules, secrets, meant).length > 0) found.causes.push(cause);
  }
  const consider = (cause, option, value) => {
    const other = new Rules({ ...rules.game, [option]: value });
    if (other.secretCount > MOST_LISTED) return;
    const codes = other.secretCount === rules.secretCount ? secrets : allSecrets(other);
    if (fittingCodes(other, codes, moves).length === 0) return;
    found.causes.push(cause);
    found.remedies.push({ when: "if your game has that rule", option, value });
  };
  if (rules.feedback === "standard") consider("naive", "feedback", "naive");
  if (!rules.repeats) consider("repeats", "repeats", true);
  if (rules.zero >= 0) consider("leading-zero", "leading_zero", true);
  return found;
}
