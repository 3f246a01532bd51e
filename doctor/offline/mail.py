"""Reads a saved mail, and tells a thread's newest message from what it quotes."""

import email
import email.policy
import re
from dataclasses import dataclass
from email.message import MIMEPart

from doctor.offline.walk import Held, WalkedFile
from doctor.secrets.redaction import printable

_HEADER = re.compile(rb"^([A-Za-z][\w-]*):", re.M)
_MAILS_OWN = {b"mime-version", b"message-id", b"received", b"content-transfer-encoding"}
_ATTRIBUTION = re.compile(r"^.{0,300}\b(?:wrote|writes|schrieb.{0,200}|a écrit ?):\s*^>", re.M)
_QUOTED = re.compile(r"^>.*\n?", re.M)
_HISTORY = re.compile(
    r"^(?:-{2,20} ?Original Message|From: .+\n(?:Sent|Date): |On .{5,300} wrote:\s*^[^>\s])", re.M
)


@dataclass(frozen=True, slots=True)
class Mail:
    body: Held
    attachments: tuple[Held, ...]
    sent: float
    """In seconds since 1970, or 0 if it does not say."""


def is_mail(member: WalkedFile) -> bool:
    """Headers that a person copied above a message are part of a paste, and lack a mail's own."""
    head = member.stream.peek()[:32768].removeprefix(b"\xef\xbb\xbf")
    names = {name.lower() for name in _HEADER.findall(re.split(rb"\r?\n\r?\n", head)[0])}
    starts = _HEADER.match(head) or head.startswith(b"From ")
    return bool(starts and names & _MAILS_OWN and names & {b"from", b"subject"})


def read_mail(name: str, data: bytes) -> Mail:
    data = data.removeprefix(b"\xef\xbb\xbf")
    message = email.message_from_bytes(data, policy=email.policy.default)
    body = message.get_body(("plain", "html"))
    twins = [
        twin
        for part in message.walk()
        if part.get_content_subtype() == "alternative" and any(e is body for e in part.walk())
        for twin in part.walk()
        if twin.get_content_maintype() == "text" and not twin.get_filename()
    ]
    attachments: dict[str, Held] = {}
    for number, part in enumerate(message.walk()):
        if not (part.is_multipart() or part is body or part in twins):
            own = f"{name}/{part.get_filename() or f'part {number}'}"
            own = f"{own} ({number})" if own in attachments else own
            attachments[own] = Held(own, _content(part))
    text = f"{message['subject'] or ''}\n\n".encode(errors="replace") + _content(body)
    sent = getattr(message["date"], "datetime", None)
    return Mail(Held(name, text), tuple(attachments.values()), sent.timestamp() if sent else 0)


def _content(part: MIMEPart | None) -> bytes:
    data = part.get_payload(decode=True) if part is not None else None
    if part is None or not isinstance(data, bytes):
        return b""
    try:
        return data.decode(part.get_content_charset() or "utf-8").encode()
    except (LookupError, UnicodeError):
        return data  # It is binary or wrongly labelled, and is judged as any file is.


def newest_message(text: str) -> str:
    """The text without the earlier messages that it quotes."""
    text = printable(text)
    if history := _HISTORY.search(text, 1):
        text = text[: history.start()]
    if "\n>" in text and (quote := _ATTRIBUTION.search(text)):
        return text[: quote.start()] + _QUOTED.sub("", text[quote.end() - 1 :])
    return text
