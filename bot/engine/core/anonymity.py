"""Actions whose caller must leave no trace."""


class Anonymous:
    """The base of an action that is not logged, cannot be undone, and keeps no tap or draft.

    A public card that names a `channel` is posted as the bot's own message, even in the caller's
    channel. One that names none is an ordinary reply, which Discord heads with the caller's name.
    """

    __slots__ = ()
