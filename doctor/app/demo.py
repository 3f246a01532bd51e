"""Runs of stack-doctor that were recorded from a real cloud, to be run again with no cloud."""

import json
from dataclasses import dataclass
from pathlib import Path

from doctor.cloud.http.replay import Cassette, Player
from doctor.hot.spelling import closest
from doctor.model.cloud import CloudChoice
from doctor.model.errors import BadInput
from doctor.model.files import shipped


@dataclass(frozen=True, slots=True)
class Demo:
    path: Path
    about: str
    typed: tuple[str, ...]
    """The arguments of the recorded run."""

    @classmethod
    def read(cls, path: Path) -> "Demo":
        with path.open("rb") as cassette:
            label = json.loads(cassette.readline())
        return cls(path, label["about"], tuple(label["arguments"]))

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def arguments(self) -> list[str]:
        """Those that repeat the run here, where its logs lie beside its cassette."""
        logs = str(self.path.with_suffix(""))
        before = ("", *self.typed)
        return [logs if before[at] == "--logs" else word for at, word in enumerate(self.typed)]

    def cloud(self) -> CloudChoice:
        cassette = Cassette.read(self.path)
        return CloudChoice(host_config=cassette.config, transport=Player(cassette))


def all_demos() -> list[Demo]:
    return [Demo.read(path) for path in sorted(shipped("cassettes/demo").glob("*.jsonl"))]


def choose_demo(demos: list[Demo], name: str) -> Demo:
    """The start of a name is enough, if no other has it."""
    by_name = {demo.name: demo for demo in demos}
    begun = [name] if name in by_name else [each for each in by_name if each.startswith(name)]
    if len(begun) == 1:
        return by_name[begun[0]]
    meant = " or ".join(begun) or closest(name, by_name, cutoff=0.6)
    hint = f"Did you mean {meant}?" if meant else f"The demos are: {', '.join(by_name)}."
    raise BadInput(f"There is no demo called '{name}'.", hint)
