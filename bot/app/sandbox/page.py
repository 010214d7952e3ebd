"""simcord's preview, made into a place to play.

It has no hooks, so this leans on its internals. Every patch to it is in this file.
"""

import asyncio
import json
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import partial
from typing import Any

import discord
import simcord
from aiohttp import web
from simcord.actors import _dispatch_actor_interaction
from simcord.backend.access import can_access_channel
from simcord.preview import Preview
from simcord.preview._action_plans import _find_scoped_component
from simcord.preview._server import PreviewServer

from bot.app.sandbox import typed
from bot.app.sandbox.table import GUILD, Explain, SandboxTable
from bot.cards.card import Action, Button, Card
from bot.cards.markup import LINKS_BEGIN
from bot.engine.pipeline import chores
from rules.refusal import Refusal
from storage import expiry
from storage.database import NO_SERVER

_TIMER_POLL_SECONDS = 1
_CONTROL_TYPES = tuple(kind.value for kind in discord.ComponentType)
_CARD_CHANGED = "That card changed just as you tapped it. Look at it, and tap again."

_STYLE = """
#messages-sidebar, #messages-toggle, #refresh, #capture-open, #inspector-toggle, #inspector-panel,
#action-status, #view-action-output, #back-activity, .session-menu { display: none !important; }
.select-draft-actions > span { display: none; }
.custom-emoji:not([src]) { display: inline-block; overflow: hidden; visibility: hidden; }
article .command-mention { margin: 0; }
.component-section { grid-template-columns: minmax(0, 1fr) auto; }
#preview-shell { --toolbar-height: 52px; }
.preview-brand > span:last-child { display: revert !important; }
#toolbar { flex-wrap: nowrap; justify-content: space-between; }
.channel-composer { grid-template-columns: minmax(0, 1fr); margin: 0 8px 8px; }
.command-context-close { flex-basis: 24px; width: 24px; height: 24px; }
.command-option-remove { opacity: 1; }
.command-entry-app, .channel-hash, .channel-heading { display: none; }
#places { display: flex; gap: 4px; margin: 0 -8px; overflow-x: auto; }
#places button { padding: 6px 8px; border: 0; background: none; white-space: nowrap;
  color: var(--discord-muted); font-size: 15px; font-weight: 600; }
#places [aria-current=true] { background: #4e5058; color: white; border-radius: 6px; }
#places .unread::after { content: " •"; color: #f23f43; }
#notice { position: fixed; inset: 0 0 auto; z-index: 999; margin: 0; padding: 16px;
  background: #8f2028; color: white; }
"""
# This is added to app.js, whose names it uses. WHOLE and LINKS are defined before it.
_SCRIPT = """
const STOPPED = "The sandbox has stopped. Run derring try to start it again.";
function remembered() { return JSON.parse(sessionStorage.getItem("place") ?? "{}"); }
function go(channel_id, message_id) {
  dispatch("viewer", { viewer_id: state.viewerId, channel_id, message_id });
}
function showPlaces({ places, viewerId, channelId }) {
  sessionStorage.setItem("place", JSON.stringify({ viewer_id: viewerId, target_id: channelId }));
  const drawn = JSON.stringify([places, channelId]);
  if ($("places").dataset.drawn === drawn) return;  // a tab may be under a finger
  $("places").dataset.drawn = drawn;
  $("places").replaceChildren(...places.map(({ id, name, unread }) => Object.assign(
    document.createElement("button"),
    { textContent: name, className: unread ? "unread" : "", ariaCurrent: id === channelId,
      onclick: () => go(id) })));
}
function notify(text) { Object.assign($("notice"), { textContent: text, hidden: !text }); }
function reopen() {
  const retry = () => { notify(STOPPED); reopen(); };
  setTimeout(() => fetch("/").then(() => location.reload(), retry), 1000);
}
function isSending() {
  return ["send_message", "run_command", "modal_submit"].includes(state.pendingAction?.kind);
}
function customId(node, key) {
  if (!node || typeof node !== "object") return;
  if (node.control_key === key) return node.custom_id;
  return Object.values(node).map((child) => customId(child, key)).find(Boolean);
}
// The page would drop what is done while it waits for an answer. This holds it until then.
function dispatch(kind, extra = {}, metadata = null) {
  const key = extra.control_key;
  if (!["click", "select", "send_message", "run_command", "modal_submit"].includes(kind)) {
    return dispatchNow(kind, extra, metadata);
  }
  if (kind === "click" ? state.pendingAction?.controlKey === key : !key && isSending()) return;
  const seen = { ...extra, custom_id: key && customId(state.snapshot.messages, key) };
  const send = () => actions.admissionBlocked()
    ? setTimeout(send, 50) : dispatchNow(kind, seen, metadata);
  send();
}
function follow(event) {
  const link = event.target.closest(`a[href^="${LINKS}"]`);
  const command = event.target.closest("article .command-mention");
  if (link) {
    event.preventDefault();
    go(...link.href.slice(LINKS.length).split("/").slice(1));
  } else if (command) {
    ui.composer.value = command.textContent;
    ui.composer.dispatchEvent(new Event("input", { bubbles: true }));
    ui.composer.focus();
  }
}
document.addEventListener("click", follow);
document.addEventListener("auxclick", follow);
// Enter would only pick a command that needs no option from the list, and wait for a second.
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
# For each of the page's files, a piece of its text and what replaces it. {} is the piece itself.
PATCHES = {
    "/": {
        "<title>SimCord Preview</title>": "<title>Derring</title>",
        "<strong>SimCord</strong>": "<strong>Derring</strong>",
        "<small>Preview</small>": "<small>Sandbox</small>",
        'aria-hidden="true">S<': 'aria-hidden="true">D<',
        'aria-label="SimCord preview"': 'aria-label="Sandbox"',
        "<body>": '{}<p id="notice" role="alert" hidden></p>',
        '<header class="channel-header">': '{}<nav id="places" aria-label="Channels"></nav>',
    },
    "/app.js": {
        # Discord clears a select when its message is updated, as the bot's always is.
        "surfaces.outcome(action);": '{} if (action.kind === "select") selections.reset();',
        "function dispatch(": "function dispatchNow(",
        "const blocked = actions.admissionBlocked()": "const blocked = isSending()",
        "pending: Boolean(state.pendingAction)": "pending: isSending()",
        "timeline.admission(blocked);": "",
        "state.targetId = snapshot.targetId ?? null;": "{} showPlaces(snapshot);",
        '"/api/pages", "POST", {}': '"/api/pages", "POST", remembered()',
        "function terminateSession(message) {": "{} reopen();",
        'noteTransportFailure("state-poll-unavailable");': "notify(STOPPED);",
        "tick: () => {": '{} notify("");',
        'addDiagnostic({ code: "bootstrap-failed"': (
            'notify("This address is out of date. Open the one that derring try printed."); {}'
        ),
    },
    "/select-drafts.js": {"state.pendingAction || state.blocked": "state.blocked"},
    "/commands.js": {
        'const current = String(field.value || "");': (
            '{} if (!current) queryAutocomplete(option, "");'
        ),
        '"No options match"': 'autocomplete.state === "loading" ? "Loading…" : {}',
    },
}


class _Server(PreviewServer):
    def __init__(self, page: Preview, port: int, whole_commands: list[str]) -> None:
        super().__init__(page, port)
        names = f"const WHOLE = {json.dumps(whole_commands)}, LINKS = {json.dumps(LINKS_BEGIN)};"
        self._added = {"/preview.css": _STYLE, "/app.js": names + _SCRIPT}

    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        for theirs, ours in PATCHES.get(request.path, {}).items():
            response.text = (response.text or "").replace(theirs, ours.replace("{}", theirs))
        if added := self._added.get(request.path):
            response.text = f"{response.text}{added}"
        return response


class Page(Preview):
    """The sandbox's site. Each `page` below is one browser tab, with its viewer and channel."""

    def __init__(
        self, table: SandboxTable, assets: Mapping[str, tuple[str, bytes]], port: int, key: str
    ) -> None:
        super().__init__(
            table.env,
            table.story,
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
        self.capability = key
        self._table, self._server = table, _Server(self, port, typed.whole(table.bot.tree))
        self._emoji = {picture for _name, picture in assets.values()}
        self._read: dict[tuple[int, int], int] = {}  # by viewer and channel, the last message seen
        self._newest: dict[str, int] = {}  # the last message that each open page was taken to
        self._turn = asyncio.Lock()

    async def fire_timers(self) -> None:
        """Fire what is due, and show it. The bot's own loop would sleep on simcord's clock."""
        engine = self._table.bot.engine
        await chores.start_pruning(engine)
        while True:
            listing = partial(expiry.due_timers, now=int(engine.clock()))
            if await engine.store.read(NO_SERVER, (), listing):
                async with self._turn:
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

    def _places(self, viewer: simcord.MemberActor) -> list[simcord.ChannelHandle]:
        return [p for p in self._table.places if can_access_channel(self.env, p.id, viewer)]

    def _place(self, viewer: simcord.MemberActor, wanted: object) -> simcord.ChannelHandle:
        """Return the channel with that id, or the story's if this viewer has none such."""
        found = (place for place in self._places(viewer) if str(place.id) == str(wanted))
        return next(found, self._table.story)

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> Any:
        """Open a tab at the end of the channel that it was in, which it sends as `target_id`."""
        viewer = self._viewer(viewer_id or self.viewers[0].id)
        self.channel = self._place(viewer, target_id)
        return super()._open_page(viewer.id, self._initial_target(viewer, self.channel.id))

    def _publish(self, page: Any, *, reason: Any = "action") -> None:
        """Keep the time, which would stand still, follow each new message, and list channels."""
        if page is self._python:  # which nobody looks at
            return
        self.capture_time, viewer = datetime.now(UTC), page.viewer
        places = self._places(viewer)
        newest = {place.id: self._initial_target(viewer, place.id) or 0 for place in places}
        here = newest.get(page.channel_id, 0)
        if reason == "action" and here > self._newest.get(page.id, 0):
            page.target_id, page.window_end_id = here, None
        self._newest[page.id] = self._read[viewer.id, page.channel_id] = here
        super()._publish(page, reason=reason)
        page.snapshot["places"] = [
            {
                "id": str(place.id),
                "name": f"{'↳' if place is self._table.thread else '#'} {place.name}",
                "unread": newest[place.id] > self._read.get((viewer.id, place.id), 0),
            }
            for place in places
        ]

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """Take each tab's actions in turn, however far behind it is, and show them to all."""
        async with self._turn:
            revision = self._get_page(context_id).revision
            if not isinstance(body, Mapping):
                return await super()._action(context_id, body)
            before = {page.id: page.revision for page in self._pages.values()}
            receipt = await super()._action(context_id, {**body, "published_revision": revision})
            if str(body.get("kind")) in self._MUTATING_KINDS:
                for page in [p for p in self._pages.values() if p.revision == before.get(p.id)]:
                    self._publish(page)
            return receipt

    def _prepare_action(self, page: Any, kind: str, body: Mapping[str, Any]) -> Any:
        """Return what carries an action out. simcord's own run in `self.channel`."""
        self.channel = self._place(page.viewer, page.channel_id)
        text = body.get("content")
        if kind == "viewer":
            return partial(self._go, page, self._viewer(body.get("viewer_id")), body)
        if kind == "send_message" and isinstance(text, str) and text.lstrip().startswith("/"):
            return partial(self._finish, page, partial(self._run_lines, page, text))
        if kind not in ("click", "select"):
            return super()._prepare_action(page, kind, body)
        try:
            message = self._target_message(page, int(body["target_id"]))
            control = _find_scoped_component(message, body.get("control_key"), types=_CONTROL_TYPES)
            if (pressed := control.get("custom_id")) == body.get("custom_id"):
                if message.id == self._table.welcome_message and pressed in self._table.openings:
                    return partial(self._finish, page, partial(self._begin, page, pressed))
                return super()._prepare_action(page, kind, body)
        except simcord.SetupError:
            pass  # the card, the control or the option has gone
        explain = partial(self._press, page.viewer, self.channel, Explain(problem=_CARD_CHANGED))
        return partial(self._finish, page, explain)

    async def _finish(self, page: Any, work: Any, action: Any, cursor: int) -> dict[str, Any]:
        if answer := await work():
            return await self._run_interaction_action(
                page, action, cursor, asyncio.sleep(0, answer)
            )
        await self.env.settle()
        return self._finish_action(page, action, "settled", cursor)

    async def _go(
        self, page: Any, viewer: Any, body: Mapping[str, Any], action: Any, cursor: int
    ) -> dict[str, Any]:
        """Change who is looking, or at which channel, or at which of its cards."""
        self._clear_page_assets(page)
        self._reset_queries(page)
        page.viewer, page.modal, page.modal_handle = viewer, None, None
        page.channel_id = self._place(viewer, body.get("channel_id", page.channel_id)).id
        cards = self.env.backend.messages.get(page.channel_id, {})
        linked = next((card for card in cards if str(card) == body.get("message_id")), None)
        target = linked or self._initial_target(viewer, page.channel_id)
        page.target_id = page.window_end_id = target
        page.generation += 1
        receipt = self._finish_action(page, action, "settled", cursor)
        self._publish(page, reason="navigation")
        return receipt

    async def _begin(self, page: Any, pressed: str) -> simcord.InteractionResult | None:
        """Act on the welcome's choice. Whoever chooses a one-shot becomes its GM."""
        if (load := await self._table.begin(pressed)) is None:
            return None
        page.viewer = self._table.seats["gm"]
        page.generation += 1
        return await self._press(page.viewer, self._table.story, load)

    async def _press(
        self, member: simcord.MemberActor, place: simcord.ChannelHandle, action: Action
    ) -> simcord.InteractionResult:
        """Send an action as a member's own. It goes as a form, which needs no message."""
        unseen = Card("", controls=[Button("", action)])
        [custom_id] = await self._table.bot.engine.bind(GUILD, unseen)
        form = {"custom_id": custom_id, "components": []}
        kind = discord.InteractionType.modal_submit.value
        return await _dispatch_actor_interaction(member, kind, place, form)

    async def _run_lines(self, page: Any, text: str) -> simcord.InteractionResult:
        """Run commands that are typed or pasted whole, which would be posted as chat."""
        member, place, table = page.viewer, self.channel, self._table
        mentionable: dict[str, object] = {each.name: each for each in table.seats.values()}
        mentionable |= {str(each.name): each for each in self._places(member)}
        answer: simcord.InteractionResult
        for line in typed.lines(text):
            try:
                command, options = typed.read(line, table.bot.tree, mentionable)
                answer = await member.slash(place, command, **options)
            except (Refusal, simcord.SetupError) as problem:
                answer = await self._press(member, place, Explain(problem=str(problem)))
        return answer
