// Answers from `mmfast serve`. Addresses are relative, so the page works under any prefix.

class ServerSolver {
  async candidates(rules, moves, signal) {
    const answer = await post("api/candidates", rules, moves, signal, { limit: FEW });
    const usesOf = (peg) =>
      rules.symbols.map((symbol) => (Object.hasOwn(peg, symbol) ? peg[symbol] : 0));
    const candidates = answer.candidates.map((code) => rules.read(code));
    return { ...answer, candidates, uses: answer.grid_counts.map(usesOf) };
  }

  profile(rules, moves, guess, signal) {
    return post("api/profile", rules, moves, signal, { guess: rules.write(guess) });
  }

  async next(rules, moves, signal) {
    const advice = await post("api/next", rules, moves, signal, limitOf(rules, moves)).then(
      (answer) => ({ ...answer, is_sure: true }),
      bestChanceIn,
    );
    // An unproven search is run afresh after each move, so its worst case is no promise.
    const worst = advice.quality === "best-known" && advice.source === "search" ? 0 : advice.worst;
    return { ...advice, guess: rules.read(advice.guess), worst };
  }

  async tree(rules, moves, signal) {
    const ask = (more) =>
      post("page/tree", rules, moves, signal, { ...limitOf(rules, moves), ...more });
    const packed = await ask().catch((error) => {
      if (!["no-strategy", "undecided"].includes(error.kind) || rules.tries === Infinity)
        throw error;
      return ask({ objective: "win-within" });
    });
    const stored = await StoredTree.unpack(packed);
    return { stored, spot: stored.root };
  }

  deduce(rules, moves, signal) {
    return post("page/why", rules, moves, signal);
  }
}

/** Where no tree is sure to fit the tries, the refusal has the guess with the best chance known. */
function bestChanceIn(error) {
  const { guess, chance, kind } = error;
  if (!guess) throw error;
  const standing = chance === null ? { quality: "heuristic" } : { quality: "best-known", chance };
  return { guess, ...standing, source: "search", none_is_sure: kind === "no-strategy" };
}

const limitOf = (rules, moves) =>
  triesLeft(rules, moves) < Infinity ? { max_guesses: rules.tries } : {};

async function post(route, rules, moves, signal, more = {}) {
  const written = moves.map(({ guess, feedback }) => ({ guess: rules.write(guess), feedback }));
  const body = JSON.stringify({ game: rules.game, moves: written, ...more });
  let reply;
  try {
    const headers = { "Content-Type": "application/json" };
    reply = await (await fetch(route, { method: "POST", headers, body, signal })).json();
  } catch {
    signal.throwIfAborted();
    throw new Refusal({ kind: "offline", message: "the server does not answer" });
  }
  if (!reply.error) return reply;
  // The page sends feedback in the usual notation, so no other notation can be the remedy.
  const remedies = reply.error.remedies.filter(({ option }) => !(option in NO_NOTATION));
  throw new Refusal({ ...reply.error, message: reply.error.cause, remedies });
}
