// Answers a page's questions off its main thread, where it has no server.

const SEARCHED_SAMPLE = 2_400; // candidates

class Analyst {
  /** In a game too large to list, `secrets` are those that fit `start`, an export's first moves. */
  constructor(game, start = [], secrets = null) {
    this.rules = new Rules(game);
    this.start = secrets ? start : [];
    this.secrets = secrets ?? allSecrets(this.rules);
  }

  candidates({ moves, limit }) {
    const { pegs, colors } = this.rules;
    const codes = this.fitting(moves);
    const uses = range(pegs).map(() => new Array(colors).fill(0));
    for (let at = 0; at < codes.length; at++) uses[at % pegs][codes[at]]++;
    const listed = eachCode(codes.subarray(0, limit * pegs), pegs).map((code) => [...code]);
    return { count: codes.length / pegs, candidates: listed, uses, also_fit: this.alsoFit(moves) };
  }

  /** The first of the further guesses that fit the moves. They may be a real game's secret. */
  alsoFit(moves) {
    const { rules } = this;
    const codes = fittingCodes(rules, readWords(rules, rules.guess_words ?? []), moves);
    return eachCode(codes, rules.pegs)
      .slice(0, MOST_ALSO_FIT)
      .map((code) => rules.write(code));
  }

  profile({ moves, guess }) {
    const { rules } = this;
    const [codes, score, sizes] = [this.fitting(moves), rules.scorer(guess), []];
    for (let at = 0; at < codes.length; at += rules.pegs) {
      const outcome = score(codes, at);
      sizes[outcome] = (sizes[outcome] ?? 0) + 1;
    }
    return { counts: Object.fromEntries(sizes.flatMap((size, each) => [[rules.key(each), size]])) };
  }

  /** A whole tree by the exact search or by a beam, or else one guess. */
  next({ moves, left = Infinity, effort }) {
    const { rules } = this;
    const codes = this.fitting(moves);
    const pool = rules.guesses === "possible" ? codes : this.pool(moves);
    const tree = bestTree(rules, { candidates: codes, pool, moves, left, effort });
    if (tree) {
      const isProven = tree.flags[0] & PROVEN;
      return {
        ...tree,
        quality: isProven ? "optimal" : "best-known",
        source: isProven ? "exact" : "beam",
      };
    }
    const { guess, source } = this.oneGuess(codes, pool, moves, effort);
    const score = rules.scorer(guess);
    const isCandidate =
      filterCodes(codes, rules.pegs, (at) => score(codes, at) === rules.win).length > 0;
    return {
      ...{ guesses: guess.slice(), outcomes: [0], flags: [CUT | (isCandidate ? HIT : 0)] },
      ...{ sizes: [1], counts: [codes.length / rules.pegs], totals: [0], worsts: [0] },
      ...{ quality: "heuristic", source },
    };
  }

  /** Minimax is weak with words, and blind to weights, so those games search a sample instead. */
  oneGuess(codes, pool, moves, effort) {
    const { rules } = this;
    if (rules.words || rules.weights) {
      const candidates = likeliestCodes(rules, codes, SEARCHED_SAMPLE);
      const tree = bestTree(rules, { candidates, pool, moves, left: Infinity, effort });
      if (tree) return { guess: tree.guesses.subarray(0, rules.pegs), source: "sampled-beam" };
    }
    const played = moves.map((move) => move.guess);
    const { guess, sampled } = minimax(rules, codes, pool ?? new Uint8Array(), played);
    return { guess, source: sampled || !pool ? "sampled-minimax" : "minimax" };
  }

  /** The guesses that are allowed after these moves, or null if they are too many to list. */
  pool(moves) {
    const { rules } = this;
    const { pegs, colors, words, guess_words } = rules;
    if (rules.guesses === "any") {
      return colors ** pegs > MOST_LISTED ? null : allRows({ pegs, colors });
    }
    if (rules.secretCount > MOST_LISTED) return null;
    const codes = guess_words ? readWords(rules, [...words, ...guess_words]) : this.secrets;
    if (rules.guesses !== "hard") return codes;
    const hints = Hints.from(rules, moves);
    return filterCodes(codes, pegs, (at) => hints.allow(codes.subarray(at, at + pegs)));
  }

  fitting(moves) {
    if (!startsWith(moves, this.start)) {
      const message =
        "this game is too large to go through, so keep the moves that the file starts with";
      throw new Refusal({ kind: "too-large", message });
    }
    const codes = fittingCodes(this.rules, this.secrets, moves);
    if (codes.length > 0) return codes;
    const diagnosis = diagnose(this.rules, this.secrets, moves, this.start.length);
    throw Object.assign(diagnosis, { also_fit: this.alsoFit(moves) });
  }
}

let known = {};
onmessage = ({ data: { game, start, secrets, topic, question }, ports: [port] }) => {
  try {
    const name = JSON.stringify(game);
    if (name !== known.name) known = { name, analyst: new Analyst(game, start, secrets) };
    port.postMessage({ answer: known.analyst[topic](question) });
  } catch (error) {
    port.postMessage({ error: { kind: "error", ...error, message: error.message } });
  }
};
