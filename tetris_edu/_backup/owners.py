"""Whose folder this is: the name last typed here, and the random id that travels in each zip.

An id is kept with its student's name. So a classmate's zip, or the next student on a shared computer, cannot make the
grader take two students for one.
"""

import contextlib
import json
import uuid
from typing import NamedTuple

from tetris_edu._backup.folder import Folder
from tetris_edu._notebooks.files import Refused
from tetris_edu._text.names import name_key

_FILE = ".tetris-edu-owner.json"


class Owner(NamedTuple):
    name: str = ""
    id: str = ""

    def may_be(self, other: "Owner") -> bool:
        """Only if they bear the same name. Somebody with no name may be anybody."""
        return not self.name or not other.name or name_key(self.name) == name_key(other.name)


class Owners:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._signed: list[Owner] = []  # of the zips that were made here, the latest first
        self._restored: list[Owner] = []  # likewise, of those that were restored here
        with contextlib.suppress(OSError, ValueError, TypeError):
            if file := folder.read(_FILE):
                lists = json.loads(file.data)
                self._signed, self._restored = ([Owner(str(name), str(id)) for name, id in part] for part in lists)

    @property
    def last_name(self) -> str:
        """Never a restored zip's, which may be a classmate's."""
        return self._signed[0].name if self._signed else ""

    def called(self, name: str) -> Owner:
        ids = (
            owner.id for owner in [*self._signed, *self._restored] if name and owner.name and owner.may_be(Owner(name))
        )
        return Owner(name, next(ids, ""))

    def sign(self, name: str) -> Owner:
        """The owner of a zip that is made here under this name."""
        owner = Owner(name, self.called(name).id or uuid.uuid4().hex)
        self._put_first(owner, self._signed)
        return owner

    def learn(self, owner: Owner) -> None:
        """Take up the id in a restored zip, for a student who goes on in a new folder."""
        if owner.name and owner.id:
            self._put_first(owner, self._restored)

    def _put_first(self, owner: Owner, owners: list[Owner]) -> None:
        owners[:] = [owner, *(other for other in owners if other != owner)]
        with contextlib.suppress(OSError, Refused):  # a full disk is no reason to refuse a download
            self._folder.write(_FILE, json.dumps([self._signed, self._restored]).encode())
