"""The parts of the surface. Each gives entries, whose names in the file begin with the area's."""

from collections.abc import Callable

from tools.surface import api, commands, language, protocol, saves
from tools.surface.listing import Entries

AREAS: dict[str, Callable[[], Entries]] = {
    "python": api.names,
    "data": api.data,
    "event": api.events,
    "plugin": api.plugins,
    "command": commands.arguments,
    "json": commands.outputs,
    "install": commands.installation,
    "language": language.core,
    "library": language.library,
    "catalogue": language.games,
    "client": protocol.requests,
    "server": protocol.replies,
    "stored": saves.formats,
}
