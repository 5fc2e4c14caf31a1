"""What each dataset and model holds, and what it lacks, in words."""

from dataclasses import dataclass, field

from core import store, strategies
from core.manifest import DatasetManifest, Manifest, strictest
from core.wording import counted


@dataclass
class Coverage:
    """`gaps` names each match that is missing or has no frames, with the cause."""

    name: str
    own: bool = False
    badges: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)
    warning: str = ""

    def add[M: Manifest](self, entry: store.Entry[M], line: str) -> None:
        manifest = entry.manifest
        badges = ["shipped"] * entry.shipped + ["simulated"] * manifest.simulated
        self.badges = [*dict.fromkeys([*self.badges, *badges, strictest(*manifest.licences).short])]
        self.own |= not entry.shipped
        self.lines.append(line)


def of_datasets() -> list[Coverage]:
    """The user's own first."""
    found: dict[str, Coverage] = {}
    for dataset in store.datasets.readable():
        found[dataset.name] = _valued(dataset)
    for entry in strategies.shelf.readable():
        each, manifest = found.setdefault(entry.name, Coverage(entry.name)), entry.manifest
        matches = counted(len(manifest.matches), "match")
        each.add(entry, f"{manifest.title} · strategies of {manifest.teams} teams, from {matches}")
        each.gaps += [*manifest.skipped.values(), *manifest.warnings.values()]
    return sorted(found.values(), key=lambda each: not each.own)


def of_models() -> list[Coverage]:
    found = []
    for model in store.models.readable():
        manifest, each = model.manifest, Coverage(model.name)
        sample = (
            f"{counted(len(manifest.fold_by_match), 'match')}, {manifest.decisions:,} decisions"
        )
        each.add(model, f"Trained on {', '.join(manifest.datasets)} · {sample}")
        found.append(each)
    return sorted(found, key=lambda each: not each.own)


def _valued(dataset: store.Entry[DatasetManifest]) -> Coverage:
    manifest, each = dataset.manifest, Coverage(dataset.name)
    matches = dataset.table("matches")
    each.add(
        dataset,
        f"{manifest.title} · frames in {(matches['valued'] > 0).sum()} of "
        f"{counted(len(matches), 'match')} · {manifest.valued:,} of {manifest.decisions:,} "
        f"decisions valued by {manifest.model}",
    )
    each.gaps = [
        f"{m.date} {m.home} v {m.away}: {manifest.skipped.get(m.match_id, 'it has no 360 frames')}"
        for m in matches.query("valued == 0").itertuples()
    ]
    prints = {model.name: model.manifest.fingerprint for model in store.models.readable()}
    if prints.get(manifest.model) != manifest.model_fingerprint:
        each.warning = f"{manifest.model} has changed since it gave these values. Score again."
    return each
