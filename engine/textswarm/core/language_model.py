"""A question to an OpenAI-compatible server that the user named. Nothing goes anywhere else."""

import ipaddress
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

from textswarm.core.errors import SettingError, TextswarmError

MOST_TOKENS = 1_500  # of a reply: room for a model that thinks first
SECONDS = 120
RETRIES = 3  # on 429 and 503, with the client's own backing off
_BAD_REQUEST = (400, 422)
_CURES = {
    401: "check the key",
    403: "check the key",
    404: "check the address, which often ends in /v1, and the model",
}


class ServerFailed(TextswarmError):
    pass


@dataclass(frozen=True)
class Server:
    address: str
    model: str
    key: str = field(default="", repr=False, compare=False)

    def __post_init__(self) -> None:
        try:
            parts = urlsplit(self.address)
            is_plain = (
                parts.hostname and parts.port != 0 and not (parts.username or parts.query or parts.fragment)
            )
        except (ValueError, AttributeError, TypeError):
            is_plain = False
        if not (is_plain and parts.scheme in ("http", "https") and self.address.isprintable()):
            raise SettingError("Give the server's address like http://localhost:11434/v1, with no key in it.")
        if not (isinstance(self.model, str) and self.model.strip()):
            raise SettingError("Give the name of the server's model too.")
        if not (isinstance(self.key, str) and self.key.isascii() and self.key.isprintable()):
            raise SettingError("The key has a character that no key has: copy it again.")

    def ask(self, prompt: str, schema: dict[str, Any]) -> str:
        """The reply's text, which may be anything. No message repeats a reply, which may hold the key."""
        client = self._client
        from openai import APIStatusError, OpenAIError

        request: dict[str, Any] = {"model": self.model, "temperature": 0, "max_tokens": MOST_TOKENS}
        request["messages"] = [{"role": "user", "content": prompt}]
        shape = {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema, "strict": True}}
        try:
            try:
                reply = client.chat.completions.create(**request, response_format=shape)
            except APIStatusError as error:
                if error.status_code not in _BAD_REQUEST:
                    raise
                reply = client.chat.completions.create(**request)  # not every server takes a schema
            return str(reply.choices[0].message.content or "")
        except APIStatusError as error:
            cure = _CURES.get(error.status_code, "check the server, or try later")
            raise ServerFailed(f"{self.address} answered with error {error.status_code}: {cure}.") from None
        except OpenAIError:
            raise ServerFailed(f"{self.address} did not answer: check that the server is running.") from None
        except (AttributeError, LookupError, TypeError, ValueError):
            raise ServerFailed(f"{self.address} does not answer as a language model's server does.") from None

    @cached_property
    def _client(self) -> Any:
        try:
            import openai
        except ImportError:
            raise TextswarmError(
                "Names from a language model need an extra: in textswarm's folder, run pip install '.[llm]'."
            ) from None
        # A redirect or a proxy would take the texts to a server that the user did not name.
        http = openai.DefaultHttpxClient(follow_redirects=False, trust_env=not self._is_this_computer)
        unsent = {"OpenAI-Organization": openai.Omit(), "OpenAI-Project": openai.Omit()}
        options: dict[str, Any] = {"timeout": SECONDS, "max_retries": RETRIES, "default_headers": unsent}
        # Given no key, the client would send the one in OPENAI_API_KEY, which is meant for another server.
        return openai.OpenAI(
            base_url=self.address, api_key=self.key.strip() or "none", http_client=http, **options
        )

    @property
    def _is_this_computer(self) -> bool:
        host = urlsplit(self.address).hostname or ""
        with suppress(ValueError):
            return ipaddress.ip_address(host).is_loopback
        return host == "localhost"
