"""One piece of work that waits for the reader or the writer."""

import asyncio
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from sqlalchemy.exc import SQLAlchemyError

from storage.documents import Want
from storage.errors import Unavailable, Uncertain
from storage.session import Session


@dataclass(slots=True)
class Job:
    guild: int
    wants: Collection[Want]
    work: Callable[[Session], Any]
    interaction: int  # 0 for work that no command asked for
    future: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None
    in_doubt: int = 0  # the attempt whose COMMIT was sent, and not answered

    def attempt(self, session: Session) -> None:
        """Do the work. If it fails, it leaves no trace and the others in its batch go on."""
        try:
            self.result, self.error = self.work(session), None
        except (SQLAlchemyError, OSError):  # the transaction may be lost, and the batch with it
            raise
        except Exception as error:  # noqa: BLE001 - raised again where the job is awaited
            self.error = error
            session.discard()

    def settle(self) -> None:
        if self.future.done():
            return
        if self.error:
            self.future.set_exception(self.error)
        else:
            self.future.set_result(self.result)

    def fail(self, cause: BaseException | None) -> None:
        self.error = Uncertain() if self.in_doubt else Unavailable()
        self.error.__cause__ = cause
        self.settle()
