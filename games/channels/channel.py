"""What each channel must be able to do."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import timedelta

from games.models import Delivery
from games.models.channels import Trouble


@dataclass(frozen=True)
class Parcel:
    """One request, and the deliveries that it settles. Without a body there is nothing to say."""

    deliveries: list[Delivery]
    body: bytes = b""
    headers: tuple[tuple[str, str], ...] = ()


class Undeliverable(Exception):
    def __init__(self, trouble: Trouble, wait: timedelta = timedelta(0)) -> None:
        super().__init__(trouble.value)
        self.trouble, self.wait = trouble, wait


class Channel(ABC):
    """One device or chat, for one attempt. `courier` does the sending and the retrying."""

    # The least time between two requests.
    pause = timedelta(0)

    @property
    @abstractmethod
    def hosts(self) -> list[str]:
        """The hosts that it may post to."""

    @abstractmethod
    def pack(self) -> Parcel:
        """Writes what is due, from the film as it stands now."""

    def settled(self, parcel: Parcel) -> None:  # noqa: B027
        """Follows a parcel that has arrived, or that had nothing to say."""

    @abstractmethod
    def is_final(self, trouble: Trouble) -> bool:
        """Whether another attempt would be of no use."""

    @abstractmethod
    def give_up(self, trouble: Trouble) -> None:
        """Follows a final failure, or the last of all attempts."""
