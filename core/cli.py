"""The command line. Each command is a call into the Python API, and prints its result."""

import io
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

import core
from core import store, terminal
from core.dv.settings import Settings
from core.errors import BoardError, TouchlineError, UnknownNameError
from core.parallel import collect_less
from core.progress import say

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
DEFAULTS = Settings()

Source = Annotated[Path, Argument(help="A folder or zip in StatsBomb's layout.")]
Only = Annotated[
    list[str] | None,
    Option(help="A season to take from the folder, such as euro-2024. Repeatable."),
]
Licensed = Annotated[
    bool, Option("--licensed", help="The matches are the club's licensed data, not open data.")
]
DatasetName = Annotated[str | None, Option(help="The dataset's name, for one season.")]
Scheduler = Annotated[
    str | None, Option(help="A Dask cluster's address, for the work on each match.")
]
ModelName = Annotated[str, Option(help="A model from `touchline list`.")]


@app.callback(invoke_without_command=True)
def dashboard(
    context: typer.Context,
    port: Annotated[int | None, Option(min=1, max=65535, help="By default, a free one.")] = None,
    browser: Annotated[bool, Option(help="Open a browser tab.")] = True,
    share: Annotated[
        str | None, Option(help="Serve the network too, under this machine's name there.")
    ] = None,
    sign_in: Annotated[Path | None, Option(help="A TOML file of OIDC settings.")] = None,
    read_only: Annotated[bool, Option("--read-only", help="Let nothing be changed.")] = False,
) -> None:
    """What was that decision worth? With no command, opens the dashboard."""
    if context.invoked_subcommand is None:
        from dashboard.access import Access, read_sign_in
        from dashboard.server import serve

        allow = Access(share, read_only, read_sign_in(sign_in) if sign_in else None)
        serve(port, browser=browser, allow=allow)


@app.command("list")
def list_() -> None:
    """List the datasets, strategy results and models, shipped and own."""
    terminal.print_catalogue(core.catalogue())


@app.command()
def fetch(
    name: Annotated[str | None, Argument(help="Without one, the open datasets are listed.")] = None,
) -> None:
    """Download an open dataset from its publisher, and print its folder."""
    if name is None:
        terminal.print_open_datasets(core.open_datasets())
    else:
        print(core.fetch(name))


@app.command()
def score(
    source: Source,
    name: DatasetName = None,
    model: ModelName = store.SHIPPED_MODEL,
    only: Only = None,
    licensed: Licensed = False,
    scheduler: Scheduler = None,
) -> None:
    """Value every decision in a folder, and save the dataset."""
    for dataset in core.score(
        source, name=name, model=model, only=only or (), licensed=licensed, scheduler=scheduler
    ):
        terminal.print_dataset(dataset)


@app.command()
def train(
    sources: Annotated[list[Path], Argument(help="Folders or zips in StatsBomb's layout.")],
    name: Annotated[str, Option(help="The model's name.")] = store.OWN_MODEL,
    method: Annotated[
        Literal["default", "paper"], Option(help="Which critic gives DV.")
    ] = DEFAULTS.method,
    seed: int = DEFAULTS.seed,
    folds: Annotated[int, Option(help="Groups of matches to leave out in turn.")] = DEFAULTS.folds,
    epochs: Annotated[int, Option(help="Passes over the matches.")] = DEFAULTS.epochs,
    critic_epochs: Annotated[
        float | None, Option(help="The critic's passes: 10 by default, 1073 for the paper's.")
    ] = None,
    only: Only = None,
    licensed: Licensed = False,
    scheduler: Scheduler = None,
) -> None:
    """Train a model, and score its matches out of fold."""
    settings = Settings(method, seed, folds, epochs, critic_epochs)
    model, datasets = core.train(
        *sources,
        name=name,
        settings=settings,
        only=only or (),
        licensed=licensed,
        scheduler=scheduler,
    )
    print(f"{model.name}: trained on {model.manifest.decisions:,} decisions. Use --model {name}")
    for dataset in datasets:
        terminal.print_dataset(dataset)


@app.command()
def validate(
    sources: Annotated[list[Path] | None, Argument(help="Where its matches are now.")] = None,
    model: ModelName = store.SHIPPED_MODEL,
    quick: Annotated[
        bool, Option("--quick", help="Leave out the paper's model and the second seed.")
    ] = False,
) -> None:
    """Measure a model out of fold, beside baselines."""
    from core.validation.report import figure_table

    validation = core.validate(*sources or (), model=model, quick=quick)
    terminal.print_validation(figure_table(validation.table("figures")))
    print(validation.manifest.notice)


@app.command()
def strategy(
    source: Annotated[Path, Argument(help="A folder or zip in Wyscout's or StatsBomb's layout.")],
    name: DatasetName = None,
    seed: int = 0,
    method: Annotated[
        Literal["default", "paper"], Option(help="paper adds the weights as published.")
    ] = "default",
    market_values: Annotated[
        Path | None, Option(help="A CSV of players and market values. By default, a stand-in.")
    ] = None,
    only: Only = None,
    licensed: Licensed = False,
    scheduler: Scheduler = None,
) -> None:
    """Recover what each team plays for, as reward weights."""
    for entry in core.strategy(
        source,
        name=name,
        seed=seed,
        method=method,
        only=only or (),
        market_values=market_values,
        scheduler=scheduler,
        licensed=licensed,
    ):
        terminal.print_strategy(entry)


@app.command()
def value(
    file: Annotated[Path, Argument(help="One board as JSON, or one per line.")],
    model: Annotated[str | None, Option(help="By default the board's, or the shipped one.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print a line of JSON for each board.")] = False,
    figure: Annotated[Path | None, Option(help="Also draw the boards, as .png or .svg.")] = None,
) -> None:
    """Value the actions on each board in a file."""
    import msgspec

    boards = core.read_boards(file)
    try:
        verdicts = core.value_all(boards, model)
    except (BoardError, UnknownNameError) as error:
        raise BoardError(f"{file}: {error}") from error
    if figure:
        from core.figures.output import save_figures

        save_figures(map(core.board_figure, boards, verdicts, strict=False), figure, len(boards))
    for number, (board, verdict) in enumerate(zip(boards, verdicts, strict=True), 1):
        if as_json:
            print(msgspec.json.encode(verdict).decode())
        else:
            terminal.print_verdict(board.title or f"Board {number}", verdict)
    if not as_json:
        print(*dict.fromkeys(verdict.notice for verdict in verdicts), sep="\n")


@app.command()
def export(
    dataset: Annotated[str, Argument(help="A dataset from `touchline list`.")],
    table: Annotated[
        str, Argument(help="decisions, players, teams, zones, weights or paper-weights.")
    ],
    out: Annotated[Path, Option(help="A .csv or .parquet file.")],
) -> None:
    """Write one of a dataset's tables to a file."""
    print(f"{out}: {core.export(dataset, table, out):,} rows")


@app.command()
def report(
    dataset: Annotated[str, Argument(help="A dataset from `touchline list`.")],
    out: Annotated[Path, Option(help="A .pdf file.")],
    player: Annotated[str | None, Option(help="A player's name, part of it, or his id.")] = None,
    team: Annotated[str | None, Option(help="A team's name.")] = None,
) -> None:
    """Write a short PDF on a player or a team."""
    core.report(dataset, out, player=player, team=team)
    print(out)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Windows pipe cannot hold every name.
        sys.stdout.reconfigure(errors="backslashreplace")
    collect_less()
    try:
        app(prog_name="touchline")
    except TouchlineError as error:
        say(str(error))
        sys.exit(2)
