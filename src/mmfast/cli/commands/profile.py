"""mmfast profile"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from mmfast._util.checks import counted
from mmfast.cli.drawings import profile_lines
from mmfast.cli.game_options import add_position_options, add_secret_option, read_position
from mmfast.cli.progress_bar import progress_bar
from mmfast.cli.wording import answer, columns, echo_moves
from mmfast.display.captions import chance_in_digits
from mmfast.position import board_of, chances_at, profile_of
from mmfast.replies import profile_reply

EXAMPLE = "mmfast profile 1415 1123=1,1"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("guess", metavar="GUESS")
    add_position_options(parser)
    add_secret_option(parser)


def run(arguments: Namespace) -> None:
    position = read_position(arguments)
    with progress_bar("looking for codes"):
        data = profile_reply(position, arguments.guess)
    guess, counts, estimated = data["guess"], data["counts"], data["estimated"]

    def lines() -> Iterator[str]:
        yield from echo_moves(position, arguments.secret)
        yield (
            f"{guess} splits {counted(sum(counts.values()), 'code')} into "
            f"{counted(len(counts), 'part')}; the largest has {max(counts.values()):,}."
        )
        if estimated:
            yield "These counts are estimated from a sample."
        yield ""
        yield from profile_lines(
            board_of(position).rules.rule, profile_of(position, arguments.guess)
        )
        if "chances" in data:
            in_words, chances = (
                board_of(position).rules.rule.in_words,
                chances_at(position, arguments.guess),
            )
            likeliest = sorted(chances, key=chances.__getitem__, reverse=True)
            rows = [(in_words(each), chance_in_digits(chances[each])) for each in likeliest]
            yield from ["", *columns(("Feedback", "Chance"), rows, "<>")]

    answer(arguments, data, lines)
