"""A sheet of puzzles to print, with the answers on pages of their own.

Every peg carries its name and every mark its word, so nothing is lost in black and white.
"""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from mmfast._util.checks import counted
from mmfast.analysis.deduce.phrases import ORDINALS, noun_for
from mmfast.analysis.puzzles import MARK_WORDS
from mmfast.board import Board
from mmfast.deduction import Puzzle, Step
from mmfast.display.palette import PLAIN, paints
from mmfast.export.worksheet_text import RUNS, instructions
from mmfast.feedback import Marks

SHORT_LIST = 150  # a list of up to so many words stands above the puzzles, a longer one after them
LONGEST_LIST = 5000  # a longer one is not printed
GRID_COLUMNS = 26  # more symbols go into a further grid
STYLE = """
@page { margin: 14mm; @bottom-center { content: counter(page); font: 9pt sans-serif } }
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact }
body { font: 11pt/1.35 sans-serif; color: #000; background: #fff; max-width: 190mm; margin: auto;
  padding: 0 1mm; overflow-wrap: break-word }
@media screen { body { padding: 8mm } .page { margin-top: 20mm; border-top: 1px dashed } }
header { display: flex; justify-content: space-between; align-items: baseline }
h1 { font-size: 17pt; margin: 0 0 2mm }
h2 { font-size: 12pt; margin: 0 0 1.5mm; break-after: avoid }
small { font-weight: normal }
p { margin: 0 0 2mm }
table { border-collapse: collapse }
.page { break-before: page }
.puzzle, .worked { border-top: 1.5pt solid; margin-top: 4mm; padding-top: 2mm }
.puzzle, .worked, .grid, tr, li { break-inside: avoid }
.puzzle:first-of-type, .worked:first-of-type { break-inside: auto }
.sides { display: flex; flex-wrap: wrap; gap: 3mm 5mm; align-items: flex-start }
.clues { flex: 1 1 90mm }
.clues td, .clues th { padding: .6mm 2mm .6mm 0; text-align: left }
.clues td:last-child { width: 100%; min-width: 42mm }
.clues th { white-space: nowrap }
.code { display: inline-flex; gap: 1mm; vertical-align: middle }
.code > span { display: flex; flex-direction: column; align-items: center; white-space: nowrap }
.code small, .grid small { font-size: 8pt; line-height: 1.2 }
.tile, .blank { min-width: 7mm; height: 7mm; padding: 0 1mm; border: 1pt solid #000;
  border-radius: 1mm; font: bold 12pt/6.4mm sans-serif; text-align: center }
.blank { width: 8.5mm; height: 9mm }
.peg { display: block; width: 5.5mm; height: 5.5mm; margin: auto; border: 1pt solid #000;
  border-radius: 50% }
.exact { background: #000; color: #fff }
.misplaced { border-width: 2pt; border-radius: 3.5mm; line-height: 5.6mm }
.absent { border-style: dotted; font-weight: normal }
.grid { margin-bottom: 2mm }
.grid td { border: .75pt solid; min-width: 6.2mm; height: 6.5mm }
.grid th { padding: 0 .5mm; font-size: 10pt }
.grid tbody th { text-align: right; padding-right: 1.5mm; font-weight: normal }
.list { columns: 24mm; font-size: 9pt; margin-bottom: 2mm }
.answers { display: flex; flex-wrap: wrap; gap: 3mm 9mm }
.answers > div { break-inside: avoid }
.answers b:first-child:not(.tile) { display: inline-block; min-width: 9mm }
.worked .clues { break-inside: avoid; break-after: avoid; margin-bottom: 2mm }
.steps { list-style: none; padding: 0; margin: 0 0 2mm; font-size: 10.5pt }
.steps > li { margin-bottom: 1.2mm; padding-left: 17mm }
.steps > li > b { float: left; margin-left: -17mm }
.steps ol { margin: .5mm 0; padding-left: 8mm }
"""


def lines(board: Board, puzzles: Sequence[Puzzle], seed: int | None) -> Iterator[str]:
    return _Sheet(board).page(puzzles, seed)


