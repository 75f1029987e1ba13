"""The routes, and where each one's work is done."""

from typing import Any

from anyio import to_thread
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mmfast._util.input_warnings import collecting
from mmfast._util.machine import in_bytes
from mmfast._version import __version__
from mmfast.errors import InputError, MmfastError, TooLargeError
from mmfast.page.assembly import served_page
from mmfast.web import answers, questions, replies
from mmfast.web.answers import Answer, Reply, refusal, reply_at
from mmfast.web.workers import Workers

FAILURES: dict[int | str, dict[str, Any]] = {
    status: {"model": replies.Failure, "description": meaning}
    for status, meaning in {
        400: "Bad input",
        413: "Past a limit on size",
        422: "No code fits, no strategy meets the limit, or there was no answer in time",
        503: "Too many searches are waiting",
    }.items()
}


def build_app(workers: Workers) -> FastAPI:
    app = FastAPI(
        title="mmfast",
        version=__version__,
        summary="Solves Mastermind and Bulls and Cows. Each request carries its whole position.",
        docs_url=None,  # these two load their scripts from the network
        redoc_url=None,
        responses=FAILURES,
        generate_unique_id_function=lambda route: route.path.rpartition("/")[2],
        exception_handlers={RequestValidationError: _invalid, HTTPException: _refused},
    )
    app.add_middleware(BodyLimit)
    app.state.workers = workers
    page = served_page()

    async def respond(answer: Answer, question: questions.Question, request: Request) -> Response:
        return _response(await _work(answer, question, request, workers))

    @app.post("/api/next", response_model=replies.Advice)
    async def next_guess(question: questions.NextQuestion, request: Request) -> Response:
        """The best next guess."""
        if (question.time or 0) > workers.seconds / 2:  # the rest is for writing the tree out
            most = f"{workers.seconds / 2:g}"
            return _response(refusal(TooLargeError(f"time is at most {most} s on this server")))
        return await respond(answers.next_guess, question, request)

    @app.post("/api/candidates", response_model=replies.Candidates)
    async def candidates(question: questions.CandidatesQuestion, request: Request) -> Response:
        """The codes that still fit."""
        return await respond(answers.candidates, question, request)

    @app.post("/api/profile", response_model=replies.Profile)
    async def profile(question: questions.ProfileQuestion, request: Request) -> Response:
        """How a guess splits the candidates."""
        return await respond(answers.profile, question, request)

    @app.post("/api/rank", response_model=replies.RANKING)
    async def rank(question: questions.RankQuestion, request: Request) -> Response:
        """Guesses compared, the best first."""
        return await respond(answers.rank, question, request)

    @app.post("/api/review", response_model=replies.REVIEW)
    async def review(question: questions.ReviewQuestion, request: Request) -> Response:
        """A played game, graded move by move."""
        return await respond(answers.review, question, request)

    # The page's own routes, which are no part of the API.

    @app.post("/page/why", include_in_schema=False)
    async def why(question: questions.Question, request: Request) -> Response:
        return await respond(answers.why, question, request)

    @app.post("/page/tree", include_in_schema=False)
    async def tree(question: questions.ObjectiveQuestion, request: Request) -> Response:
        return await respond(answers.tree, question, request)

    @app.get("/", include_in_schema=False)
    async def home() -> Response:
        return Response(page, media_type="text/html", headers={"Cache-Control": "no-cache"})

    return app


async def _work(
    answer: Answer, question: questions.Question, request: Request, workers: Workers
) -> Reply:
    """Look-ups are answered on the spot, short scans on a thread, and the rest by a worker."""
    if not question.has_words:
        with collecting():
            try:
                position = question.position()
                if answers.is_instant(question, position):
                    return reply_at(position, answer, question)
                if await to_thread.run_sync(answers.is_brief, answer, question, position):
                    return await to_thread.run_sync(reply_at, position, answer, question)
            except MmfastError as error:
                return refusal(error.offering(question.has_field))
    # Once the body has been read, the next message is that the client has gone.
    return await workers.run(answer, question, request.receive)


class BodyLimit:
    """Stops reading a request once it is too large, whatever length it declared."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        size = 0

        async def counting() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > questions.LARGEST_BODY:
                raise HTTPException(413, f"a request is at most {in_bytes(questions.LARGEST_BODY)}")
            return message

        await self.app(scope, counting, send)


def _response(reply: Reply) -> Response:
    status, body = reply
    return Response(
        body, status, {"Retry-After": "1"} if status == 503 else None, "application/json"
    )


async def _invalid(request: Request, error: RequestValidationError) -> Response:
    fault = error.errors()[0]
    place = ".".join(str(step)[:40] for step in fault["loc"][1:] if not str(step).startswith("as "))
    message = f"{place}: {fault['msg'].lower()}"
    if fault["type"] == "json_invalid":
        message = f"the body is not JSON: {fault['ctx']['error'].lower()} at character {place}"
    elif not place:
        message = "the body must be a JSON object, sent as Content-Type: application/json"
    kind = TooLargeError if fault["type"].endswith("too_long") else InputError
    return _response(refusal(kind(message)))


async def _refused(request: Request, error: HTTPException) -> Response:
    message = {
        400: "the body cannot be read as JSON",
        404: "there is no such route: see /openapi.json",
        405: "the API takes POST with a JSON body: see /openapi.json",
    }.get(error.status_code, error.detail)
    _, body = refusal((TooLargeError if error.status_code == 413 else InputError)(message))
    return Response(body, error.status_code, error.headers, "application/json")
