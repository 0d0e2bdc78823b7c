"""Tests the generated client and the documented recipes against the mock."""

import os
import unittest

import egoz
import httpx2
from ask import ask
from egoz_client.errors import APIStatusError, SDKError
from egoz_helpers import connect, get_data
from pydantic import ValidationError
from stream import stream_answer

PRISM_URL = os.environ["PRISM_URL"]
STUB_URL = os.environ["STUB_URL"]


def call_endpoints(token: str, title: str) -> tuple[str, str, str, object]:
    with connect(PRISM_URL, token) as client:
        start = egoz.StartDraftRequestBody(draftKey="panel")
        draft = get_data(client.draft_conv.start_draft(body=start))
        question = egoz.AskRequestBody(message="Hi", threadId=draft.conversationId)
        reply = get_data(client.ask.ask(body=question))
        document = egoz.RagDocumentUpsertByTitleBody(content="Text")
        upsert = get_data(client.rag.upsert_rag_document(title=title, body=document))
        traits = egoz.PartialPersonalityTraits(empathy=80)
        changes = egoz.PersonalityProfileUpdateBody(agentName=None, traits=traits)
        update = client.personality.update_personality_profile(profileId="p", body=changes)
    return reply.threadId, reply.answer, upsert.document.title, get_data(update)


class ClientTest(unittest.TestCase):
    def test_accepts_200_and_201_and_distinguishes_null_from_absent(self) -> None:
        title = "a/b?c#d é"
        update = {"agentName": None, "traits": {"empathy": 80}}
        for status in ["200", "201"]:
            self.assertEqual(call_endpoints(status, title), ("panel", "Hi", title, update))

    def test_documented_call_returns_the_answer(self) -> None:
        self.assertEqual(ask(PRISM_URL, "200"), "Hello")

    def test_invalid_body_fails_mypy_and_validation(self) -> None:
        # `mypy --strict` fails on an ignore comment that suppresses no error.
        with self.assertRaises(ValidationError):
            egoz.AskRequestBody(threadId="t")  # type: ignore[call-arg]
        with self.assertRaises(ValidationError):
            egoz.AskRequestBody(message=1)  # type: ignore[arg-type]
        with self.assertRaises(ValidationError):
            egoz.PersonalityProfileUpdateBody(name=None)  # type: ignore[arg-type]
        with connect(PRISM_URL, "200") as client, self.assertRaises(SDKError):
            client.ask.ask(body=egoz.StartDraftRequestBody())  # type: ignore[arg-type]

    def test_ko_envelope_is_an_error(self) -> None:
        with self.assertRaisesRegex(RuntimeError, "DRAFT_EXPIRED"):
            call_endpoints("KO", "a")
        with self.assertRaises(APIStatusError) as raised:
            call_endpoints("410", "a")
        assert isinstance(raised.exception.body, egoz.EgoxApiResponse)
        self.assertEqual(raised.exception.body.code, "DRAFT_EXPIRED")

    def test_path_parameter_cannot_select_another_route(self) -> None:
        for title in ["", ".", ".."]:
            with self.subTest(title), self.assertRaises((ValueError, SDKError)) as raised:
                call_endpoints("200", title)
            # Prism would reject the request with an `APIStatusError` if it were sent.
            self.assertNotIsInstance(raised.exception, APIStatusError, title)

    def test_streams(self) -> None:
        for message, case in httpx2.get(f"{STUB_URL}/streams").json().items():
            with self.subTest(message):
                body = egoz.AskStreamRequestBody(message=message)
                deltas: list[str] = []
                if "answer" in case:
                    answer, done = stream_answer(STUB_URL, "200", body, deltas.append)
                    self.assertEqual((answer, "".join(deltas)), (case["answer"], case["answer"]))
                    self.assertEqual(done.usage.totalTokens, 3)
                else:
                    with self.assertRaisesRegex(Exception, case["error"]):
                        stream_answer(STUB_URL, "200", body, deltas.append)