class _Sheet:
    def __init__(self, board: Board) -> None:
        self.board, rules, symbols = board, board.rules, board.alphabet.symbols
        self.has_pegs, self.noun = rules.rule.has_pegs, noun_for(symbols)
        self.words = rules.secret_count if rules.words else 0
        # The palette gives colours to 1, 2, 3 and A, B, C too, but the clues call those digits
        # and letters, so they are drawn as tiles.
        is_named = not self.words and "".join(symbols) not in RUNS
        self.paints = {
            s: each[0] for s, each in paints(symbols).items() if is_named and each != PLAIN
        }
        used = sorted(set(rules.words)) if rules.words else range(rules.colors)
        self.symbols = [symbols[each] for each in used] if self.has_pegs else []
        widths = (0.4 * len(s) if s in self.paints else 0.6 * len(s) + 0.8 for s in self.symbols)
        self.width = max(widths, default=0)  # in em

    def page(self, puzzles: Sequence[Puzzle], seed: int | None) -> Iterator[str]:
        yield '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">'
        yield '<meta name="viewport" content="width=device-width">'
        yield f"<title>Crack the code</title>\n<style>{STYLE}</style>"
        yield f"<header><h1>Crack the code</h1><span>Name: {'_' * 28}</span></header>"
        yield f"<p>{escape(' '.join(instructions(self.board)))}</p>"
        if self.has_pegs:
            yield f"<p>{self._correct()}In the grid, cross out what cannot be in each place.</p>"
        if 0 < self.words <= SHORT_LIST:
            yield self._list()
        elif self.words:
            where = "follows the puzzles" if self.words <= LONGEST_LIST else "is too long to print"
            yield f"<p>The list of {counted(self.words, 'word')} {where}.</p>"
        grid = "".join(self._grids())
        blank = f'<span class="blank" style="min-width: {self.width:.1f}em"></span>'
        blanks = blank * self.board.rules.pegs
        answer = f'<span class="code">{blanks}</span>' if self.has_pegs else "_" * 24
        for place, puzzle in enumerate(puzzles, 1):
            yield f'<section class="puzzle">{_heading(place, puzzle)}<div class="sides">'
            yield self._clues(puzzle)
            yield f"<div>{grid}<div>Answer: {answer}</div></div></div></section>"
        if SHORT_LIST < self.words <= LONGEST_LIST:
            yield f'<section class="page"><h1>The list</h1>{self._list()}</section>'
        yield from self._key(puzzles, seed)
        yield "</html>"

    def _key(self, puzzles: Sequence[Puzzle], seed: int | None) -> Iterator[str]:
        made = "" if seed is None else f"<span>Seed {seed}</span>"
        yield f'<section class="page"><header><h1>Answers</h1>{made}</header><div class="answers">'
        for place, puzzle in enumerate(puzzles, 1):
            yield f"<div><b>{place}.</b> {self._code(puzzle.secret)}</div>"
        yield "</div>"
        for place, puzzle in enumerate(puzzles, 1):
            if deduction := puzzle.deduction:
                yield f'<section class="worked">{_heading(place, puzzle)}{self._clues(puzzle)}'
                steps = "\n".join(_step(*each) for each in enumerate(deduction.steps, 1))
                yield f'<ol class="steps">{steps}</ol>'
                yield f"<p><b>The answer is {escape(puzzle.secret)}.</b></p></section>"
        yield "</section>"

    def _correct(self) -> str:
        if not self.board.rules.rule.tells_common or not self.board.rules.rule.count_names:
            return ""
        return f"A {self.noun} is correct if the answer has it, in whatever place. "

    def _list(self) -> str:
        words = self.board.write_all(self.board.rules.words or b"")
        return f'<div class="list">{"<br>".join(map(escape, words))}</div>'

    def _clues(self, puzzle: Puzzle) -> str:
        rows = []
        for place, ((guess, feedback), clue) in enumerate(
            zip(puzzle.moves, puzzle.clues, strict=True), 1
        ):
            marks = feedback if isinstance(feedback, Marks) else ""
            code, words = self._code(guess, marks), "" if marks else escape(clue)
            rows.append(f"<tr><th>Clue {place}</th><td>{code}</td><td>{words}</td></tr>")
        return f'<table class="clues">{"".join(rows)}</table>'

    def _code(self, text: str, marks: str = "") -> str:
        board = self.board
        names = (
            board.spell(board.alphabet.read(text, board.rules.pegs)) if self.has_pegs else [text]
        )
        cells = []
        for peg, name in enumerate(names):
            mark = MARK_WORDS[marks[peg]] if marks else ""
            drawn = self._peg(name) or f'<b class="tile {mark}">{escape(name)}</b>'
            cells.append(drawn + f"<small>{mark}</small>" * bool(mark))
        # Cells are as wide as the longest name, so that the places line up from clue to clue.
        width = max(0.4 * len("misplaced") * bool(marks), self.width)
        style = f' style="min-width: {width:.1f}em"' * (width > 1.5)
        return f'<span class="code">{_each("span", cells, style)}</span>'

    def _peg(self, name: str) -> str:
        """Nothing for a symbol that is no colour."""
        if name not in self.paints:
            return ""
        peg = f'<i class="peg" style="background: {self.paints[name]}"></i>'
        return f"{peg}<small>{escape(name)}</small>"

    def _grids(self) -> Iterator[str]:
        """A row for each place and a column for each symbol, with nothing crossed out."""
        for start in range(0, len(self.symbols), GRID_COLUMNS):
            names = self.symbols[start : start + GRID_COLUMNS]
            head = _each("th", ["", *(self._peg(name) or escape(name) for name in names)])
            places = ORDINALS[: self.board.rules.pegs]
            rows = _each("tr", (f"<th>{place}</th>" + "<td></td>" * len(names) for place in places))
            yield f'<table class="grid"><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>'


def _heading(place: int, puzzle: Puzzle) -> str:
    return f"<h2>Puzzle {place} <small>({escape(puzzle.difficulty)})</small></h2>"


def _step(place: int, step: Step) -> str:
    first, *rest = escape(step.text).split("\n")
    if rest:  # a supposition, whose numbered lines become a list
        first += f"<ol>{_each('li', (line.partition(' ')[2] for line in rest[:-1]))}</ol>{rest[-1]}"
    return f"<li><b>Step {place}.</b> {first}</li>"


def _each(tag: str, contents: Iterable[str], attributes: str = "") -> str:
    return "".join(f"<{tag}{attributes}>{content}</{tag}>" for content in contents)
