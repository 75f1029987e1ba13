"""Reads a deduction's sentences back, and checks them against the codes that they speak of."""

import re

import naive

from mmfast.analysis.deduce.phrases import NUMBERS, ORDINALS

MOST_WORDS = 25
COUNT = f"(nothing|{'|'.join(NUMBERS)})"
PEG = f"(?:{'|'.join(ORDINALS)})"
PEGS = rf"({PEG}(?:(?:, | and | or ){PEG})*)"
NAMES = r"((?:the )?\w(?:(?:, | and | or )(?:the )?\w)*)\b"
START = r"(?:^|(?<=[Ss]o )|(?<=that )|(?<=, and )|(?<=Also, )|(?<=them, ))"


def check_sentences(text):
    for line in text.split("\n"):
        line = re.sub(r"^\d\. ", "", line)
        assert re.fullmatch(r"[A-Z][^.]+\.( [A-Z][^.]+\.)*", line), text
        assert max(len(each.split()) for each in line.split(". ")) <= MOST_WORDS, text


def check_truth(game, moves, step, known, fitting):
    """A line of a supposition may rest only on the lines before it, and on the move it names."""
    first, *rest = step.text.split("\n")
    left = set(known).intersection(*(fitting[number - 1] for number in step.moves))
    check_line(game, moves, rest[-1] if rest else first, left)
    if rest:
        codes = {code for code in known if is_supposed(first, code)}
        for line in rest[:-1]:
            named = re.findall(r"[Mm]ove (\d+)", line)
            codes = codes.intersection(*(fitting[int(number) - 1] for number in named))
            check_line(game, moves, line, codes)
        assert not codes, step


def is_supposed(line, code):
    cases = re.findall(rf"\b{NAMES} is (not )?(?:in the code|{PEGS})", line)
    return any(
        (name in (at(pegs, code) if pegs else code.upper())) != bool(negated)
        for them, negated, pegs in cases
        for name in names(them)
    )


def check_line(game, moves, line, codes):
    for pattern, is_true in CLAIMS.items():
        for found in re.finditer(pattern, line):
            assert all(is_true(code.upper(), *found.groups()) for code in codes), (found[0], line)
    counts = rf"[Mm]ove (\d+) \S+ has (?:only )?{COUNT} (correct|(?:\w+ )?in the \w+ place)"
    for number, count, kind in re.findall(counts, line):
        for code in codes:
            rule = "naive" if game.feedback == "naive" else "standard"
            score = naive.score(moves[int(number) - 1][0], code, rule)
            exact, misplaced = (game.pegs, 0) if score == naive.WIN else map(int, score.split(","))
            said = (
                exact + misplaced if kind == "correct" else exact if "right" in kind else misplaced
            )
            assert said == how_many(count), line
    guesses = re.findall(r"[Mm]ove \d+ \((\w+)\)", line)
    if "never put the same" in line:
        assert not set(enumerate(guesses[0])) & set(enumerate(guesses[1])), line
    if re.search(r"No \w+ is in both", line):
        assert not set(guesses[0]) & set(guesses[1]), line


def how_many(word):
    return 0 if word == "nothing" else NUMBERS.index(word)


def names(text):
    return re.findall(r"\b\w\b", text.upper())


def at(pegs, code):
    return [code[ORDINALS.index(word)].upper() for word in re.findall(PEG, pegs)]


def copies(text, code):
    return sum(min(code.count(name), names(text).count(name)) for name in set(names(text)))


CLAIMS = {
    rf"{START}(\w) is {PEGS}": lambda code, name, pegs: set(at(pegs, code)) == {name},
    rf"\b{NAMES} (?:is|are) not {PEGS}": lambda code, them, pegs: (
        not set(names(them)) & set(at(pegs, code))
    ),
    r"\b(\w) (?:is|are) (not )?in the (?:code|word)": lambda code, name, negated: (
        (name in code) != bool(negated)
    ),
    rf"(\w) cannot go anywhere but {PEGS}": lambda code, name, pegs: (
        code.count(name) == at(pegs, code).count(name)
    ),
    rf"[Oo]nly {PEGS} place \w+ left for (\w)": lambda code, pegs, name: (
        code.count(name) == at(pegs, code).count(name)
    ),
    rf"[Oo]nly the (\w) is left for {PEGS}": lambda code, name, pegs: set(at(pegs, code)) == {name},
    rf"only place left for the (?:other |last )?(\w) is {PEGS}": lambda code, name, pegs: (
        at(pegs, code) == [name]
    ),
    rf"[Nn]o place is left for {NAMES}": lambda code, them: not copies(them, code),
    rf"[Tt]he ({PEG}) \w+ is {NAMES}": lambda code, peg, them: at(peg, code)[0] in names(them),
    rf"(?:code has at least|must have) {COUNT} (\w)": lambda code, n, name: (
        code.count(name) >= how_many(n)
    ),
    rf"(?:code has at most|can have only) {COUNT} (\w)": lambda code, n, name: (
        code.count(name) <= how_many(n)
    ),
    rf"at (least|most) {COUNT} of {NAMES} \w+ correct": lambda code, bound, n, them: (
        copies(them, code) >= how_many(n) if bound == "least" else copies(them, code) <= how_many(n)
    ),
    r"(?:[Ww]e (?:already )?have|code has|code must have) the (\w)\b": lambda code, name: (
        name in code
    ),
}
