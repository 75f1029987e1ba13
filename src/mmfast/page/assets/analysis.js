// Asks the solver about the position, and shows the answers. A new position cancels the old work.

const UNNOTICED = 120; // ms: most answers come sooner, and need no sign of work

class Analysis {
  constructor(store, solver, editor) {
    Object.assign(this, { store, solver, editor });
    byId("why").ontoggle = () => this.explain();
  }

  /** Resolves once the state's answers are on show. */
  draw(state) {
    const position = positionOf(state);
    this.state = state;
    if (position !== this.position) {
      this.position = position;
      this.start();
    }
    markSuspects(this.suspects);
    return this.done.then(() => this.profile());
  }

  start() {
    this.work?.abort();
    this.work = new AbortController();
    this.editor.advised = this.found = this.profiled = null;
    this.suspects = [];
    this.isStuck = false;
    this.done = this.analyse(this.state.rules, movesOf(this.state), this.work.signal);
  }

  retry = () => {
    showThinking(this.state.rules, null);
    this.position = null;
    this.store.change({});
  };

  /** Lets the further words be the secret too. */
  widen = () => {
    const { state } = this.store;
    this.store.change(withGame(state, readGame({ ...state.rules.choice, guess_weight: RARE })));
  };

  async analyse(rules, moves, signal) {
    const { solver, editor } = this;
    const isWon = rules.isWon(moves);
    const choose = (code) => editor.takeGuess(code);
    const actions = { choose, retry: this.retry, widen: !DATA.strategy && this.widen };
    const showWait = () => showThinking(rules, this.found, DATA.served && this.retry);
    const hideStale = () => {
      byId("why").hidden = true;
      for (const id of this.found && !isWon ? ["profile"] : ["candidates", "grid", "profile"])
        showSection(id);
    };
    let isSlow = false;
    const wait = setTimeout(() => {
      if (signal.aborted) return;
      isSlow = true;
      showWait();
      hideStale();
    }, UNNOTICED);
    const listing = solver.candidates(rules, moves, signal).then((answer) => {
      signal.throwIfAborted();
      this.found = {
        remaining: answer.count,
        estimated: answer.estimated,
        also_fit: answer.also_fit,
      };
      if (isSlow) showWait();
      showCandidates(rules, answer, choose);
      showGrid(rules, answer);
    });
    // Listing comes first: on a busy server it would otherwise wait behind the search.
    this.advice = listing.then(() => isWon || solver.next(rules, moves, signal));
    try {
      const advice = await this.advice.finally(() => clearTimeout(wait));
      signal.throwIfAborted();
      if (isWon) {
        hideStale();
        return showWin(rules, moves);
      }
      showAdvice(rules, moves, { ...this.found, ...advice }, actions);
      editor.advised = advice.guess;
      editor.draw();
      byId("why").hidden = !solver.deduce || moves.length === 0 || rules.secretCount > MOST_LISTED;
      this.explain();
    } catch (error) {
      if (signal.aborted) return;
      hideStale();
      showRefusal(rules, error, actions);
      this.isStuck = !this.found && isFinal(error);
      markSuspects((this.suspects = error.suspects ?? []));
    }
  }

  /** Shows how the guess being entered, or else the advised one, splits the candidates. */
  async profile() {
    const { state, editor, work } = this;
    const { rules, draft } = state;
    const typed = spellCode(rules, draft.guess ?? "").code;
    const guess = isWhole(rules, typed) ? typed : editor.advised;
    if (!guess || !this.found || same(guess, this.profiled)) return this.profiling;
    this.profiled = guess;
    const show = (answer) => {
      if (work.signal.aborted || guess !== this.profiled) return;
      if (answer && !rules.isWon(movesOf(state))) showProfile(rules, guess, answer);
      else showSection("profile");
    };
    this.profiling = this.solver
      .profile(rules, movesOf(state), guess, work.signal)
      .then(show, () => show(null));
    return this.profiling;
  }

  /** The deduction under "Why?", which is worked out only while that is open. */
  async explain() {
    if (byId("why").hidden || !byId("why").open) return;
    const [{ signal }, place] = [this.work, byId("reasons")];
    fill(
      place,
      drawWorking("Reasoning…", () => this.explain()),
    );
    const content = await this.solver.deduce(this.state.rules, movesOf(this.state), signal).then(
      (answer) => drawDeduction(this.state.rules, answer),
      (error) => drawFailure(error, () => this.explain()),
    );
    if (!signal.aborted) fill(place, content);
  }
}
