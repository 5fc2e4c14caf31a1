from dataclasses import asdict, astuple, replace
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from core import store
from core.data.statsbomb.folder import find_seasons
from core.dv.critics import paper_actions, paper_images
from core.dv.fold import Batch, FoldNetworks
from core.dv.model import CPU, Model
from core.dv.networks import ENCODING_SIZE
from core.dv.reward import target_control
from core.dv.tensors import prefixed, under
from core.dv.training import critic, iql, schedule
from core.dv.training.corpus import Corpus
from core.dv.training.state import restore
from tests.support import QUICK, editing


@pytest.fixture(scope="module")
def corpus(league_folder, tmp_path_factory):
    matches = list(find_seasons(league_folder)[0].matches)
    return Corpus.read(matches, 2, tmp_path_factory.mktemp("corpus"))


def first_fold(corpus, settings):
    state = {}
    for _ in range(settings.epochs + 2):
        state = schedule.advance(corpus, settings, 0, state)
    return state


def test_the_corpus_holds_each_match_as_it_was_read(corpus, simulated):
    first = corpus.examples.played[corpus.matches[0].decisions]
    expected = replace(simulated.choices(), frames=simulated.frames.widened(corpus.widths))
    # Training leaves out the targets that could only be guessed.
    known = corpus.examples.has_frame[corpus.matches[0].decisions]
    assert known.mean() > 0.8
    np.testing.assert_equal(asdict(first[known]), asdict(expected[known]))


def test_a_large_corpus_gives_the_critic_each_possession_in_turn(corpus, monkeypatch):
    examples, rewards = corpus.examples, corpus.rewards(0)
    whole = critic._training_steps(examples, rewards, "default", 0, 0)
    monkeypatch.setattr(critic, "MOST_DECISIONS", 300)
    rounds = range(critic.round_count(examples, QUICK))
    shares = [critic._training_steps(examples, rewards, "default", 0, number) for number in rounds]
    assert len(shares) > 1
    assert all(len(share.row) < 300 for share in shares)
    rows = np.concatenate([np.column_stack(astuple(share)) for share in shares])
    np.testing.assert_array_equal(rows[rows[:, 0].argsort()], np.column_stack(astuple(whole)))


@pytest.mark.parametrize(("method", "passes"), [("default", 1), ("paper", 0.3)])
def test_the_saved_critic_is_d3rlpys(corpus, method, passes):
    examples = corpus.examples
    state = first_fold(corpus, replace(QUICK, method=method, critic_epochs=passes))
    weights = prefixed("fold0", schedule.fold_weights(state))
    model = Model.from_weights("", weights, method, {1: 0})
    played = examples.played[examples.training_rows(0)[:200]]

    batch = Batch(played, CPU)
    choice = model.folds[0].encode(batch)[2]
    inputs = batch.pixels if method == "paper" else (choice[:, :ENCODING_SIZE], choice)
    learner = iql.Learner(method, *inputs)
    restore(under("critic", state), learner.networks)
    theirs = learner.algorithm.predict_value(*(part.numpy() for part in inputs))
    assert theirs.std() > 0
    np.testing.assert_allclose(model.value(played)["dv"], theirs, atol=1e-6)


def test_a_fold_learns_nothing_from_the_matches_it_leaves_out(corpus):
    examples, rewards = corpus.examples, corpus.rewards(0)
    held_out = examples.fold == 0
    spoiled = replace(
        examples,
        kept=examples.kept ^ held_out,
        flow=replace(examples.flow, xg=examples.flow.xg + held_out * 0.1),
        played=replace(
            examples.played, target=examples.played.target + held_out[:, None].astype("f")
        ),
    )
    clean = schedule.fold_weights(first_fold(corpus, QUICK))
    tampered = SimpleNamespace(examples=spoiled, rewards=lambda _: rewards + held_out)
    other = schedule.fold_weights(first_fold(tampered, QUICK))
    torch.testing.assert_close(clean, other, rtol=0, atol=0)


def test_an_interrupted_run_resumes_to_the_same_weights(corpus, home, capsys):
    class Interrupted(store.Checkpoints):
        def save(self, name, state):
            super().save(name, state)
            if schedule.rounds_done(state) == 2:
                raise KeyboardInterrupt

    whole, _ = schedule.train(corpus, QUICK, store.Checkpoints("whole"))
    with pytest.raises(KeyboardInterrupt):
        schedule.train(corpus, QUICK, Interrupted("cut"))
    resumed, _ = schedule.train(corpus, QUICK, store.Checkpoints("cut"))
    assert "Resuming from the checkpoint after round 3" in capsys.readouterr().err
    torch.testing.assert_close(whole, resumed, rtol=0, atol=0)

    reseeded, _ = schedule.train(corpus, replace(QUICK, seed=1), store.Checkpoints("other"))
    assert not torch.equal(whole["dv_quantiles"], reseeded["dv_quantiles"])


def test_obv_is_used_where_a_file_has_it(folder, corpus, tmp_path):
    matches = list(find_seasons(folder)[0].matches)
    with editing(matches[0].events) as events:
        for event in events:
            event["obv_total_net"] = 0.2
    with_obv = Corpus.read(matches, 2, tmp_path)
    table = with_obv.decisions().table
    first = (table["match_id"] == matches[0].fixture.match_id).to_numpy()
    going_on = first & ~table["ends_possession"].to_numpy()
    np.testing.assert_allclose(
        with_obv.rewards(0)[going_on], 0.2 * target_control(with_obv.decisions())[going_on]
    )
    np.testing.assert_array_equal(with_obv.rewards(0)[~first], corpus.rewards(0)[~first])


def test_the_papers_state_and_action(corpus):
    played = corpus.examples.played[corpus.examples.training_rows(0)[:1]]
    played = replace(played.instead(0, np.array([[99.75, 51]])), ball=np.array([[104.5, 3.2]], "f"))
    (image,) = paper_images(played)
    assert image.shape == (4, 68, 105)
    assert np.argwhere(image[0]).tolist() == [[3, 104]]
    assert np.count_nonzero(image[2]) == np.count_nonzero(
        ~np.isnan(played.frames.opponents[0, :, 0])
    )
    assert paper_actions(played)[0] == pytest.approx([1, 0, 0, 0, 0, 0.9, 0.5])


def test_the_papers_critic_sees_the_last_column():
    torch.manual_seed(0)
    images = torch.zeros(2, 4, 68, 105)
    images[1, :, 34, 104] = 255
    values = FoldNetworks("paper").critics[0](images, torch.zeros(2, 7))
    assert values[0] != values[1]
