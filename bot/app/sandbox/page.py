"""simcord's preview, made into a place to play. It has no hooks, so this leans on its internals."""

import asyncio
import json
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import partial
from typing import Any

import simcord
from aiohttp import web
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

from bot.app.sandbox import typed
from bot.app.sandbox.table import SandboxTable
from bot.engine.pipeline import chores
from rules.refusal import Refusal
from storage import expiry
from storage.database import NO_SERVER

_TIMER_POLL_SECONDS = 1

_RENAMED = {
    "<title>SimCord Preview</title>": "<title>Derring</title>",
    "<strong>SimCord</strong>": "<strong>Derring</strong>",
    "<small>Preview</small>": "<small>Sandbox</small>",
    'aria-hidden="true">S<': 'aria-hidden="true">D<',
    'aria-label="SimCord preview"': 'aria-label="Sandbox"',
}
_WITHOUT_INSPECTOR = """
#messages-sidebar, #messages-toggle, #refresh, #capture-open, #inspector-toggle, #inspector-panel,
#action-status, #view-action-output, #back-activity, .session-menu { display: none !important; }
.select-draft-actions > span { display: none; }
.custom-emoji:not([src]) { display: inline-block; overflow: hidden; visibility: hidden; }
article .command-mention { margin: 0; }
.component-section { grid-template-columns: minmax(0, 1fr) auto; }
#preview-shell { --toolbar-height: 52px; }
.preview-brand > span:last-child { display: revert !important; }
#toolbar { flex-wrap: nowrap; justify-content: space-between; }
"""
# Discord clears a select when its message is updated, as the bot's always is. This page would not.
_ANSWERED = "composer.completeActionDrafts(action, receipt);"
_CLEAR_SELECTS = 'if (action?.kind === "select") selections.reset();'
# Enter would only pick such a command from the list, and wait for a second Enter.
_RUN_WHOLE_COMMANDS = """
document.addEventListener("keydown", (event) => {
  const box = event.target;
  if (event.key !== "Enter" || event.shiftKey || !(box instanceof HTMLTextAreaElement)) return;
  if (box.id !== "channel-composer-input" || !WHOLE.includes(box.value.trim())) return;
  event.preventDefault();
  event.stopPropagation();
  box.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
  box.form.requestSubmit();
}, true);
"""


class _Server(PreviewServer):
    def __init__(self, page: Preview, port: int, whole_commands: list[str]) -> None:
        super().__init__(page, port)
        self._script = _RUN_WHOLE_COMMANDS.replace("WHOLE", json.dumps(whole_commands))

    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if request.path == "/preview.css":
            response.text = f"{response.text}{_WITHOUT_INSPECTOR}"
        elif request.path == "/app.js":
            script = (response.text or "").replace(_ANSWERED, _ANSWERED + _CLEAR_SELECTS)
            response.text = self._script + script
        elif request.path == "/":
            for theirs, ours in _RENAMED.items():
                response.text = (response.text or "").replace(theirs, ours)
        return response


class Page(Preview):
    def __init__(
        self, table: SandboxTable, assets: Mapping[str, tuple[str, bytes]], port: int
    ) -> None:
        super().__init__(
            table.env,
            table.channel,
            tuple(table.seats.values()),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=assets,
            port=port,
        )
        self._table, self._server = table, _Server(self, port, typed.whole(table.bot.tree))
        self._emoji = {picture for _name, picture in assets.values()}
        self._newest: dict[str, int] = {}  # the last message that each open page was taken to

    async def fire_timers(self) -> None:
        """Fire what is due, and show it. The bot's own loop would sleep on simcord's clock."""
        engine = self._table.bot.engine
        await chores.start_pruning(engine)
        while True:
            listing = partial(expiry.due_timers, now=int(engine.clock()))
            if await engine.store.read(NO_SERVER, (), listing):
                with self.env._bot_scope():
                    firing = self._table.bot.timers.run_soon()
                await firing
                await self.env._settle_internal()
                self._publish_message_pages()
            await asyncio.sleep(_TIMER_POLL_SECONDS)

    async def _prepare_asset(
        self, context_id: str | None, asset_id: str, **how: Any
    ) -> tuple[str, bytes, str]:
        """Send the bot's own emoji at once. Each would be checked in another process first."""
        if self._authorized_asset(context_id, asset_id)[2] in self._emoji:
            how["download"] = True
        return await super()._prepare_asset(context_id, asset_id, **how)

    def _publish(self, page: Any, *, reason: Any = "action") -> None:
        """Keep the time, which would stand still, and follow each new message."""
        self.capture_time = datetime.now(UTC)
        newest = self._initial_target(page.viewer, page.channel_id) or 0
        if reason == "action" and newest > self._newest.get(page.id, 0):
            page.target_id, page.window_end_id = newest, None
        self._newest[page.id] = newest
        super()._publish(page, reason=reason)

    def _prepare_action(self, page: Any, kind: str, body: Mapping[str, Any]) -> Any:
        """Run a line that is typed or pasted whole, which would be posted as chat."""
        text = body.get("content")
        if kind != "send_message" or not (isinstance(text, str) and text.lstrip().startswith("/")):
            return super()._prepare_action(page, kind, body)
        return partial(self._run_lines, page, text)

    async def _run_lines(self, page: Any, text: str, action: Any, cursor: int) -> dict[str, Any]:
        async def run_all() -> simcord.InteractionResult:
            lines = [line for line in text.splitlines() if line.strip()]
            return [await self._run_line(page.viewer, line) for line in lines][-1]

        return await self._run_interaction_action(
            page, action, cursor, run_all(), republish_all=True
        )

    async def _run_line(self, member: simcord.MemberActor, line: str) -> simcord.InteractionResult:
        table = self._table
        mentionable: dict[str, object] = {each.name: each for each in table.seats.values()}
        mentionable[str(table.channel.name)] = table.channel
        try:
            command, options = typed.read(line, table.bot.tree, mentionable)
            return await member.slash(table.channel, command, **options)
        except (Refusal, simcord.SetupError) as problem:
            return await table.explain(member, str(problem))
