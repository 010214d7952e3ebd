"""What a member can ask of `/say`. A speech is known by the interaction that posted it."""

from bot.engine.core.actions import Acting, action


@action("say")
class Say:
    character: Acting | None
    text: str = ""
    voice: str | None = None  # a name to speak under
    to: str | None = None  # whom to whisper to, with commas between them


@action("say.form")
class OpenSpeechForm:
    character: Acting | None
    voice: str | None = None
    to: str | None = None


@action("say.read")
class ReadWhisper:
    speech: int


@action("say.reopen")
class OpenEditForm:
    speech: int


@action("say.edit")
class EditSpeech:
    speech: int
    text: str = ""


@action("say.delete")
class DeleteSpeech:
    speech: int
    speaker: int
    channel: int  # where it was posted, whose GM may delete it
